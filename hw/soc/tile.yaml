version: 1
name: tile
about: classic with no memory of its own, for a shuttle's tile and the QSPI Pmod.
clock: 50 MHz
core: classic

devices:
  flash: {kind: flash, base: 0x0000_0000, size: 16M}
  psram: {kind: psram, base: 0x2000_0000, size: 8M}
  uart:  {kind: uart,  base: 0x8000_0000, baud: 115200}
  gpio:  {kind: gpio,  base: 0x8000_0200, width: 4}
