#include <string.h>

#include "core/base/registers.h"
#include "core/paula/paula.h"

enum { DSKLEN_LENGTH = 0x3FFF, DSKLEN_WRITE = 0x4000, DSKLEN_DMAEN = 0x8000 };
enum {
    DSKBYTR_WORDEQUAL = 0x1000,
    DSKBYTR_DISKWRITE = 0x2000,
    DSKBYTR_DMAON = 0x4000,
    DSKBYTR_DSKBYT = 0x8000
};
enum {
    FIFO_BYTES = 6,
    SHIFTER_BYTES = 4,
    BATCH_BYTES = 128, // read from the drive at a time
    BIT_CLOCKS = DRIVE_BYTE_CLOCKS / 8,
    FIRST_SLOT = 0x07,
    SLOT_COUNT = 3,
};

static Clock byte_clocks(const Paula *paula)
{
    return paula->links.drive ? paula->links.drive->traits.byte_clocks : DRIVE_BYTE_CLOCKS;
}

static bool dma_is_enabled(const Paula *paula)
{
    return paula->dmacon & DMACON_DMAEN && paula->dmacon & DMACON_DSKEN;
}

static void read_coming_bytes(const Paula *paula, uint8_t *bytes, size_t count)
{
    if (paula->links.drive)
        drive_read(paula->links.drive, paula->disk.next_byte_at, bytes, count);
    else
        memset(bytes, 0, count);
}

// ---- The FIFO

static void push_word(DiskController *disk, uint16_t word)
{
    disk->fifo = disk->fifo << 16 | word;
    disk->fifo_bytes = MIN(disk->fifo_bytes + 2, FIFO_BYTES);
}

static uint64_t pop_bytes(DiskController *disk, unsigned count)
{
    disk->fifo_bytes -= count;
    return disk->fifo >> 8 * disk->fifo_bytes;
}

// ---- Reading

// Takes the lowest `count` bits of `bits`, 8 at most.
static void shift_in(DiskController *disk, unsigned bits, unsigned count)
{
    disk->shifter = disk->shifter << count | (bits & ((1U << count) - 1));
    disk->word_bits += count;
    if (disk->word_bits < 16)
        return;
    disk->word_bits -= 16;
    if (disk->dma == DISK_DMA_READING)
        push_word(disk, (uint16_t)(disk->shifter >> disk->word_bits));
}

// The word that starts a transfer is not stored, and later ones realign it
// (wordsync_starts_after_the_first_sync, a_later_sync_realigns).
static void notice_sync(Paula *paula)
{
    DiskController *disk = &paula->disk;
    disk->synced_at = disk->next_byte_at;
    paula_request_interrupt(paula, INT_DSKSYN, disk->synced_at);
    if (disk->dma == DISK_DMA_AWAITING_SYNC)
        disk->dma = DISK_DMA_READING;
    if (paula->adkcon & ADKCON_WORDSYNC)
        disk->word_bits = 0;
}

static void read_byte_watching_for_sync(Paula *paula)
{
    DiskController *disk = &paula->disk;
    uint8_t byte;
    read_coming_bytes(paula, &byte, 1);
    for (int bit = 7; bit >= 0; bit--) {
        shift_in(disk, byte >> bit, 1);
        if ((uint16_t)disk->shifter == disk->dsksync)
            notice_sync(paula);
    }
    disk->next_byte_at += byte_clocks(paula);
    disk_controller_look_ahead(paula);
}

// None of the bytes up to `until` completes a sync word.
static void read_plain_bytes(Paula *paula, Clock until)
{
    DiskController *disk = &paula->disk;
    uint64_t count = (uint64_t)(until - disk->next_byte_at) / byte_clocks(paula) + 1;
    if (disk->dma != DISK_DMA_READING && count > SHIFTER_BYTES + 1) {
        uint64_t unseen_words = (count - SHIFTER_BYTES) / 2;
        disk->next_byte_at += (Clock)unseen_words * 2 * byte_clocks(paula);
        count -= unseen_words * 2;
    }
    uint8_t bytes[BATCH_BYTES];
    count = MIN(count, BATCH_BYTES);
    read_coming_bytes(paula, bytes, count);
    DiskController local = *disk; // stays in registers
    for (size_t i = 0; i < count; i++)
        shift_in(&local, bytes[i], 8);
    local.next_byte_at += (Clock)count * byte_clocks(paula);
    *disk = local;
}

