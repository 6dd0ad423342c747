// What the checker shares with the families of hazards, each of which has a file here.
#ifndef OCS_DEBUG_HAZARDS_FAMILIES_H
#define OCS_DEBUG_HAZARDS_FAMILIES_H

#include "core/machine/host_services.h"
#include "debug/control/call_stack.h"
#include "debug/hazards/buffers.h"
#include "debug/hazards/checker.h"
#include "debug/hazards/fields.h"
#include "debug/hazards/free_list.h"
#include "debug/hazards/transfers.h"
#include "debug/inspect/exec.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OPEN_INTERRUPTS = 16, OPCODE_RTE = 0x4E73 };
enum { VECTOR_TABLE_BYTES = 0x400, MOST_TAILS = 8 };

// The CPU as an interrupt found it.
typedef struct {
    uint32_t r[A7], ssp, usp, pc, handler;
    unsigned vector;
    uint16_t requests;          // of its level, in INTREQ
    bool has_served, has_tried; // to clear a request; the second, one that a CIA holds
    bool has_read_icr;
} OpenInterrupt;

typedef struct {
    OpenInterrupt items[MOST_OPEN_INTERRUPTS]; // the newest is last
    unsigned count;
} OpenInterrupts;

typedef struct {
    Span reach; // of its writes, in chip RAM
    Culprit starter;
    CallTrace trace;
    uint16_t number;
    Blitter rest;     // as it began, but at the first row that has not been looked at
    Clock looked_at;  // the rows from there on are written after this
    Blitter line;     // as it began, if it draws one
    uint16_t misses;  // of that line by the CPU, since it ended
    uint32_t asker;   // the instruction that last read something that shows it to be over, or 0
    bool is_unwaited; // nothing has shown the CPU that it is over
    bool disturbed;   // one missing wait is one finding, however many registers follow it
} RunningBlit;

typedef struct {
    FreeList list;
    bool stale;
    Span last_owned;   // by the program or the system
    Hazard unforgiven; // the first stray write since the system was last seen alive
    bool has_unforgiven;
} FreeMemory;

typedef struct {
    Span span; // where the stack pointer may be
    enum { STACK_UNKNOWN, STACK_OF_SYSTEM, STACK_OF_PROGRAM } owner;
} Stack;

typedef struct {
    uint32_t pc;
    uint16_t opcode;
} Instruction;

typedef struct {
    Clock stepped_at;
    uint8_t lines, cylinder;
} Head;

// All that changes as the machine runs. All zero knows nothing.
typedef struct {
    Instruction last_on_bus;
    bool entering_handler; // until its first fetch
    OpenInterrupts interrupts;
    CallStack calls;
    RunningBlit blit;
    Field field;
    Buffers buffers;
    Span tails[MOST_TAILS]; // BSS at the end of a code or data hunk
    unsigned tail_count;
    bool has_begun;          // the program
    uint32_t unjudged_start; // its first instruction, until how it was loaded has been judged
    char loading_fault[256];
    FreeMemory free;
    Stack stacks[2]; // user and supervisor
    Head heads[OCS_MAX_DRIVES];
    Culprit pointer_writers[CUSTOM_BYTES / 4]; // by the register pair
    Culprit dma_switcher;                      // wrote DMACON or BPLCON0 last
    uint32_t moved_pointers;                   // on this line: a bit for each SlotOwner
    Clock planes_shown_at, planes_checked_at;
    uint32_t movem_overread;
    bool copper_halt_seen, uae_trap_tested;
    uint8_t written[]; // for each byte of chip, slow and fast RAM: whether anything has written it
} Knowledge;

struct Checker {
    ocs_machine *machine;
    Symbols *symbols;
    HazardSink *sink;
    void *context;
    bool rom_is_program;
    Knowledge *known;
    Shown shown;
};

// ---- checker.c

// Counts a hazard. The rest is a printf format and its arguments, which a repeat does not evaluate.
#define RAISE(checker, hazard, ...)                                                                \
    do {                                                                                           \
        Error *text_ = checker_raise(checker, hazard);                                             \
        if (text_)                                                                                 \
            snprintf(text_->text + strlen(text_->text), sizeof text_->text - strlen(text_->text),  \
                     __VA_ARGS__);                                                                 \
    } while (0)

Error *checker_raise(Checker *checker, Hazard *hazard);

// In the slot `now`, or in the one that has just passed.
Hazard hazard_at(const Checker *checker, HazardKind kind, Culprit culprit, uint32_t address,
                 Clock now);
Hazard hazard_in_past(const Checker *checker, HazardKind kind, Culprit culprit, uint32_t address,
                      Clock slot); // of this field
Hazard hazard_of_cpu(const Checker *checker, HazardKind kind, uint32_t address);

CallTrace trace_from(const CallStack *calls, const CallFrame *frame);
CallTrace checker_trace(const Checker *checker); // of the present instruction
AddressText checker_describe(const Checker *checker, uint32_t address);

