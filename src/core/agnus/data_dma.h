// Disk and audio DMA. Paula asks once a line; Agnus holds the pointers and moves the words.
#ifndef OCS_AGNUS_DATA_DMA_H
#define OCS_AGNUS_DATA_DMA_H

#include "core/agnus/slots.h"

typedef struct {
    uint32_t disk_pointer;
    uint32_t audio_location[4], audio_pointer[4];
    uint16_t requests; // this line's, from paula_begin_line()
} DataDma;

void data_dma_begin_line(Agnus *agnus);
void data_dma_run_slot(Agnus *agnus, int hpos, Clock now);
void data_dma_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now);

#endif