// Whether the word ends at one of the last eight bits. Wherever it does, it spans the whole byte
// before them, so `middles`, the eight bytes that this could be, rules out most cases at once.
static bool ends_with(uint32_t shifter, uint16_t word, uint64_t middles)
{
    const uint64_t ones = 0x0101010101010101;
    uint64_t differences = middles ^ (uint8_t)(shifter >> 8) * ones;
    if (!((differences - ones) & ~differences & ones << 7))
        return false;
    for (unsigned shift = 0; shift < 8; shift++)
        if ((uint16_t)(shifter >> shift) == word)
            return true;
    return false;
}

static size_t bytes_before_sync(const Paula *paula)
{
    uint16_t sync = paula->disk.dsksync;
    uint64_t middles = 0;
    for (unsigned shift = 1; shift <= 8; shift++)
        middles = middles << 8 | (uint8_t)(sync >> shift);

    uint8_t bytes[BATCH_BYTES];
    read_coming_bytes(paula, bytes, BATCH_BYTES);
    uint32_t shifter = paula->disk.shifter;
    for (size_t i = 0; i < BATCH_BYTES; i++) {
        shifter = shifter << 8 | bytes[i];
        if (ends_with(shifter, sync, middles))
            return i;
    }
    return BATCH_BYTES;
}

void disk_controller_look_ahead(Paula *paula)
{
    DiskController *disk = &paula->disk;
    // With no drive the shifter stays at zero, so a DSKSYNC of zero does not match anew.
    bool silent =
        !paula->links.drive && !(uint16_t)disk->shifter && disk->dma != DISK_DMA_AWAITING_SYNC;
    if (silent || disk->dma == DISK_DMA_WRITING)
        disk->deadline = CLOCK_NEVER;
    else
        disk->deadline = disk->next_byte_at + (Clock)bytes_before_sync(paula) * byte_clocks(paula);
}

// ---- Writing

static void write_byte(Paula *paula, Clock at)
{
    uint8_t byte = (uint8_t)pop_bytes(&paula->disk, 1);
    if (paula->links.drive)
        drive_write(paula->links.drive, at, byte);
}

static void run_writing(Paula *paula, Clock now)
{
    DiskController *disk = &paula->disk;
    for (; disk->next_byte_at <= now; disk->next_byte_at += byte_clocks(paula))
        if (disk->fifo_bytes)
            write_byte(paula, disk->next_byte_at);
}

// The tail goes to the disk at once, ahead of the head, so that it survives whatever the
// interrupt handler does to the drive.
static void flush(Paula *paula)
{
    for (Clock at = paula->disk.next_byte_at; paula->disk.fifo_bytes; at += byte_clocks(paula))
        write_byte(paula, at);
}

// ---- The outside

void disk_controller_restart(Paula *paula, Clock now)
{
    DiskController *disk = &paula->disk;
    disk->next_byte_at = now + byte_clocks(paula);
    disk->synced_at = -CLOCK_NEVER;
    disk->shifter = 0;
    disk->word_bits = 0;
    disk->byte_ready = false;
    disk_controller_look_ahead(paula);
}

void disk_controller_run(Paula *paula, Clock now)
{
    DiskController *disk = &paula->disk;
    if (disk->dma == DISK_DMA_WRITING)
        run_writing(paula, now);
    while (disk->next_byte_at <= now) {
        if (disk->next_byte_at == disk->deadline)
            read_byte_watching_for_sync(paula);
        else
            read_plain_bytes(paula, MIN(now, disk->deadline - 1));
        disk->byte_ready = true;
    }
}

