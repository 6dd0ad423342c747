#include "debug/symbols/files/elf_file.h"
#include "debug/symbols/files/symbol_file.h"
#include "ocsemu/ocsemu.h"

bool symbol_file_parse(SymbolFile *file, Bytes bytes, Error *error)
{
    if (bytes.size == 0)
        return FAIL(error, "the file is empty");
    if (ocs_is_executable(bytes.data, bytes.size))
        return hunk_symbols_parse(file, bytes, error);
    return elf_has_magic(bytes) ? elf_symbols_parse(file, bytes, error)
                                : listing_symbols_parse(file, bytes, error);
}
