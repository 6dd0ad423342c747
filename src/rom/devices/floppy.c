// The drives: selecting, the motor, stepping and raw transfers.
#include "rom/devices/devices.h"

// CIA-B's port B and CIA-A's port A. All but the direction are active low.
enum { DSKSTEP = 1, DSKDIREC = 2, DSKSIDE = 4, DSKSEL0 = 8, DSKSELECTS = 0x78, DSKMOTOR = 0x80 };
enum { DSKCHANGE = 4, DSKPROT = 8, DSKTRACK0 = 0x10, DSKRDY = 0x20 };

enum {
    ADKCON_DISK = 0x7F00,
    ADKCON_MFMPREC = 0x1000,
    ADKCON_WORDSYNC = 0x400,
    ADKCON_FAST = 0x100
};
enum { DSKLEN_DMAEN = 0x8000, DSKLEN_WRITE = 0x4000, SYNC_WORD = 0x4489, LAST_CYLINDER = 83 };

// In milliseconds.
enum { STEP_TIME = 3, SETTLE_TIME = 15, SPIN_UP_LIMIT = 500, TRANSFER_LIMIT = 700, TICK_TIME = 20 };
enum { INDEX_POLLS = 10000 }; // several turns of the disk

static bool asserted(uint8_t line)
{
    return !(CIA(CIAA, PRA) & line);
}

static void set_lines(uint8_t lines, bool high)
{
    CIA(CIAB, PRB) = high ? CIA(CIAB, PRB) | lines : CIA(CIAB, PRB) & ~lines;
}

static void deselect(void)
{
    set_lines(DSKSELECTS | DSKSTEP, true);
}

// A drive latches the motor line as it is selected.
static void select(const Drive *drive)
{
    deselect();
    set_lines(DSKMOTOR, !drive->motor_on);
    set_lines(DSKSEL0 << drive->number, false);
}

void floppy_init(void)
{
    CIA(CIAB, PRB) = 0xFF;
    CIA(CIAB, DDRB) = 0xFF;
    set_lines(DSKSELECTS, false);
    deselect();
    CUSTOM(DSKLEN) = DSKLEN_WRITE;
    CUSTOM(ADKCON) = (uint16_t)~SET_BITS;
    CUSTOM(ADKCON) = SET_BITS | ADKCON_MFMPREC | ADKCON_FAST;
}

// With its motor off, an external drive tells its type on the ready line: all ones for 3.5 inches.
bool floppy_is_fitted(unsigned number)
{
    if (number == 0 || number >= DRIVE_COUNT)
        return number == 0;
    select(&(Drive){.number = number, .motor_on = true});
    select(&(Drive){.number = number});
    bool fitted = true;
    for (int bit = 0; bit < 32; bit++) {
        select(&(Drive){.number = number});
        fitted &= asserted(DSKRDY);
    }
    deselect();
    return fitted;
}

// Gives the milliseconds that it took.
static int pause(const Drive *drive)
{
    if (drive->patient)
        timer_sleep(1);
    else
        wait_lines(LINES_PER_MILLISECOND);
    return drive->patient ? TICK_TIME : 1;
}

static void step(bool outwards)
{
    set_lines(DSKDIREC, outwards);
    set_lines(DSKSTEP, false);
    set_lines(DSKSTEP, true);
    wait_lines(STEP_TIME * LINES_PER_MILLISECOND);
}

void floppy_set_motor(Drive *drive, bool on)
{
    drive->motor_on = on;
    select(drive);
    deselect();
}

// The change line is set when a disk leaves, and stays until a step with a disk in the drive.
bool floppy_has_disk(Drive *drive)
{
    select(drive);
    if (asserted(DSKCHANGE)) {
        drive->changes += drive->has_disk;
        drive->has_disk = false;
        bool outwards = !asserted(DSKTRACK0);
        step(outwards);
        step(!outwards);
    }
    if (!asserted(DSKCHANGE)) {
        drive->changes += !drive->has_disk;
        drive->has_disk = true;
    }
    deselect();
    return drive->has_disk;
}

bool floppy_is_protected(const Drive *drive)
{
    select(drive);
    bool protected = asserted(DSKPROT);
    deselect();
    return protected;
}

static void move_head(Drive *drive, int cylinder)
{
    if (drive->cylinder < 0) {
        for (int steps = 0; steps <= LAST_CYLINDER && !asserted(DSKTRACK0); steps++)
            step(true);
        drive->cylinder = 0;
    }
    if (drive->cylinder == cylinder)
        return;
    bool outwards = cylinder < drive->cylinder;
    for (; drive->cylinder != cylinder; drive->cylinder += outwards ? -1 : 1)
        step(outwards);
    for (int time = STEP_TIME; time < SETTLE_TIME;)
        time += pause(drive);
}

static void select_track(Drive *drive, unsigned track)
{
    select(drive);
    set_lines(DSKSIDE, !(track & 1));
    move_head(drive, track / 2);
}

void floppy_seek(Drive *drive, unsigned track)
{
    select_track(drive, track);
    deselect();
}

// The pulse sets a bit in CIA-B's ICR, which the resource keeps for whoever reads that next.
static void wait_for_index(void)
{
    void *cia = module_base(&ciab_module);
    SetICR(cia, ICR_FLG);
    for (int polls = 0; polls < INDEX_POLLS && !(SetICR(cia, ICR_FLG) & ICR_FLG); polls++)
        continue;
}

static void start_dma(unsigned way, const uint16_t *raw, uint16_t words)
{
    CUSTOM(DSKLEN) = DSKLEN_WRITE;
    CUSTOM(ADKCON) = ADKCON_DISK;
    CUSTOM(ADKCON) =
        SET_BITS | ADKCON_MFMPREC | ADKCON_FAST | (way & RAW_FROM_SYNC ? ADKCON_WORDSYNC : 0);
    CUSTOM(DSKSYNC) = SYNC_WORD;
    CUSTOM_POINTER(DSKPTH) = raw;
    CUSTOM(DMACON) = SET_BITS | DMACON_DMAEN | DMACON_DSKEN;
    CUSTOM(INTREQ) = INT_DSKBLK;
    uint16_t length = DSKLEN_DMAEN | (way & RAW_WRITE ? DSKLEN_WRITE : 0) | words;
    if (way & RAW_FROM_INDEX)
        wait_for_index();
    CUSTOM(DSKLEN) = length;
    CUSTOM(DSKLEN) = length;
}

bool floppy_transfer(Drive *drive, unsigned track, unsigned way, uint16_t *raw, uint16_t words)
{
    drive->motor_on = true;
    drive->writes += way & RAW_WRITE;
    select_track(drive, track);
    for (int time = 0; time < SPIN_UP_LIMIT && !asserted(DSKRDY);)
        time += pause(drive);

    uint16_t was_enabled = CUSTOM(INTENAR) & INT_DSKBLK;
    CUSTOM(INTENA) = INT_DSKBLK;
    start_dma(way, raw, words);
    for (int time = 0; time < TRANSFER_LIMIT && !(CUSTOM(INTREQR) & INT_DSKBLK);)
        time += pause(drive);
    bool done = CUSTOM(INTREQR) & INT_DSKBLK;

    CUSTOM(DSKLEN) = DSKLEN_WRITE;
    CUSTOM(ADKCON) = ADKCON_WORDSYNC;
    CUSTOM(INTREQ) = INT_DSKBLK | INT_DSKSYN;
    CUSTOM(INTENA) = SET_BITS | was_enabled;
    deselect();
    __asm__ volatile("" ::: "memory"); // DMA has changed it
    return done;
}
