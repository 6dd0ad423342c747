// The ROM's devices and resources.
#ifndef OCS_ROM_DEVICES_DEVICES_H
#define OCS_ROM_DEVICES_DEVICES_H

#include "rom/exec/exec.h"

extern const Module trackdisk_module, timer_module, input_module, keyboard_module, audio_module;
extern const Module ciaa_module, ciab_module, disk_module, misc_module, potgo_module;

// ---- floppy.c: the drives themselves. It polls, so it works whatever a program has done to the
// interrupts, and takes no CIA timer.

enum { DRIVE_COUNT = 4, SECTOR_BYTES = 512, TRACK_SECTORS = 11, DISK_TRACKS = 160 };
enum { TRACK_BYTES = TRACK_SECTORS * SECTOR_BYTES, RAW_TRACK_WORDS = 6400, LABEL_BYTES = 16 };

typedef struct {
    uint8_t number;
    int8_t cylinder; // -1 when unknown
    bool motor_on, has_disk;
    bool patient; // let other tasks run while waiting
    uint32_t changes, writes;
} Drive;

void floppy_init(void);
bool floppy_is_fitted(unsigned number);
void floppy_set_motor(Drive *drive, bool on);
bool floppy_has_disk(Drive *drive); // also counts changes
bool floppy_is_protected(const Drive *drive);
void floppy_seek(Drive *drive, unsigned track);

// Moves raw words between chip RAM and the track, in a way that is a sum of these.
enum { RAW_READ = 0, RAW_WRITE = 1, RAW_FROM_INDEX = 0x10, RAW_FROM_SYNC = 0x20 }; // as IOTDF_
bool floppy_transfer(Drive *drive, unsigned track, unsigned way, uint16_t *raw, uint16_t words);

// ---- sectors.c: the AmigaDOS track format

typedef uint8_t *SectorMap[TRACK_SECTORS];

// Decodes in place. Sectors that are missing or damaged stay NULL in the map.
void sectors_decode(uint16_t *raw, unsigned track, SectorMap sectors);
void sectors_take_label(const uint8_t *sector, uint8_t *label); // of one that is in a map

typedef struct {
    uint8_t bytes[TRACK_BYTES], labels[TRACK_SECTORS][LABEL_BYTES];
} Track;
uint16_t sectors_encode(uint16_t *raw, unsigned number, const Track *track); // gives the words

// ---- trackdisk.c

// clang-format off
enum {
    TD_MOTOR = 9, TD_SEEK, TD_FORMAT, TD_REMOVE, TD_CHANGENUM, TD_CHANGESTATE, TD_PROTSTATUS,
    TD_RAWREAD, TD_RAWWRITE, TD_GETDRIVETYPE, TD_GETNUMTRACKS, TD_ADDCHANGEINT, TD_REMCHANGEINT,
};
enum {
    TDERR_NO_SECTOR_HEADER = 21, TDERR_WRITE_PROTECTED = 28, TDERR_DISK_CHANGED, TDERR_SEEK,
    TDERR_NO_MEMORY, TDERR_BAD_UNIT,
};
// clang-format on

// The ETD_ commands have this bit, and a longer request.
enum { ETD_FLAG = 0x8000 };
typedef struct {
    IOStdReq request;
    uint32_t most_changes;
    uint8_t *labels; // or NULL
} IOExtTD;

// For the file system: any range of bytes. The motor stops by itself a little later.
int trackdisk_read(unsigned drive, uint32_t offset, void *bytes, uint32_t count);
uint32_t trackdisk_changes(unsigned drive); // differs once the disk has been changed or written
void trackdisk_rest(void);                  // stops the motors now
void trackdisk_vertical_blank(struct Trackdisk *device);

// ---- timer.c

typedef struct {
    uint32_t seconds, microseconds;
} TimeVal;

TimeVal timer_now(void);
void timer_sleep(uint32_t ticks); // until that many vertical blanks have begun
void timer_vertical_blank(System *state);

// ---- cia.c

// Gives NULL, or the interrupt that already has the bit.
Interrupt *AddICRVector(void *resource, uint16_t bit, Interrupt *interrupt);
uint32_t SetICR(void *resource, uint8_t mask); // gives the bits that were active

// ---- input.c

enum { IECLASS_RAWKEY = 1, IECLASS_RAWMOUSE, IECLASS_TIMER = 6 };
enum { IECODE_LBUTTON = 0x68, IECODE_RBUTTON, IECODE_UP = 0x80, IECODE_NOBUTTON = 0xFF };

typedef struct InputEvent {
    struct InputEvent *next;
    uint8_t class, subclass;
    uint16_t code, qualifier;
    int16_t x, y;
    TimeVal time;
} InputEvent;

enum { POTGO_PULL_UP = 0xFF00 }; // all four lines high, so that buttons can be read

void keyboard_init(void);
int input_add_handler(struct Input *input, Interrupt *handler);
void input_vertical_blank(struct Input *input);

#endif