static inline bool is_push(const M68k *cpu, uint32_t address)
{
    enum { MOST_PUSHED = 64 }; // MOVEM moves the pointer afterwards
    return address - (cpu->r[A7] - MOST_PUSHED) < 2 * MOST_PUSHED;
}

// RTS, RTE, RTR, TRAP, a short BRA or BSR, and JMP or JSR (An): what follows may be a variable.
static inline bool is_one_word_jump(uint16_t opcode)
{
    return opcode == OPCODE_RTE || (opcode & 0xFFFD) == 0x4E75 || (opcode & 0xFFF0) == 0x4E40 ||
           ((opcode & 0xFE00) == 0x6000 && opcode & 0xFF) || (opcode & 0xFFB8) == 0x4E90;
}

// Unrolled code makes one mistake at one instruction or another, so a place close to the last is
// that.
static inline uint32_t place_near(uint32_t *last, uint32_t place)
{
    enum { NEAR = 32 };
    return place - *last + NEAR <= 2 * NEAR ? *last : (*last = place);
}

// The system's code is not the user's to mend.
static inline bool is_system_code(const Checker *checker, uint32_t pc)
{
    return is_rom(checker->machine, pc) && !checker->rom_is_program;
}

// ---- interrupts.c

void handler_enter(Checker *checker, unsigned vector);
void handler_return(Checker *checker, uint32_t pc);
void handler_clear_requests(Checker *checker, uint16_t bits);
void handler_read_cia(Checker *checker, uint32_t address);

// ---- blits.c

void blits_register_write(Checker *checker, Culprit writer, unsigned reg, uint16_t value,
                          Clock now);
void blits_cpu_access(Checker *checker, CpuAccess access, uint32_t offset);
void blits_read_device(Checker *checker, CpuAccess access);
void blits_note_wait(Checker *checker); // for something that no CPU can hurry

// ---- buffers.c

void buffers_note_allocation(Checker *checker, Allocation allocation);
void buffers_cpu_write(Checker *checker, CpuAccess access);
void buffers_check_blit(Checker *checker, const Blitter *blit, Clock now);
void buffers_check_disk(Checker *checker, Culprit starter, Span buffer, Clock now);
void buffers_end_line(Checker *checker, bool ends_field);

// ---- fields.c and tears.c

// The grains from the one that the span begins in were fetched at this pace.
void fields_show(Checker *checker, Span span, Use use, Clock first, int clocks_a_grain);
void fields_follow_copper(Checker *checker, Clock now, bool has_moved);
void fields_follow_blit(Checker *checker, Clock now);
void fields_cpu_write(Checker *checker, uint32_t offset);
void tears_end_field(Checker *checker, Clock now);

// ---- system.c

void system_note_fault(Checker *checker, SystemFault fault, uint32_t caller, const char *what);
void system_begin_program(Checker *checker, uint32_t pc);
void system_judge_loading(Checker *checker, Clock now);

// Whether the use of unwritten memory is a finding of another kind, which it has then raised.
bool system_explains_unwritten(Checker *checker, Hazard hazard);

// ---- unwritten.c

void unwritten_cpu_access(Checker *checker, CpuAccess access);
void unwritten_set(Checker *checker, Span span, bool is_written);
void unwritten_forget_free_memory(Checker *checker);

// DMA often moves a word of which only half is meant, so one written byte is enough.
static inline bool word_is_written(const Checker *checker, uint32_t offset)
{
    uint16_t both;
    memcpy(&both, checker->known->written + offset, sizeof both);
    return both;
}

// ---- stray_writes.c

bool system_is_alive(const Checker *checker);
bool is_free_memory(Checker *checker, uint32_t address);
void stray_cpu_write(Checker *checker, uint32_t address);
void stray_dma_write(Checker *checker, Culprit starter, Span span, Clock now);
void stray_end_field(Checker *checker);

// ---- stacks.c

void stack_left(Checker *checker);

// ---- dma.c

void dma_register_write(Checker *checker, Culprit writer, unsigned reg, uint16_t value, Clock now);
void dma_end_line(Checker *checker, Clock now);

// For the pointer in the register pair `reg`. False if it is outside chip RAM.
bool dma_check_pointer(Checker *checker, unsigned reg, uint32_t pointer, Clock now);
Hazard dma_hazard(const Checker *checker, HazardKind kind, Culprit culprit, unsigned reg,
                  uint32_t address, Clock now);

// ---- copper.c. False if the copper has lost its way.

bool copper_check(Checker *checker, Clock now);

// ---- cpu.c

void cpu_read_register(Checker *checker, uint32_t address);
void cpu_write_near_pc(Checker *checker, uint32_t address);
void cpu_touch_host_port(Checker *checker, CpuAccess access);
void cpu_take_exception(Checker *checker, unsigned vector);

// ---- heads.c

void heads_follow_lines(Checker *checker);
void heads_start_transfer(Checker *checker, Culprit starter, Clock now);

#endif
