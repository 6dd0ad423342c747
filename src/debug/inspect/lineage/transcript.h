// Every write to memory in a stretch of the past, with what is needed to tell where it came from.
#ifndef OCS_DEBUG_INSPECT_LINEAGE_TRANSCRIPT_H
#define OCS_DEBUG_INSPECT_LINEAGE_TRANSCRIPT_H

#include "debug/inspect/blit.h"
#include "debug/inspect/disassembler.h"
#include "debug/inspect/lineage/lineage.h"

typedef struct {
    uint32_t address, size; // no size if there was none
    uint16_t value;
    bool is_write;
    Clock clock;
} Transfer;

typedef struct {
    Transfer transfer;
    Origin origin;
    BeamPlace beam;
    size_t maker; // an index into the instructions or the blitter's words
} Write;

typedef struct {
    uint32_t pc, registers[16]; // as it began
    uint8_t bytes[LONGEST_INSTRUCTION];
    bool is_exception;     // and no instruction: only the entry to a handler
    size_t first_transfer; // of its data. The next instruction's ends them
} Executed;

// What went into one word of D.
typedef struct {
    Transfer a, b, c;                // what was fetched for it
    uint16_t a_mask;                 // or in line mode the dot
    uint16_t a_held, b_held, c_held; // masked, shifted and as they are
    uint16_t bltcon0, bltcon1;
    bool begins_row, begins_blit;
    size_t blit;
} BlitWord;

typedef struct {
    BlitJob job;
    Writer starter;
} TranscribedBlit;

#define LIST_OF(Type)                                                                              \
    struct {                                                                                       \
        Type *items; /* NOLINT(bugprone-macro-parentheses): it is a type */                        \
        size_t count;                                                                              \
    }

typedef struct {
    LIST_OF(Write) writes; // in order of time, as are the others
    LIST_OF(Executed) instructions;
    LIST_OF(Transfer) cpu_transfers;
    LIST_OF(BlitWord) words;
    LIST_OF(TranscribedBlit) blits;
} Transcript;

// Both leave the machine in the past.
Transcript transcribe(Debugger *debugger, Moment from, Moment to);

// The clock of the last write that a step which is still sought could have seen, or -1.
Clock find_last_write(Debugger *debugger, Moment from, Moment to, const Lineage *lineage);

void transcript_free(Transcript *transcript);

static inline bool transfer_covers(const Transfer *transfer, BitAddress bit)
{
    return bit / 8 - transfer->address < transfer->size;
}

static inline unsigned transfer_bit(const Transfer *transfer, BitAddress bit)
{
    return transfer->value >> (8 * (transfer->address + transfer->size) - 1 - bit) & 1;
}

// ---- What a bit was made from

enum { MOST_INGREDIENTS = 6 };

typedef struct {
    BitAddress bit;
    unsigned value;
    Clock read_at;
    const char *channel; // of the blitter, or else
    uint32_t pc;         // the instruction that loaded it
} Ingredient;

typedef struct {
    Ingredient items[MOST_INGREDIENTS];
    size_t count;
    // The last instruction that worked the bit out, or else one that had it as a constant.
    const Executed *computer, *constant;
} Ingredients;

Ingredients blit_sources(const Transcript *transcript, const Write *write, BitAddress address);
Ingredients cpu_sources(const Transcript *transcript, const Write *write, BitAddress bit);

#endif