static void set_dma(Paula *paula, DiskDma dma)
{
    paula->disk.dma = dma;
    paula->disk.fifo_bytes = 0;
    disk_controller_look_ahead(paula);
}

void disk_controller_write_dsklen(Paula *paula, uint16_t value, Clock now)
{
    DiskController *disk = &paula->disk;
    uint16_t written_twice = disk->dsklen & value;
    disk->dsklen = value;
    if (!(written_twice & DSKLEN_DMAEN)) {
        set_dma(paula, DISK_DMA_OFF);
    } else if (!(value & DSKLEN_LENGTH)) {
        set_dma(paula, DISK_DMA_OFF);
        paula_request_interrupt(paula, INT_DSKBLK, now);
    } else if (written_twice & DSKLEN_WRITE) {
        set_dma(paula, DISK_DMA_WRITING);
    } else {
        disk->word_bits %= 8;
        set_dma(paula, paula->adkcon & ADKCON_WORDSYNC ? DISK_DMA_AWAITING_SYNC : DISK_DMA_READING);
    }
}

uint16_t disk_controller_read_dskbytr(Paula *paula, Clock now)
{
    DiskController *disk = &paula->disk;
    uint16_t value = (uint8_t)(disk->shifter >> disk->word_bits % 8);
    value |= disk->byte_ready ? DSKBYTR_DSKBYT : 0;
    value |= disk->dma != DISK_DMA_OFF && dma_is_enabled(paula) ? DSKBYTR_DMAON : 0;
    value |= disk->dsklen & DSKLEN_WRITE ? DSKBYTR_DISKWRITE : 0;
    value |= now - disk->synced_at <= BIT_CLOCKS ? DSKBYTR_WORDEQUAL : 0;
    disk->byte_ready = false;
    return value;
}

// The words that the FIFO can give or take at `at`, which is less than a byte away.
static unsigned words_ready(const DiskController *disk, Clock at)
{
    bool byte_passes = disk->next_byte_at <= at;
    if (disk->dma == DISK_DMA_WRITING)
        return (FIFO_BYTES - disk->fifo_bytes + byte_passes) / 2;
    return disk->fifo_bytes / 2 + (byte_passes && disk->word_bits >= 8);
}

unsigned disk_controller_slots_wanted(const Paula *paula, Clock line_start)
{
    const DiskController *disk = &paula->disk;
    if (disk->dma < DISK_DMA_READING || !dma_is_enabled(paula))
        return 0;
    unsigned slots = 0, words = 0;
    for (unsigned slot = 0; slot < SLOT_COUNT && words < (disk->dsklen & DSKLEN_LENGTH); slot++) {
        if (words < words_ready(disk, line_start + FIRST_SLOT + 2 * slot)) {
            slots |= PAULA_WANTS_DISK0 << slot;
            words++;
        }
    }
    return disk->dma == DISK_DMA_WRITING ? slots | PAULA_WRITES_DISK : slots;
}

static void count_word(Paula *paula, Clock now)
{
    DiskController *disk = &paula->disk;
    if (--disk->dsklen & DSKLEN_LENGTH)
        return;
    if (disk->dma == DISK_DMA_WRITING)
        flush(paula);
    disk->dsklen = 0;
    set_dma(paula, DISK_DMA_OFF);
    paula_request_interrupt(paula, INT_DSKBLK, now);
}

bool disk_controller_take_word(Paula *paula, uint16_t *word, Clock now)
{
    if (paula->disk.dma != DISK_DMA_READING || !paula->disk.fifo_bytes)
        return false;
    *word = (uint16_t)pop_bytes(&paula->disk, 2);
    count_word(paula, now);
    return true;
}

void disk_controller_give_word(Paula *paula, uint16_t word, Clock now)
{
    if (paula->disk.dma != DISK_DMA_WRITING)
        return;
    push_word(&paula->disk, word);
    count_word(paula, now);
}
