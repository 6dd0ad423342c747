// Paula: interrupts, audio, the disk controller, the serial port and the potentiometer pins.
//
// `now` is the clock of the bus slot in which an access happens, and never goes back. Paula
// applies her own write delays. She works out her state when asked; the owner only has to call
// paula_run by `deadline`, which every call keeps current. How often it is called changes nothing.
//
// Agnus keeps the DMA pointers. At the start of each line she asks paula_begin_line which slots
// are wanted, and serves those whatever DMACON says by then.
#ifndef OCS_PAULA_PAULA_H
#define OCS_PAULA_PAULA_H

#include "core/base/base.h"
#include "core/devices/drive.h"
#include "core/paula/audio.h"
#include "core/paula/disk_controller.h"
#include "core/paula/interrupts.h"
#include "core/paula/mixer.h"
#include "core/paula/pots.h"
#include "core/paula/uart.h"

enum { ADKCON_USE0V1 = 0x0001, ADKCON_USE0P1 = 0x0010, ADKCON_WORDSYNC = 0x0400 };

// What paula_begin_line returns.
enum {
    PAULA_WANTS_AUDIO0 = 0x001, // channel n is n bits higher
    PAULA_WANTS_DISK0 = 0x100,  // slot $07; the next two bits are $09 and $0B
    PAULA_WRITES_DISK = 0x800,  // the disk slots go from memory to the disk
};

typedef void SerialOutput(void *context, uint8_t byte);

// What Paula is wired to. Any of them may be NULL. A reset leaves them alone.
typedef struct {
    Drive *drive; // the one that is selected and turning
    Mixer *mixer;
    SerialOutput *serial_output;
    void *serial_context;
} PaulaLinks;

typedef struct Paula {
    Clock deadline;
    uint8_t level_changed; // set when the functions on levels have news; the owner clears it
    uint16_t dmacon, adkcon;
    Audio audio;
    DiskController disk;
    Uart uart;
    Pots pots;
    Interrupts interrupts;

    PaulaLinks links;
} Paula;

void paula_reset(Paula *paula, Clock now);
void paula_run(Paula *paula, Clock now);

// Any of Paula's registers. DMACON is passed as written, at the clock at which it takes effect.
void paula_write(Paula *paula, unsigned reg, uint16_t value, Clock now);
uint16_t paula_read(Paula *paula, unsigned reg, Clock now);

// ---- Interrupts

// Sets bits in INTREQ at `at`, which is now or a little ahead.
void paula_request_interrupt(Paula *paula, uint16_t bits, Clock at);

// A CIA's line, INT_PORTS or INT_EXTER. While it is active, its bit cannot be cleared.
void paula_set_interrupt_line(Paula *paula, uint16_t bit, bool active, Clock at);

// The level on the CPU's pins at a moment in the recent past, or before `deadline`.
static inline unsigned paula_interrupt_level(const Paula *paula, Clock at)
{
    return interrupts_state_at(&paula->interrupts, at - INTERRUPT_PIN_DELAY)->level;
}

// At least the highest level that is on the pins or on its way there. After the level has fallen,
// this follows at the next line or interrupt register write, and sets `level_changed` again.
static inline unsigned paula_coming_interrupt_level(const Paula *paula)
{
    return paula->interrupts.coming_level;
}

// The first change on the pins later than `after` that is already on its way, or CLOCK_NEVER.
static inline Clock paula_next_level_change(const Paula *paula, Clock after)
{
    return interrupts_next_pin_change(&paula->interrupts, after);
}

// ---- DMA

unsigned paula_begin_line(Paula *paula, Clock now);

// Returns true if Agnus must reload the channel's pointer from AUDxLC now, after this fetch. It
// cannot wait for the next one, since the interrupt handler may have changed AUDxLC by then.
bool paula_audio_deliver(Paula *paula, unsigned channel, uint16_t word, Clock now);

// From the disk to memory. Returns false if the transfer was stopped since the line began.
bool paula_disk_take_word(Paula *paula, uint16_t *word, Clock now);
void paula_disk_give_word(Paula *paula, uint16_t word, Clock now);

// ---- Wiring

// Run Paula up to the present, change the drives, then call this, even if `drive` is the same.
void paula_connect_drive(Paula *paula, Drive *drive);

// Tells the mixer, if there is one, what the channels put out at present.
void paula_connect_mixer(Paula *paula, Mixer *mixer);

#endif
