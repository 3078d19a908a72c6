/* Looks addresses up in the symbol table and in DWARF. */
#include "load/symbols.h"

#include <dwarf.h>
#include <gelf.h>
#include <stdlib.h>
#include <string.h>

struct symbols {
    Elf *elf;
    Elf_Data *table; /* null in a stripped file */
    size_t names;    /* the section that holds the table's strings */
    Dwarf *dwarf;
    Dwarf_CFI *exception_frames;
};

struct symbols *symbols_open(char *bytes, size_t size)
{
    elf_version(EV_CURRENT);
    Elf *elf = elf_memory(bytes, size);
    struct symbols *symbols = elf_kind(elf) == ELF_K_ELF ? calloc(1, sizeof *symbols) : NULL;
    if (!symbols) {
        elf_end(elf);
        return NULL;
    }
    symbols->elf = elf;
    GElf_Shdr header;
    for (Elf_Scn *section = NULL; (section = elf_nextscn(elf, section));) {
        if (gelf_getshdr(section, &header) && header.sh_type == SHT_SYMTAB) {
            symbols->table = elf_getdata(section, NULL);
            symbols->names = header.sh_link;
        }
    }
    return symbols;
}

void symbols_close(struct symbols *symbols)
{
    if (!symbols)
        return;
    dwarf_cfi_end(symbols->exception_frames);
    dwarf_end(symbols->dwarf);
    elf_end(symbols->elf);
    free(symbols);
}

static bool get_symbol(const struct symbols *symbols, int index, GElf_Sym *symbol)
{
    return symbols && symbols->table && gelf_getsym(symbols->table, index, symbol);
}

/* A label has no size, and reaches to the end of its section. */
static bool covers(const struct symbols *symbols, const GElf_Sym *symbol, uint32_t address)
{
    int type = GELF_ST_TYPE(symbol->st_info);
    if (type == STT_SECTION || type == STT_FILE || address < symbol->st_value)
        return false;
    if (symbol->st_size != 0)
        return address - symbol->st_value < symbol->st_size;
    GElf_Shdr section;
    return gelf_getshdr(elf_getscn(symbols->elf, symbol->st_shndx), &section) &&
           (section.sh_flags & SHF_ALLOC) && address - section.sh_addr < section.sh_size;
}

static bool is_better(const GElf_Sym *symbol, const GElf_Sym *best)
{
    if ((symbol->st_size != 0) != (best->st_size != 0))
        return symbol->st_size != 0;
    return symbol->st_value > best->st_value;
}

const char *symbols_name(const struct symbols *symbols, uint32_t address, uint32_t *offset)
{
    GElf_Sym symbol, best = {0};
    for (int i = 1; get_symbol(symbols, i, &symbol); i++)
        if (covers(symbols, &symbol, address) && (!best.st_name || is_better(&symbol, &best)))
            best = symbol;
    *offset = address - (uint32_t)best.st_value;
    return best.st_name ? elf_strptr(symbols->elf, symbols->names, best.st_name) : NULL;
}

bool symbols_find(const struct symbols *symbols, const char *name, uint32_t *address,
                  uint32_t *size)
{
    GElf_Sym symbol;
    for (int i = 1; get_symbol(symbols, i, &symbol); i++) {
        const char *text = elf_strptr(symbols->elf, symbols->names, symbol.st_name);
        if (text && strcmp(text, name) == 0 && symbol.st_shndx != SHN_UNDEF &&
            GELF_ST_BIND(symbol.st_info) != STB_LOCAL) {
            *address = (uint32_t)symbol.st_value;
            *size = (uint32_t)symbol.st_size;
            return true;
        }
    }
    return false;
}

bool symbols_export(char *bytes, size_t size, const char *name)
{
    struct symbols *symbols = symbols_open(bytes, size);
    uint32_t address = 0, length = 0;
    bool found = symbols_find(symbols, name, &address, &length);
    symbols_close(symbols);
    return found;
}

