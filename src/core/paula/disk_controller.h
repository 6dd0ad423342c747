// Paula's disk controller: the shift register, the sync detector and the three-word DMA FIFO.
//
// Bytes pass at the drive's own pace. The controller looks ahead on the track for the next
// sync word, which is its only deadline, and catches up with the other bytes when it is asked.
#ifndef OCS_PAULA_DISK_CONTROLLER_H
#define OCS_PAULA_DISK_CONTROLLER_H

#include "core/base/base.h"

typedef enum { DISK_DMA_OFF, DISK_DMA_AWAITING_SYNC, DISK_DMA_READING, DISK_DMA_WRITING } DiskDma;

typedef struct {
    Clock next_byte_at;
    Clock deadline; // no byte before this one completes a sync word
    Clock synced_at;
    uint64_t fifo; // the newest byte is the lowest
    uint32_t shifter;
    uint16_t dsklen, dsksync;
    uint8_t fifo_bytes;
    uint8_t word_bits; // how much of the next word is in the shifter
    uint8_t dma;
    bool byte_ready;
} DiskController;

struct Paula;

// Also serves to put the byte clock in step with `now`.
void disk_controller_restart(struct Paula *paula, Clock now);
void disk_controller_run(struct Paula *paula, Clock now);

// Call after anything that changes what the drive will deliver.
void disk_controller_look_ahead(struct Paula *paula);

// These need the controller to have run up to `now`.
void disk_controller_write_dsklen(struct Paula *paula, uint16_t value, Clock now);
uint16_t disk_controller_read_dskbytr(struct Paula *paula, Clock now);
unsigned disk_controller_slots_wanted(const struct Paula *paula, Clock line_start);
bool disk_controller_take_word(struct Paula *paula, uint16_t *word, Clock now);
void disk_controller_give_word(struct Paula *paula, uint16_t word, Clock now);

#endif
