version: 1
name: accelerator
clock: 24 MHz
core: classic

devices:
  rom:   {kind: rom,   base: 0x000f_0000, size: 64K}
  ram:   {kind: ram,   base: 0x2000_0000, size: 16K}
  uart:  {kind: uart,  base: 0x8000_0000}
  timer: {kind: timer, base: 0x8000_0100}
  crc:
    kind: block
    base: 0x9000_0000
    size: 64
    module: crc_block
    sources: [crc_block.v, crc_word.v]
    model: crc_block.c
    bus: pipelined
    ports: {sel: none, stall: none}
    registers:
      value: {offset: 0, about: The CRC so far}
      data: {offset: 32, access: write, about: This word and the next seven each take in a word}
