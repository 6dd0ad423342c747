// What the debugger remembers of the recent past, for the views that look back.
//
// The Ledger is cheap and always kept. The Recorder needs every slot, which is slow, so a long run
// goes without it, and the debugger fills it afterwards by replaying the last frames.
#ifndef OCS_DEBUG_RECORDER_H
#define OCS_DEBUG_RECORDER_H

#include "debug/inspect/slot.h"
#include "debug/symbols/symbols.h"

enum { HISTORY_LENGTH = 4096 };

typedef enum { WRITER_UNKNOWN, WRITER_CPU, WRITER_COPPER, WRITER_DEBUGGER } WriterKind;

typedef struct {
    WriterKind kind;
    uint32_t pc;
    BeamPlace place;
    Clock clock;
} Writer;

typedef struct {
    Writer writers[CUSTOM_BYTES / 2]; // who last wrote each custom register
    Writer blit_starter;
    Blitter blit; // the registers as the last blit found them, all but its size
} Ledger;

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
} Recorder;

void ledger_note_write(Ledger *ledger, const ocs_machine *machine, unsigned reg, WriterKind kind,
                       Clock now);

// "the CPU at $C01234 draw+$12"
AddressText writer_describe(const Writer *writer, const Symbols *symbols);

void recorder_clear(Recorder *recorder); // also frees what it holds
void recorder_note_instruction(Recorder *recorder, const ocs_machine *machine);
void recorder_note_cpu_access(Recorder *recorder, const ocs_machine *machine, CpuAccess access);
void recorder_note_slot(Recorder *recorder, const ocs_machine *machine, const Ledger *ledger,
                        const Slot *slot);

// The last pass over the line that took in this slot, or NULL.
const LineRecord *recorder_line(const Recorder *recorder, int vpos, int hpos);
const SlotRecord *recorder_slot(const Recorder *recorder, int vpos, int hpos);

// 0 is the instruction that began last. NULL if it is not remembered.
const InstructionRecord *recorder_instruction(const Recorder *recorder, uint64_t age);

#endif
