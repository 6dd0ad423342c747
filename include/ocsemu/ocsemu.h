// libocsemu: an Amiga 500 (OCS), exact to the colour clock.
//
//     ocs_config config = ocs_default_config();
//     ocs_machine *machine;
//     ocs_create(&config, &machine);
//     ocs_insert_disk(machine, 0, adf, adf_size);
//     while (ocs_run_frame(machine) == OCS_RUNNING)
//         show(ocs_last_field(machine), ocs_last_sound(machine));
//     ocs_destroy(machine);
//
// A machine does no I/O and shares nothing with other machines, so each may run on a thread of
// its own. The same inputs give the same pixels and samples on every host.
//
// A call that returns an ocs_error has changed nothing if that is not OCS_OK, unless it says so. A
// pointer may be NULL only where that is said. Callbacks come in the middle of a run: they may
// read the machine, but must not run, reset, save, load or destroy it.
#ifndef OCSEMU_OCSEMU_H
#define OCSEMU_OCSEMU_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#ifdef __cplusplus
extern "C" {
#endif

#define OCS_VERSION "0.2.0"

enum {
    OCS_FIELD_WIDTH = 752,
    OCS_PAL_FIELD_HEIGHT = 286,
    OCS_NTSC_FIELD_HEIGHT = 240,
    OCS_PAL_CLOCK_HZ = 3546895,
    OCS_NTSC_CLOCK_HZ = 3579545,
    OCS_SAMPLE_RATE = 48000,
    OCS_MAX_DRIVES = 2,
};

typedef struct ocs_machine ocs_machine;

// ---- Errors

typedef enum {
    OCS_OK,
    OCS_ERROR_NO_MEMORY,
    OCS_ERROR_CHIP_SIZE,
    OCS_ERROR_SLOW_SIZE,
    OCS_ERROR_FAST_SIZE,
    OCS_ERROR_DRIVE_COUNT,
    OCS_ERROR_ROM,
    OCS_ERROR_EXT_ROM,
    OCS_ERROR_NO_DRIVE,
    OCS_ERROR_DISK,         // the image is empty
    OCS_ERROR_DISK_TOO_BIG, // more than 84 double-density cylinders
    OCS_ERROR_DISK_DAMAGED, // an extended ADF that is cut short or contradicts itself
    OCS_ERROR_EXECUTABLE,
    OCS_ERROR_TOO_BIG,
    OCS_ERROR_NOT_RAM,
    OCS_ERROR_NOT_A_STATE,
    OCS_ERROR_STATE_TOO_NEW,
    OCS_ERROR_STATE_DAMAGED,
    OCS_ERROR_CONFIG_TOO_NEW, // `reserved` is not zero
    OCS_ERROR_AGNUS,
} ocs_error;

// One line that names the cause.
const char *ocs_error_text(ocs_error error);

// ---- Creating

typedef enum {
    OCS_AGNUS_AUTO,  // the 8372A for 1M of chip RAM; else the 8371, or what the seed picks
    OCS_AGNUS_8371,  // OCS
    OCS_AGNUS_8372A, // ECS. Beside 512K of chip RAM, its DMA finds slow RAM at $80000
} ocs_agnus;

// Start from ocs_default_config(), or from all zeros. A later version takes its new settings out of
// `reserved`, so the size stays, and their zero means what happened before.
typedef struct {
    uint32_t chip_size; // bytes: 512K or 1M
    uint32_t slow_size; // 0 to 1536K, in steps of 256K
    uint32_t fast_size; // 0 to 8M, in steps of 64K
    bool ntsc;
    unsigned drives;        // 1 or 2
    uint32_t seed;          // 0 is the standard machine
    bool debug_trap;        // the UAE trap at $F0FF60, which a real A500 lacks
    const uint8_t *rom;     // NULL for the built-in ROM. Both images are copied
    size_t rom_size;        // 0 without an image, and likewise below
    const uint8_t *ext_rom; // at $E00000, or NULL
    size_t ext_rom_size;
    uint32_t agnus; // an ocs_agnus
    uint32_t reserved[7];
} ocs_config;

// A PAL A500 with 512K chip and 512K slow RAM, one drive and the built-in ROM.
ocs_config ocs_default_config(void);

// Makes a machine that has just been switched on. After an error `*machine` is NULL.
ocs_error ocs_create(const ocs_config *config, ocs_machine **machine);

// Frees it, and all that it has handed out. NULL is allowed.
void ocs_destroy(ocs_machine *machine);

// Ctrl-Amiga-Amiga: memory and disks stay as they are. Frames count from 0 again.
void ocs_reset(ocs_machine *machine);

// ---- Disks. Drive 0 is DF0.

// Copies an ADF, an extended ADF or a bare boot block into the drive. A disk that is already
// there is taken out first, for long enough that the guest notices.
ocs_error ocs_insert_disk(ocs_machine *machine, unsigned drive, const uint8_t *image, size_t size);

// Leaves the drive empty, which it may be already. What the guest has written is lost.
ocs_error ocs_eject_disk(ocs_machine *machine, unsigned drive);

// Whether the guest has written to the disk since it was inserted. Only the copy changes.
bool ocs_disk_written(const ocs_machine *machine, unsigned drive);

// The disk as it is now: an ADF, or an extended ADF if a track is not in AmigaDOS format. Returns
// the image's size, or 0 without a disk or such a drive. It fills `image` only if `capacity` is
// enough, so NULL and 0 ask for the size.
size_t ocs_export_disk(const ocs_machine *machine, unsigned drive, uint8_t *image, size_t capacity);

// ---- Executables

// Whether the bytes begin as a hunk executable (or a hunk object file, which is then refused by
// name) does.
bool ocs_is_executable(const uint8_t *bytes, size_t size);

// Copies a hunk executable, which then starts at power-on and after each reset. `name` is its file
// name without a folder, or NULL. The built-in ROM loads it at once; for any other ROM it is put on
// a boot disk in drive 0. After OCS_ERROR_EXECUTABLE or OCS_ERROR_TOO_BIG, ocs_status_text has the
// details.
ocs_error ocs_load_executable(ocs_machine *machine, const char *name, const uint8_t *bytes,
                              size_t size);

// The built-in ROM boots from the disk again after the next reset.
void ocs_unload_executable(ocs_machine *machine);

typedef struct {
    const char *name; // UTF-8
    uint32_t size;
    bool is_folder;
} ocs_file;

typedef void ocs_file_visitor(void *visitor, const ocs_file *file);

// The files that an executable may read under the built-in ROM. A path is "" for the top folder,
// or names that `list` has given, joined by '/': the machine itself matches the guest's spelling,
// so no guest text reaches the host. `list` leaves out links that lead out of the folder.
typedef struct {
    // Calls visit(visitor, file) for each entry of a folder, in any order.
    void (*list)(void *context, const char *path, ocs_file_visitor *visit, void *visitor);
    // Returns how many bytes it read.
    size_t (*read)(void *context, const char *path, uint32_t offset, void *bytes, size_t count);
    void *context;
} ocs_folder;

// Give both functions. A folder that is all zero is empty, as it is at first.
void ocs_set_folder(ocs_machine *machine, ocs_folder folder);

// ---- Running

typedef enum {
    OCS_RUNNING,
    OCS_EXITED,       // the program returned or asked to quit
    OCS_CRASHED,      // an exception that nothing handles, or a double fault
    OCS_MISSING_CALL, // the program called what the built-in ROM lacks
    OCS_UNUSABLE,     // the built-in ROM cannot start it: no boot block, too little memory
} ocs_status;

// Runs to the end of the field. With the built-in ROM, the first call also runs the ROM's
// start-up, so frame 0 is the one in which the program starts. The status stays until a reset,
// and the machine can be run on regardless: the chips keep going.
ocs_status ocs_run_frame(ocs_machine *machine);

// Runs `count` colour clocks, or to the end of the field if that comes first. The CPU may be left
// in the middle of an instruction.
ocs_status ocs_run_clocks(ocs_machine *machine, int64_t count);

// What the last run returned, or what a reset or a loaded state has made of it since.
ocs_status ocs_current_status(const ocs_machine *machine);

// What the program returned, once the status is OCS_EXITED. It is 0 before, and after a quit.
int32_t ocs_return_code(const ocs_machine *machine);

// False while the built-in ROM has yet to start the program. Any other ROM is itself the program.
bool ocs_program_started(const ocs_machine *machine);

// Whether the frames so far have shown only the system. It stays true after frame 0 while an
// AmigaDOS disk loads its first executable, and while another ROM boots from a disk.
bool ocs_still_loading(const ocs_machine *machine);

// One line on why the status is not OCS_RUNNING, with the PC or the return code. It may
// quote the guest.
const char *ocs_status_text(const ocs_machine *machine);

// NULL, or one line on why the picture may be wrong although the program runs: it uses AGA.
const char *ocs_warning_text(const ocs_machine *machine);

// What the guest has asked for through the UAE trap. It may turn warp on around its precalc, and
// mark the time in which it only waits. A call of the debugger is reported once.
bool ocs_guest_wants_warp(const ocs_machine *machine);
bool ocs_guest_wants_quit(const ocs_machine *machine);
bool ocs_guest_is_idle(const ocs_machine *machine);
bool ocs_take_debugger_call(ocs_machine *machine);

int64_t ocs_frame_count(const ocs_machine *machine); // fields finished, from frame 0
int64_t ocs_clock(const ocs_machine *machine);       // colour clocks since power-on

// Both are on at first. Turning one off saves time and changes nothing that the guest can see.
// Without drawing the last fields stay as they were, and without mixing a field has no samples.
void ocs_set_drawing(ocs_machine *machine, bool on);
void ocs_set_mixing(ocs_machine *machine, bool on);

// ---- Output. Pointers hold until the machine runs again, or saves or loads a state.

typedef struct {
    const uint8_t *rgb; // packed RGB24, OCS_FIELD_WIDTH pixels a row
    int height;
    bool interlaced;
    bool long_field; // when interlaced, the long field holds the upper line of each pair
} ocs_field;

// The last field that was drawn, and the one before, to weave with. Both are black at first.
ocs_field ocs_last_field(const ocs_machine *machine);
ocs_field ocs_previous_field(const ocs_machine *machine);

typedef enum {
    OCS_PIXELS_ARGB, // the number 0xFFRRGGBB: SDL's ARGB8888, libretro's XRGB8888
    OCS_PIXELS_RGBA, // the bytes red, green, blue, 255 in memory: OpenGL's and a canvas's
} ocs_pixel_format;

// Copies a field as 32-bit pixels. Rows are `stride` pixels apart, so twice the width weaves.
void ocs_copy_field(ocs_field field, ocs_pixel_format format, uint32_t *pixels, size_t stride);

enum { OCS_LED_POWER = 1, OCS_LED_DF0 = 2, OCS_LED_DF1 = 4 };

// A sum of the LEDs that are lit. The power LED goes with the audio filter, a drive's with its
// motor.
unsigned ocs_leds(const ocs_machine *machine);

typedef struct {
    const int16_t *samples; // left and right in turn, at OCS_SAMPLE_RATE
    size_t count;           // pairs
} ocs_sound;

// The sound of the last field.
ocs_sound ocs_last_sound(const ocs_machine *machine);

// Receives what the guest prints, through the serial port, the debug calls or dos.library. The
// bytes are the guest's own: ISO 8859-1, control codes and all, with no zero at the end. A `log`
// of NULL drops them.
typedef void ocs_log_function(void *context, const char *text, size_t length);
void ocs_set_log(ocs_machine *machine, ocs_log_function *log, void *context);

// ---- Input. The mouse is in port 1 and the joystick in port 2.

enum { OCS_MOUSE_LEFT = 1, OCS_MOUSE_RIGHT = 2, OCS_MOUSE_MIDDLE = 4 };
enum {
    OCS_JOYSTICK_UP = 1,
    OCS_JOYSTICK_DOWN = 2,
    OCS_JOYSTICK_LEFT = 4,
    OCS_JOYSTICK_RIGHT = 8,
    OCS_JOYSTICK_FIRE = 16,
    OCS_JOYSTICK_FIRE2 = 32,
};

// The code is the hardware manual's, $00 to $7F; $45 is Esc. Like the real keyboard, this one
// queues a few keys until the guest takes them, and drops the rest.
void ocs_set_key(ocs_machine *machine, uint8_t raw_code, bool down);

// Right and down, in counts, which reach the guest no faster than a hand could roll them.
void ocs_move_mouse(ocs_machine *machine, int dx, int dy);

// What is held from now on: a sum of OCS_MOUSE_ or of OCS_JOYSTICK_ bits.
void ocs_set_mouse_buttons(ocs_machine *machine, unsigned held);
void ocs_set_joystick(ocs_machine *machine, unsigned held);

// ---- Memory

// These see the CPU's 24-bit map, without side effects. From a reset until the ROM has started,
// the ROM hides the first 512K of chip RAM, so run a frame first.

// What is neither RAM nor ROM reads as zero.
void ocs_read_memory(const ocs_machine *machine, uint32_t address, void *bytes, size_t count);

// Writes the part of the range that is RAM. OCS_ERROR_NOT_RAM if that is not all of it.
ocs_error ocs_write_memory(ocs_machine *machine, uint32_t address, const void *bytes, size_t count);

// ---- Save states

// The whole machine, with its ROMs, disks, picture and sound. Returns the size; `bytes` holds the
// state only if `capacity` is at least that, so NULL and 0 ask for the size. It works at any colour
// clock, and does not run the machine.
size_t ocs_save_state(ocs_machine *machine, uint8_t *bytes, size_t capacity);

// The size that ocs_save_state needs now.
size_t ocs_state_size(ocs_machine *machine);

// The machine takes the state's configuration too, and keeps its log, its folder and whether it
// draws and mixes.
ocs_error ocs_load_state(ocs_machine *machine, const uint8_t *bytes, size_t size);

#ifdef __cplusplus
}
#endif

#endif
