/* The layout of an RV32IM benchmark, for rv32-start.S and picolibc. */
ENTRY(_start)
PHDRS { code PT_LOAD; data PT_LOAD; thread PT_TLS; }
SECTIONS
{
  . = 0x10000;
  .text : { *(.text .text.*) } :code
  .rodata : { *(.rodata .rodata.*) }

  /* QEMU is slow to store into a page that holds code. */
  . = ALIGN(0x1000);
  .data : { *(.data .data.*) } :data
  .sdata : { __global_pointer$ = . + 0x800; *(.srodata .srodata.* .sdata .sdata.*) }

  /* picolibc's errno is thread-local. The linker leaves no room for .tbss, so .bss does. */
  .tdata : ALIGN(8) { __thread_data = .; *(.tdata .tdata.*) } :data :thread
  .tbss : { *(.tbss .tbss.*) } :data :thread
  .bss : {
    . += SIZEOF(.tbss) + 8;
    *(.sbss .sbss.*) *(.bss .bss.*)
    . = ALIGN(16);
    __heap_start = .;
    . += 4M;
    __heap_end = .;
  } :data
}
