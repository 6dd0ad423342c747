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
#include "core/machine/annotations.h"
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
    MAX_RESOURCES = 1024,
    MAX_OVERLAY_SHAPES = 4096,
    MAX_IDLE_DEPTH = 15,
    MAX_SAVED_FILES = 1024,
    MAX_SAVED_BYTES = 16 << 20,
};

typedef struct {
    uint32_t address, size;
} LoadedHunk;

typedef struct {
    uint32_t arguments[PRINTF_MAX_ARGUMENTS];
    uint8_t count;
    bool overflowed;  // the last argument found no room
    uint16_t upper;   // the last word written, which may be half of a long
    uint32_t packed;  // where the arguments are instead, or 0
    Clock printed_at; // 0 before the first message
} PrintfPort;

// What the guest has asked of the front end. A front end clears `debugger` when it has acted.
typedef struct {
    bool warp, debugger, quit;
    uint8_t idle;        // how many idle marks of UAE call 88 are open
    uint32_t idle_marks; // how often `idle` has left 0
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
    uint32_t caller, caller_at; // the return address of the last call to the ROM, and its place
    bool began;                 // see ocs_still_loading
    uint8_t lines_in_ram;       // in a row, until then, under another ROM

    // From here on a reset only empties the first two lists.
    struct {
        GuestResource *items;
        uint32_t count;
    } resources;
    struct {
        OverlayShape *items;
        uint32_t count;
    } overlay;
    struct {
        SavedFile *items;
        uint32_t count;
    } saved;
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

// At the end of each line, under another ROM, until `began`.
void executable_watch_for_start(ocs_machine *machine);

// Frees the three lists of annotations.h, and leaves them empty.
void host_port_free_annotations(HostPort *port);
bool saved_file_name_is_plain(const char *name);

#endif
