// The profiler's books while they are open. profiler.c keeps the CPU's, blit_accounts.c the
// blitter's, and periods.c cuts both into frames and pictures.
#ifndef OCS_DEBUG_PROFILE_ACCOUNTS_H
#define OCS_DEBUG_PROFILE_ACCOUNTS_H

#include "debug/profile/profiler.h"
#include "debug/profile/waits.h"

// What is known of a frame of the call stack.
typedef struct {
    Clock entered;
    uint32_t node;
    uint32_t interrupted; // the node to go back to
} KnownCall;

// The main program, or a level of interrupt.
typedef struct {
    WaitFinder finder;
    uint32_t site;      // its last
    Clock waits_since;  // or 0
    bool needs_to_wait; // it has gone round, or stopped
} Level;

typedef struct {
    bool runs;
    uint32_t site, cpu_starter; // the second has written BLTSIZE, or is 0
    Clock since, counted_to;    // `since` it started or came to rest
    uint64_t cycles, slots;     // that it needs, and has had
} BlitAccount;

typedef struct {
    uint32_t in_interrupts, in_main, blitter;
    bool is_listed;
} OpenShare;

// The main program has left a wait, and may yet return from the routines around it.
typedef struct {
    unsigned patience; // in instructions, or 0
    uint32_t place;
    bool waited, has_returned;
} Waking;

// Where a frame's display comes from.
typedef struct {
    uint64_t planes;      // a hash
    uint32_t copper_list; // as the frame began
    bool has_new_planes;
} Display;

struct Accounts {
    ocs_machine *machine;
    Symbols *symbols;

    // The instruction in progress.
    uint32_t site;
    CostPart part;    // PART_RUNNING, or what it waits for
    Clock site_since; // how far its site is booked. The totals are only up to the profiler's `now`
    uint32_t held_up; // clocks since then that are booked already
    bool is_steady;   // one like it that follows changes nothing but its own site
    Clock interrupt_at; // when an interrupt takes over, or CLOCK_NEVER
    Level *level;

    uint32_t node, node_sp; // of the next instruction; and A7 on entering it, or 0
    bool has_flowed;        // by a call, a return or an exception
    bool awaits_program;
    bool is_alone, ignores_bus;
    unsigned marked_root; // whose idle marks are open, plus 1
    Clock disk_touched;   // by the main program, or 0
    uint32_t disk_sp;     // which tells the task
    CallStack calls;
    KnownCall known[MOST_CALL_FRAMES];
    Level levels[ROOT_COPPER];
    Waking waking;
    BlitAccount blit;

    FrameProfile frame; // the loads of these two are the totals at their starts
    TimedPicture picture;
    Rhythm rhythm;
    Display display, earlier_displays[2];
    TABLE_OF(OpenShare) shares; // of this picture, by routine
    TABLE_OF(uint32_t) sharers; // the routines that have one
};

static inline bool drive_is_busy(const ocs_machine *machine)
{
    for (unsigned i = 0; i < OCS_MAX_DRIVES; i++)
        if (machine->peripherals.drives[i].motor)
            return true;
    return false;
}

static inline bool rom_is_program(const ocs_machine *machine)
{
    return machine->config.rom && !machine->host_port.programs_started;
}

// ---- blit_accounts.c

void blits_begin(Profiler *profiler);
void blits_note_events(Profiler *profiler, unsigned events);
void blits_count_slots(Profiler *profiler);
void blits_close(Profiler *profiler);

// ---- periods.c. All the time before `now` must have been booked.

void periods_begin(Profiler *profiler);
void periods_end_line(Profiler *profiler);
void periods_hear(Profiler *profiler, BeatKind kind, uint32_t place, bool waited);
bool periods_disk_is_busy(const Profiler *profiler);
void periods_close(Profiler *profiler);
OpenShare *periods_new_share(Accounts *accounts, uint32_t routine);

static inline OpenShare *periods_share(Accounts *accounts, uint32_t routine)
{
    bool has_one = routine < accounts->shares.count && accounts->shares.items[routine].is_listed;
    return has_one ? &accounts->shares.items[routine] : periods_new_share(accounts, routine);
}

#endif
