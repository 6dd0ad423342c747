#include "front/gdb/placement.h"

#include "debug/inspect/peek.h"
#include "debug/symbols/files/elf_file.h"
#include "util/path.h"
#include "util/strings.h"

#include <stdio.h>
#include <string.h>

enum { DESCRIPTOR = 3, STATUS_SIZE = 64, AT_MODE = 8, AT_SIZE = 32, READ_ONLY_FILE = 0100444 };

// The one whose code is running, or else the last that is in memory.
static const PlacedFile *chosen_file(const Debugger *debugger)
{
    const PlacedFile *chosen = NULL;
    uint32_t pc = peek_pc(debugger->machine);
    for (size_t i = debugger->symbols.count; i-- > 0;) {
        const PlacedFile *placed = &debugger->symbols.items[i];
        for (size_t j = 0; placed->elf.data && j < placed->file.sections.count; j++) {
            const Section *section = &placed->file.sections.items[j];
            if (section->placed && pc - section->address < section->size)
                return placed;
            chosen = !chosen && section->placed ? placed : chosen;
        }
    }
    return chosen;
}

static bool is_plain_data(const SymbolFile *file, const Section *section)
{
    const char *name = symbol_file_name(file, section->name);
    return strcmp(name, ".data") == 0 || strcmp(name, ".bss") == 0;
}

GdbOffsets placement_offsets(const Debugger *debugger)
{
    const PlacedFile *elf = chosen_file(debugger);
    const SymbolFile *file = elf ? &elf->file : NULL;
    if (!file) {
        uint32_t start = peek_program_start(debugger->machine);
        return (GdbOffsets){start, start};
    }
    GdbOffsets offsets = {0};
    for (size_t i = file->sections.count; i-- > 0;) {
        const Section *section = &file->sections.items[i];
        offsets.text = (int64_t)section->address - section->linked_at;
        offsets.data = is_plain_data(file, section) ? offsets.text : offsets.data;
    }
    return offsets;
}

// What is not in memory is put where the 68000 has no addresses.
static Bytes linked_for_memory(const PlacedFile *placed)
{
    const SymbolFile *file = &placed->file;
    uint32_t *addresses = memory_allocate(file->sections.count * sizeof *addresses);
    uint32_t nowhere = 0x10000000;
    for (size_t i = 0; i < file->sections.count; i++) {
        const Section *section = &file->sections.items[i];
        addresses[i] = section->placed ? section->address : nowhere;
        nowhere += (section->size + 7) & ~3U;
    }
    ElfFile elf;
    elf_open(&elf, placed->elf, &(Error){0});
    elf_move(&elf, addresses);
    Bytes bytes = bytes_copy(elf.bytes.data, elf.bytes.size);
    elf_close(&elf);
    free(addresses);
    return bytes;
}

bool placement_renew(const Debugger *debugger, GdbProgram *program)
{
    const PlacedFile *placed = chosen_file(debugger);
    if (!placed || !placed->file.has_relocations ||
        (!placed->is_sought && placed->file.sections.count == 1 && !program->name))
        return false;
    Bytes bytes = linked_for_memory(placed);
    if (bytes.size == program->bytes.size &&
        memcmp(bytes.data, program->bytes.data, bytes.size) == 0) {
        bytes_free(&bytes);
        return false;
    }
    unsigned number = program->number + 1;
    placement_free(program);
    *program = (GdbProgram){string_format("/ocsemu/%u/%.200s", number, path_name(placed->path)),
                            bytes, number};
    return true;
}

void placement_free(GdbProgram *program)
{
    free(program->name);
    bytes_free(&program->bytes);
    *program = (GdbProgram){0};
}

// ---- GDB's Host I/O packets

static bool names_program(const GdbProgram *program, const char *hex)
{
    for (const char *letter = program->name; letter && *letter; letter++, hex += 2) {
        char digits[3];
        snprintf(digits, sizeof digits, "%02x", (uint8_t)*letter);
        if (!string_starts_any_case(hex, digits))
            return false;
    }
    return program->name && *hex == ',';
}

// Any byte may be escaped, so the reply can be a string.
static void reply_bytes(const uint8_t *bytes, size_t count, char *reply, size_t size)
{
    count = MIN(count, size / 2 - 16);
    reply += snprintf(reply, size, "F%x;", (unsigned)count);
    for (size_t i = 0; i < count; i++) {
        bool is_escaped = strchr("$#}*", bytes[i]) != NULL;
        if (is_escaped)
            *reply++ = '}';
        *reply++ = (char)(bytes[i] ^ (is_escaped ? 0x20 : 0));
    }
    *reply = '\0';
}

void placement_serve(const GdbProgram *program, const char *request, char *reply, size_t size)
{
    if (string_starts(request, "open:")) {
        snprintf(reply, size, names_program(program, request + 5) ? "F%d" : "F-1,2", DESCRIPTOR);
    } else if (string_starts(request, "pread:3,") && program->name) {
        char *end;
        size_t count = strtoul(request + 8, &end, 16),
               offset = strtoul(end + (*end != '\0'), NULL, 16);
        offset = MIN(offset, program->bytes.size);
        reply_bytes(program->bytes.data + offset, MIN(count, program->bytes.size - offset), reply,
                    size);
    } else if (string_starts(request, "fstat:")) {
        uint8_t status[STATUS_SIZE] = {0};
        store_be32(status + AT_MODE, READ_ONLY_FILE);
        store_be32(status + AT_SIZE, (uint32_t)program->bytes.size);
        reply_bytes(status, sizeof status, reply, size);
    } else if (string_starts(request, "close:") || string_starts(request, "setfs:")) {
        snprintf(reply, size, "F0");
    }
}
