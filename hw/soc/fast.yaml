version: 1
name: fast
about: swift, which fetches from the ROM and reaches the RAM in the same clock.
clock: 50 MHz
core: swift

devices:
  rom:   {kind: rom,   base: 0x000c_0000, size: 256K}
  ram:   {kind: ram,   base: 0x2000_0000, size: 256K}
  uart:  {kind: uart,  base: 0x8000_0000, baud: 1M}
  timer: {kind: timer, base: 0x8000_0100}
