version: 1
name: icebreaker
about: classic on the iCEBreaker. The ROM holds the boot loader, and programs run in the UP5K's SPRAM.
clock: 24 MHz
core: {kind: classic, buffered: true}

devices:
  rom:   {kind: rom,   base: 0x000f_fc00, size: 1K}
  ram:   {kind: ram,   base: 0x0010_0000, size: 128K}
  uart:  {kind: uart,  base: 0x8000_0000, baud: 1M}
  timer: {kind: timer, base: 0x8000_0100}
  gpio:  {kind: gpio,  base: 0x8000_0200, width: 8}

program:
  code: ram
  stack: 16K
