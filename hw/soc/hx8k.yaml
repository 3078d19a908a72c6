version: 1
name: hx8k
about: classic on the iCE40-HX8K Breakout Board. The ROM holds the boot loader.
clock: 48 MHz
core: {kind: classic, buffered: true}

devices:
  rom:   {kind: rom,   base: 0x000f_fc00, size: 1K}
  code:  {kind: ram,   base: 0x0010_0000, size: 8K}
  data:  {kind: ram,   base: 0x0010_2000, size: 4K}
  uart:  {kind: uart,  base: 0x8000_0000, baud: 1M}
  timer: {kind: timer, base: 0x8000_0100}
  gpio:  {kind: gpio,  base: 0x8000_0200, width: 6}

program:
  code: code
  data: data
