version: 1
name: tasks
about: classic with interrupts, and two alarms.
clock: 24 MHz
core: {kind: classic, interrupts: true}

devices:
  rom:   {kind: rom,   base: 0x000f_0000, size: 64K}
  ram:   {kind: ram,   base: 0x2000_0000, size: 16K}
  uart:  {kind: uart,  base: 0x8000_0000, baud: 1M}
  tick:  {kind: alarm, base: 0x8000_0100}
  spare: {kind: alarm, base: 0x8000_0200}
