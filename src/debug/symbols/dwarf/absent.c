// For a build without libdwarf, in which an ELF file gives only its symbols.
#include "debug/symbols/files/elf_file.h"

bool dwarf_read(SymbolFile *file, const ElfFile *elf, Error *error)
{
    (void)file;
    (void)elf;
    (void)error;
    return true;
}
