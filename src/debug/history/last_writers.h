// Who last wrote each custom register. It is cheap, and always kept.
#ifndef OCS_DEBUG_LAST_WRITERS_H
#define OCS_DEBUG_LAST_WRITERS_H

#include "debug/inspect/slot.h"
#include "debug/symbols/symbols.h"

typedef enum { WRITER_UNKNOWN, WRITER_CPU, WRITER_COPPER, WRITER_DEBUGGER } WriterKind;

typedef struct {
    WriterKind kind;
    uint32_t pc;
    BeamPlace place;
    Clock clock;
} Writer;

typedef struct {
    Writer registers[CUSTOM_BYTES / 2];
    Writer blit_starter;
    Blitter blit; // the registers as the last blit found them, all but its size
} LastWriters;

void last_writers_note(LastWriters *last_writers, const ocs_machine *machine, unsigned reg,
                       WriterKind kind, Clock now);

// "the CPU at $C01234 draw+$12"
AddressText writer_describe(const Writer *writer, const Symbols *symbols);

#endif