static bool open_dwarf(struct symbols *symbols)
{
    if (symbols && !symbols->dwarf)
        symbols->dwarf = dwarf_begin_elf(symbols->elf, DWARF_C_READ, NULL);
    return symbols && symbols->dwarf;
}

Dwarf_Frame *symbols_frame(struct symbols *symbols, uint32_t pc)
{
    Elf32_Ehdr *header = open_dwarf(symbols) ? elf32_getehdr(symbols->elf) : NULL;
    if (!header)
        return NULL;
    /* libdw reads frames only for machines whose default rules it knows. PowerPC's will do: they
     * save nothing in memory, and only such rules matter to us. */
    header->e_machine = EM_PPC;
    if (!symbols->exception_frames)
        symbols->exception_frames = dwarf_getcfi_elf(symbols->elf);
    /* Code that was compiled with exceptions is described in .eh_frame alone. */
    Dwarf_Frame *rule = NULL;
    bool found = dwarf_cfi_addrframe(symbols->exception_frames, pc, &rule) == 0 ||
                 dwarf_cfi_addrframe(dwarf_getcfi(symbols->dwarf), pc, &rule) == 0;
    return found ? rule : NULL;
}

static bool find_unit(struct symbols *symbols, uint32_t pc, Dwarf_Die *unit)
{
    if (!open_dwarf(symbols))
        return false;
    for (Dwarf_CU *at = NULL;
         dwarf_get_units(symbols->dwarf, at, &at, NULL, NULL, unit, NULL) == 0;)
        if (dwarf_haspc(unit, pc) == 1)
            return true;
    return false;
}

static Dwarf_Word number_of(Dwarf_Die *entry, unsigned name)
{
    Dwarf_Attribute attribute;
    Dwarf_Word number = 0;
    dwarf_formudata(dwarf_attr(entry, name, &attribute), &number);
    return number;
}

/* Moves a place from within an inlined function to the line that calls it. */
static void step_out(Dwarf_Die *unit, Dwarf_Die *inlined, struct place *place)
{
    Dwarf_Files *files = NULL;
    dwarf_getsrcfiles(unit, &files, NULL);
    place->file = dwarf_filesrc(files, number_of(inlined, DW_AT_call_file), NULL, NULL);
    place->line = (int)number_of(inlined, DW_AT_call_line);
}

static size_t add_inlined(Dwarf_Die *unit, uint32_t pc, struct place *places, size_t most)
{
    /* dwarf_getscopes leads on to an inlined function's definition; its callers are wanted. */
    Dwarf_Die *innermost = NULL, *scopes = NULL;
    int depth =
        dwarf_getscopes(unit, pc, &innermost) > 0 ? dwarf_getscopes_die(innermost, &scopes) : 0;
    struct place outer = places[0];
    size_t count = 0;
    for (int i = 0; i < depth; i++) {
        if (dwarf_tag(&scopes[i]) != DW_TAG_inlined_subroutine)
            continue;
        if (count + 1 < most) {
            places[count] = outer;
            places[count++].function = dwarf_diename(&scopes[i]);
        }
        step_out(unit, &scopes[i], &outer);
    }
    places[count++] = outer;
    free(innermost);
    free(scopes);
    return count;
}

size_t symbols_locate(struct symbols *symbols, uint32_t pc, struct place *places, size_t most)
{
    uint32_t offset = 0;
    places[0] = (struct place){.function = symbols_name(symbols, pc, &offset)};
    Dwarf_Die unit;
    if (!find_unit(symbols, pc, &unit))
        return 1;
    Dwarf_Line *line = dwarf_getsrc_die(&unit, pc);
    Dwarf_Attribute attribute;
    places[0].file = dwarf_linesrc(line, NULL, NULL);
    places[0].folder = dwarf_formstring(dwarf_attr(&unit, DW_AT_comp_dir, &attribute));
    dwarf_lineno(line, &places[0].line);
    return add_inlined(&unit, pc, places, most);
}
