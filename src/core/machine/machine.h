// The whole A500: the CPU, the chips, memory, and the clock that they share.
//
// The CPU is the master. Each of its bus cycles first brings Agnus up to that moment (cpu_bus.c),
// and Agnus comes back to the machine at each line's end and each deadline (run.c). A run can end
// there between any two colour clocks, with the CPU in the middle of an instruction or stalled for
// ever: it jumps out, and the next run finds its way back in by the journal.
#ifndef OCS_MACHINE_MACHINE_H
#define OCS_MACHINE_MACHINE_H

#include "core/agnus/agnus.h"
#include "core/m68k/m68k.h"
#include "core/machine/host_port.h"
#include "core/machine/journal.h"
#include "core/machine/memory.h"
#include "core/machine/observer.h"
#include "core/machine/peripherals.h"
#include "ocsemu/ocsemu.h"

#include <setjmp.h>

enum { FIELD_BYTES = 3 * OCS_FIELD_WIDTH * OCS_PAL_FIELD_HEIGHT };

typedef struct {
    uint8_t *rgb;
    Row *rows; // from 1 on: the first stands above the picture, and is never drawn
    bool interlaced, long_field;
} FieldBuffer;

typedef struct {
    FieldBuffer buffers[2];
    RowKeys *keys;
    unsigned last; // which holds the last field that was drawn
    bool drawing;
    HiddenLayers hidden; // from the next field on
} Screen;

typedef enum { HAND_OVER_NONE, HAND_OVER_AWAITS_BLANK, HAND_OVER_AWAITS_LINE } HandOverStage;

struct ocs_machine {
    M68k cpu; // first, so that the CPU's bus finds the machine
    Agnus agnus;
    Denise denise;
    Paula paula;
    Peripherals peripherals;
    Memory memory;
    HostPort host_port;
    Journal journal;
    int64_t frame;
    uint8_t hand_over;      // a HandOverStage
    uint8_t awaits_program; // the built-in ROM has yet to hand over
    uint8_t status;         // an ocs_status
    char status_text[256];

    // The host's side.
    ocs_config config; // `rom` and `ext_rom` only say whether there was one
    Screen screen;
    Observer observer;
    Marks *marks;            // NULL until the first
    bool instruction_wanted; // by machine_want_instruction()
    CpuWait wait;
    jmp_buf way_out;
    uint32_t states_loaded;
    Clock stop_at;
    Clock observed;   // observer.slot has seen the slots before this
    bool field_ended; // during this run
    bool paused;      // an observer ended this run
    ocs_log_function *log;
    void *log_context;
};

// For a machine whose state has been loaded, or that has moved: links its parts, and derives the
// caches.
void machine_rewire(ocs_machine *machine);

// Sets the status and its text, unless something else has already gone wrong.
__attribute__((format(printf, 3, 4))) void machine_report(ocs_machine *machine, ocs_status status,
                                                          const char *format, ...);
void machine_log(ocs_machine *machine, const char *text, size_t length);

// The reset line, which the RESET instruction also pulls.
void machine_reset_chips(ocs_machine *machine);

// ---- run.c

// Abandons the instruction that is running. The next run begins with the CPU's reset sequence, or,
// without `reset`, between two instructions with the CPU's registers as they are then.
void machine_restart_cpu(ocs_machine *machine, bool reset);

// Call it after anything that may have changed a deadline or the interrupt level.
void machine_plan(ocs_machine *machine);

// Runs to that clock, which may be the present one, or to the end of the field.
void machine_run_until(ocs_machine *machine, Clock stop_at);

// The following work only during a run: in a bus cycle or an observer.

// Takes up the journal's instruction and goes on. It returns only for a pause before an
// instruction.
void machine_run_cpu(ocs_machine *machine);

// Does what is due when Agnus has reached her horizon. If the run ends, it does not return.
void machine_attend(ocs_machine *machine);

// Runs everything but the CPU through the slots before `until`.
void machine_run_chips(ocs_machine *machine, Clock until);

// The same, and quicker where nothing is due.
static inline void machine_pass_time(ocs_machine *machine, Clock until)
{
    if (until <= machine->agnus.next_event && !machine->agnus.blitter.wants_slots)
        machine->agnus.clock = until;
    else
        machine_run_chips(machine, until);
}

// From an instruction hook, ends the run before that instruction. Elsewhere it is as the next.
void machine_pause(ocs_machine *machine);

// Ends the run at the present clock, but as if it had been asked to: with all that is due done.
void machine_end_run(ocs_machine *machine);

// The built-in ROM is about to start the program. After this instruction the CPU is held until a
// fixed beam position, and every phase is fixed, so that nothing depends on how long the ROM took.
// The first call after a reset begins frame 0.
void machine_hand_over(ocs_machine *machine);

// ---- screen.c

bool screen_init(Screen *screen);
void screen_forget_rows(Screen *screen); // after the pictures have been replaced
void screen_draw_next(ocs_machine *machine, bool drawn);
void screen_free(Screen *screen);
void screen_begin_field(ocs_machine *machine);
void screen_end_field(ocs_machine *machine);

#endif
