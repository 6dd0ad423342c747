#include "front/gdb/placement.h"

#include <string.h>

static const PlacedFile *last_elf_file(const Symbols *symbols)
{
    for (size_t i = symbols->count; i-- > 0;)
        if (symbols->items[i].file.is_elf)
            return &symbols->items[i];
    return NULL;
}

static const char *name_of(const SymbolFile *file, const Section *section)
{
    return (const char *)file->names.data + section->name;
}

static bool is_plain_data(const char *name)
{
    return strcmp(name, ".data") == 0 || strcmp(name, ".bss") == 0;
}

GdbOffsets placement_offsets(const Debugger *debugger)
{
    const PlacedFile *elf = last_elf_file(&debugger->symbols);
    const HostPort *port = &debugger->machine->host_port;
    uint32_t text = port->hunk_count ? port->hunks[0].address : 0, data = text;
    for (size_t i = elf ? elf->file.sections.count : 0; i-- > 0;) {
        const Section *section = &elf->file.sections.items[i];
        text = section->address - section->linked_at;
        data = is_plain_data(name_of(&elf->file, section)) ? text : data;
    }
    return (GdbOffsets){text, data};
}

void placement_suggest(const Debugger *debugger)
{
    const PlacedFile *elf = last_elf_file(&debugger->symbols);
    if (!elf || elf->file.sections.count <= 1)
        return;
    Error command = {""};
    for (size_t i = 0; i < elf->file.sections.count; i++) {
        const Section *section = &elf->file.sections.items[i];
        error_set(&command, "%s -s %s 0x%x", command.text, name_of(&elf->file, section),
                  section->address);
    }
    report("to place all its sections: symbol-file, then add-symbol-file \"%s\"%s", elf->path,
           command.text);
}
