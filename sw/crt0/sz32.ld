/* The layout of a C program: code from the reset address, then constants, data and the heap.
 *
 * With -Wl,-Tdata=ADDRESS the data runs at that address. It is still loaded after the constants,
 * as in a ROM, and crt0 copies it.
 */
OUTPUT_ARCH(sz32)
ENTRY(_start)

/* Constants have a segment of their own, so that a jump into them is a fault. */
PHDRS
{
    code PT_LOAD FLAGS(5);
    constants PT_LOAD FLAGS(4);
    data PT_LOAD FLAGS(6);
}

SECTIONS
{
    .text 0x000ffffc :
    {
        KEEP(*(.reset))
        *(.text .text.* .gnu.linkonce.t.*)
    } :code

    .eh_frame_hdr : { *(.eh_frame_hdr) } :constants
    .eh_frame : { KEEP(*(.eh_frame)) }
    .gcc_except_table : { *(.gcc_except_table .gcc_except_table.*) }

    .init_array : ALIGN(4)
    {
        __preinit_array_start = .;
        KEEP(*(.preinit_array))
        __preinit_array_end = .;
        __init_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        __init_array_end = .;
    } :constants

    .fini_array : ALIGN(4)
    {
        __fini_array_start = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.fini_array.*)))
        KEEP(*(.fini_array))
        __fini_array_end = .;
    }

    /* From here on, the nearer a section is to small data, the more of it R14 reaches. */
    .rodata : { *(.rodata .rodata.* .srodata .srodata.* .gnu.linkonce.r.*) }

    /* A marker of its own, so that it follows any constants that no rule here names. */
    .rom_end (NOLOAD) : ALIGN(4) { __rom_end = .; }

    .data : AT(ALIGN(__rom_end, MAX(4, ALIGNOF(.data)))) ALIGN(4)
    {
        __data_start = .;
        *(.data .data.* .gnu.linkonce.d.*)
    } :data
    __data_load = LOADADDR(.data);

    .sdata : ALIGN(4)
    {
        *(.sdata .sdata.* .gnu.linkonce.s.*)
        . = ALIGN(4);
        __data_end = .;
    }

    .sbss : ALIGN(4)
    {
        __bss_start = .;
        *(.sbss .sbss.* .scommon .gnu.linkonce.sb.*)
    }

    /* Between the two kinds of small data, unless one of them would then be out of reach. */
    __data_pointer = MIN(ADDR(.sdata) + 0x8000, MAX(__bss_start, ALIGN(4) - 0x8000));

    .bss : { *(.bss .bss.* .gnu.linkonce.b.* COMMON) }

    /* Neither loaded nor cleared. */
    .noinit (NOLOAD) : ALIGN(4)
    {
        __bss_end = .;
        *(.noinit .noinit.*)
    }

    __heap_start = ALIGN(MAX(ABSOLUTE(.), __data_load + (__data_end - __data_start)), 8);
    PROVIDE(end = __heap_start);

    .note.sz32 0 : { KEEP(*(.note.sz32)) }
}
