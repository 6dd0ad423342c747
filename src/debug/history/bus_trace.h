// Every slot, blit and instruction of the last frames, for the views that look back. That is slow
// to keep, so a long run goes without it, and the debugger fills it afterwards by replaying them.
#ifndef OCS_DEBUG_BUS_TRACE_H
#define OCS_DEBUG_BUS_TRACE_H

#include "debug/history/last_writers.h"

enum { HISTORY_LENGTH = 4096 };

typedef struct {
    uint32_t address;
    uint16_t value;
    uint8_t owner;
    uint8_t events; // of the SlotEvents, those that fit
} SlotRecord;

typedef struct {
    Clock start;
    int64_t frame;
    int first, end; // the slots that were seen
    SlotRecord slots[LONG_LINE];
} LineRecord;

typedef struct {
    Blitter registers; // at its start
    Writer starter;
    BeamPlace start, end;
    uint32_t taken, waited; // slots
    bool ended;
} BlitRecord;

typedef struct {
    uint32_t pc;
    Clock clock;
    BeamPlace place;
} InstructionRecord;

// All zero is empty.
typedef struct {
    LineRecord lines[MOST_LINES][2]; // the beam's last two passes, in either order
    struct {
        BlitRecord *items; // of this frame and the last
        size_t count;
    } blits;
    InstructionRecord instructions[HISTORY_LENGTH];
    uint64_t instruction_count;
} BusTrace;

void bus_trace_clear(BusTrace *bus_trace); // also frees what it holds
void bus_trace_note_instruction(BusTrace *bus_trace, const ocs_machine *machine);
void bus_trace_note_cpu_access(BusTrace *bus_trace, const ocs_machine *machine, CpuAccess access);
void bus_trace_note_slot(BusTrace *bus_trace, const ocs_machine *machine,
                         const LastWriters *last_writers, const Slot *slot);

// The last pass over the line that took in this slot, or NULL.
const LineRecord *bus_trace_line(const BusTrace *bus_trace, int vpos, int hpos);
const SlotRecord *bus_trace_slot(const BusTrace *bus_trace, int vpos, int hpos);

// 0 is the instruction that began last. NULL if it is not remembered.
const InstructionRecord *bus_trace_instruction(const BusTrace *bus_trace, uint64_t age);

#endif
