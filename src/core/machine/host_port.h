// The guest's ways out of the machine, none of which a real A500 has.
//
// The 64K page at $F00000 holds two of them. The built-in ROM makes the calls in rom/host_calls.h
// to load programs, print and report faults (host_port.c), and any program may call the UAE trap
// at $F0FF60 (debug_calls.c). Both are C calls: a write to the page makes the host take the
// arguments from the guest's stack and put the result in D0. The third is the printf port at
// $BFFF00 (debug_calls.c).
#ifndef OCS_MACHINE_HOST_PORT_H
#define OCS_MACHINE_HOST_PORT_H

#include "core/base/base.h"
#include "ocsemu/ocsemu.h"
#include "rom/host_calls.h"

enum {
    HOST_PORT_START = 0xF00000,
    HOST_PORT_END = 0xF10000,
    PRINTF_PORT_START = 0xBFFF00,
    PRINTF_PORT_END = 0xBFFF0C,
    PRINTF_MAX_ARGUMENTS = 32,
    MAX_TRACKED_HUNKS = 256,
    HOST_NOTE_SIZE = 128,
};

typedef struct {
    uint32_t address, size;
} LoadedHunk;

typedef struct {
    uint32_t arguments[PRINTF_MAX_ARGUMENTS];
    uint8_t count;
    bool overflowed; // the last argument found no room
    uint16_t upper;  // the last word written, which may be half of a long
    uint32_t packed; // where the arguments are instead, or 0
} PrintfPort;

// What the guest has asked of the front end. A front end clears `debugger` when it has acted.
typedef struct {
    bool warp, debugger, quit;
    bool idle;           // between the marks of UAE call 88, command 5
    uint32_t idle_marks; // how often `idle` has been set
} GuestRequests;

typedef struct {
    // Where the hunks of the program that was started last lie, in the order of its file.
    LoadedHunk hunks[MAX_TRACKED_HUNKS];
    uint32_t hunk_count;
    uint32_t programs_started; // changes when `hunks` does
    uint32_t exception_pc;     // the instruction that last caused an exception
    int32_t return_code;
    GuestRequests requests;
    PrintfPort printf;
    char refusal[HOST_NOTE_SIZE]; // the last thing that the ROM could not give the program
    int64_t refusal_frame;

    // Host hooks, which survive a reset.
    uint8_t *executable; // NULL when the ROM is to boot from the disk
    size_t executable_size;
    char executable_name[HOST_NAME_SIZE];
    ocs_folder folder;
} HostPort;

void host_port_reset(ocs_machine *machine);
void host_port_destroy(ocs_machine *machine);

uint16_t host_port_read(ocs_machine *machine, uint32_t address);
void host_port_write(ocs_machine *machine, uint32_t address, uint16_t value);
void printf_port_write(ocs_machine *machine, uint32_t address, uint16_t value, bool is_byte);

#endif
