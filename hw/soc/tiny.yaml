version: 1
name: tiny
about: The smallest core that runs C, with memories that fit an iCE40's block RAM.
clock: 12 MHz
core: {kind: classic, mul: false, div: false}

devices:
  rom:  {kind: rom,  base: 0x000f_e000, size: 8K}
  ram:  {kind: ram,  base: 0x2000_0000, size: 4K}
  uart: {kind: uart, base: 0x8000_0000}
  gpio: {kind: gpio, base: 0x8000_0200, width: 4}

program:
  stack: 1K
