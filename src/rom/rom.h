// What all of the ROM shares: the hardware, calls to and from other code, and strings.
//
// The ROM is C with a little assembly. Functions that programs call keep their documented names
// (AllocMem), and each library's table.S says which registers carry their arguments. The ROM has
// no variables: its state is in the library bases, and in `system()` just after ExecBase.
#ifndef OCS_ROM_ROM_H
#define OCS_ROM_ROM_H

#include "core/base/base.h"
#include "core/base/registers.h"
#include "rom/host_calls.h"

#define NORETURN __attribute__((noreturn))

// Programs read these structures directly, so their layout is checked.
#define ASSERT_OFFSET(type, field, offset) _Static_assert(offsetof(type, field) == (offset), #field)
#define ASSERT_SIZE(type, size)            _Static_assert(sizeof(type) == (size), #type)

// ---- Hardware

enum { CUSTOM_BASE = 0xDFF000, SET_BITS = 0x8000 };
#define CUSTOM(offset)         (*(volatile uint16_t *)(CUSTOM_BASE + (offset)))
#define CUSTOM_POINTER(offset) (*(const void *volatile *)(CUSTOM_BASE + (offset)))

enum { CIAA = 0xBFE001, CIAB = 0xBFD000 };
// clang-format off
enum { PRA, PRB, DDRA, DDRB, TALO, TAHI, TBLO, TBHI, TODLO, TODMID, TODHI, SDR = 12, ICR, CRA, CRB };
// clang-format on
enum { ICR_TA = 1, ICR_TB = 2, ICR_ALRM = 4, ICR_SP = 8, ICR_FLG = 16, ICR_SET = 0x80 };
enum { CRA_SPMODE = 0x40, CRB_RUNMODE = 0x08 };
#define CIA(base, reg) (*(volatile uint8_t *)((base) + 0x100 * (reg)))

enum { LINES_PER_MILLISECOND = 16 };
unsigned beam_line(void);
void wait_lines(uint32_t count); // needs neither timers nor interrupts

static inline bool in_supervisor_mode(void)
{
    uint16_t sr;
    __asm__ volatile("move.w %%sr,%0" : "=d"(sr));
    return sr & 0x2000;
}

// ---- Calls

uint32_t host_call(uint32_t number, ...);

typedef struct {
    uint32_t d0, d1, d2;
    const void *a0, *a1, *a2, *a3, *a4, *a5, *a6;
} Registers;

// Calls code that takes registers. Gives D0, and updates `registers` up to A3.
uint32_t call_guest(const void *code, Registers *registers);

typedef struct {
    const void *code;
    Registers *registers;
    void *stack_top; // NULL to stay on this stack
    uint32_t stack_size;
    void **exit;        // receives what leave_program needs to end the call from any depth
    uint16_t hand_over; // first let ocsemu fix the beam position and every phase
} Launch;

uint32_t start_program(const Launch *launch);
NORETURN void leave_program(int32_t code, void *exit);

void do_nothing(void);

// ---- Stopping. ocsemu ends the run with a message; elsewhere the screen turns red.

NORETURN void halt(bool reported);
NORETURN void stop_unable_to_start(StartFailure failure, const void *detail);
NORETURN void stop_unsupported(const char *library, const char *what);

// ---- Memory and strings

void *memset(void *to, int value, size_t count);
void *memcpy(void *to, const void *from, size_t count);
size_t strlen(const char *text);
bool same_text(const char *a, const char *b);
bool same_name(const char *a, const char *b); // in either case
char to_upper(char letter);
void append_text(char *to, size_t size, const char *from); // cuts what does not fit

#endif
