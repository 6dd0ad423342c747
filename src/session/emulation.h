// A machine with its program in it, its swap list and its scripted input. Every command starts
// here:
//
//     Emulation *emulation = emulation_open(paths, &options, &error);
//     while (emulation_run_frame(emulation) == OCS_RUNNING)
//         look_at(emulation->machine);
//     emulation_save_disks(emulation, &error);
//     emulation_close(emulation);
#ifndef OCS_HOST_EMULATION_H
#define OCS_HOST_EMULATION_H

#include "ocsemu/ocsemu.h"
#include "session/machine_options.h"
#include "session/program.h"

typedef struct {
    ocs_machine *machine;
    const MachineOptions *options; // borrowed
    Program program;
    SwapDisk *in_drive[OCS_MAX_DRIVES]; // NULL when empty
    int64_t frame;                      // the one that runs next. A reset does not turn it back
    int64_t input_frame;                // the first whose scripted input is still to come
    bool frame_is_begun;                // and not known to have ended
    size_t next_event;                  // in the options' script
    unsigned mouse_buttons;
    bool warned;
    struct {
        Bytes *items;
        size_t count;
    } versions; // every `written` that a disk has had, for going back
} Emulation;

// Takes over the program, even if it fails and returns NULL. Touches no file.
Emulation *emulation_create(Program *program, const MachineOptions *options, Error *error);
void emulation_close(Emulation *emulation);

// Goes back to power-on, with a new `machine` and the disks as they were loaded.
bool emulation_restart(Emulation *emulation, Error *error);

// Applies the script's events for this frame, and runs it.
ocs_status emulation_run_frame(Emulation *emulation);

// The first half of that, for a caller that runs the machine itself.
void emulation_begin_frame(Emulation *emulation);

// Whether the swap list has the disks that a script asks for.
bool emulation_check_swaps(const Emulation *emulation, const InputScript *script, Error *error);

// Applies one event now.
void emulation_input(Emulation *emulation, InputEvent event);

// The path of what was started: the program, or else the ROM.
const char *emulation_name(const Emulation *emulation);

// Why the machine is not running, in one line that names the program.
void emulation_describe_status(const Emulation *emulation, Error *line);

// Reports the machine's warning, once, if it has one.
void emulation_report_warning(Emulation *emulation);

// ---- Disks

// Empty if the drive is. The caller frees it.
Bytes emulation_export_disk(const Emulation *emulation, unsigned drive);

// Brings `written` up to date for the disks in the drives.
void emulation_note_writes(Emulation *emulation);
void emulation_set_contents(Emulation *emulation, const SwapDisk *disk, Bytes contents);

// ---- With the host's files, and so not in a browser

// NULL on failure. With no paths, the drive is empty.
Emulation *emulation_open(PathList paths, const MachineOptions *options, Error *error);

// The same for a program that is already in memory, but for the ROMs that the options name.
Emulation *emulation_open_program(Program *program, const MachineOptions *options, Error *error);

// Writes the guest's saved files, and keeps what it has written to its disks: over each disk's file
// if the options ask for that and the file has not changed, and otherwise in a new one beside it,
// which it reports. Call it however the run ended. It leaves the error alone unless it fails.
bool emulation_save_disks(Emulation *emulation, Error *error);

#endif
