// What the checker shares with the families of hazards, each of which has a file here.
#ifndef OCS_DEBUG_HAZARDS_FAMILIES_H
#define OCS_DEBUG_HAZARDS_FAMILIES_H

#include "core/machine/host_services.h"
#include "debug/hazards/checker.h"
#include "debug/hazards/free_list.h"
#include "debug/hazards/transfers.h"
#include "debug/inspect/exec.h"

#include <stdio.h>
#include <string.h>

enum { MOST_OPEN_INTERRUPTS = 16, OPCODE_RTE = 0x4E73 };
enum { VECTOR_TABLE_BYTES = 0x400 };

// The CPU as an interrupt found it.
typedef struct {
    uint32_t r[A7], ssp, usp, pc, handler;
    unsigned vector;
} OpenInterrupt;

typedef struct {
    OpenInterrupt items[MOST_OPEN_INTERRUPTS]; // the newest is last
    unsigned count;
} OpenInterrupts;

typedef struct {
    Span reach; // of its writes, in chip RAM
    Culprit starter;
    bool disturbed; // one missing wait is one finding, however many registers follow it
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
    RunningBlit blit;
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
Hazard hazard_of_cpu(const Checker *checker, HazardKind kind, uint32_t address);

AddressText checker_describe(const Checker *checker, uint32_t address);

// The system's code is not the user's to mend.
static inline bool is_system_code(const Checker *checker, uint32_t pc)
{
    return is_rom(checker->machine, pc) && !checker->rom_is_program;
}

// ---- interrupts.c

void handler_enter(Checker *checker, unsigned vector);
void handler_return(Checker *checker, uint32_t pc);

// ---- blits.c

void blits_register_write(Checker *checker, Culprit writer, unsigned reg, uint16_t value,
                          Clock now);
void blits_cpu_access(Checker *checker, CpuAccess access, uint32_t offset);

// ---- unwritten.c

void unwritten_cpu_access(Checker *checker, CpuAccess access);
void unwritten_mark(Checker *checker, uint32_t address, uint32_t size);
void unwritten_forget_free_memory(Checker *checker);

// DMA often moves a word of which only half is meant, so one written byte is enough.
static inline bool word_is_written(const Checker *checker, uint32_t offset)
{
    uint16_t both;
    memcpy(&both, checker->known->written + offset, sizeof both);
    return both;
}

// ---- stray_writes.c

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
