#include "core/agnus/agnus.h"

enum { FIRST_DISK_SLOT = 0x07, FIRST_AUDIO_SLOT = 0x0D, DISK_SLOTS = 3, AUDIO_SLOTS = 4 };

void data_dma_begin_line(Agnus *agnus)
{
    unsigned requests = paula_begin_line(agnus->wiring.paula, agnus->beam.line_start);
    agnus->data.requests = (uint16_t)requests;
    if (!requests)
        return;
    for (int i = 0; i < DISK_SLOTS; i++)
        if (requests & PAULA_WANTS_DISK0 << i)
            agnus->early_slots |= 1ULL << (FIRST_DISK_SLOT + 2 * i);
    for (int i = 0; i < AUDIO_SLOTS; i++)
        if (requests & PAULA_WANTS_AUDIO0 << i)
            agnus->early_slots |= 1ULL << (FIRST_AUDIO_SLOT + 2 * i);
}

static void run_disk_slot(Agnus *agnus, int hpos, Clock now)
{
    DataDma *data = &agnus->data;
    Paula *paula = agnus->wiring.paula;
    uint16_t word;
    if (data->requests & PAULA_WRITES_DISK)
        paula_disk_give_word(paula, agnus_dma_read(agnus, data->disk_pointer), now);
    else if (paula_disk_take_word(paula, &word, now))
        agnus_dma_write(agnus, data->disk_pointer, word, now);
    else
        return;
    data->disk_pointer += 2;
    agnus->owner[hpos] = OWNER_DISK;
}

static void run_audio_slot(Agnus *agnus, int hpos, Clock now)
{
    DataDma *data = &agnus->data;
    unsigned channel = (unsigned)(hpos - FIRST_AUDIO_SLOT) / 2;
    uint16_t word = agnus_dma_read(agnus, data->audio_pointer[channel]);
    data->audio_pointer[channel] += 2;
    if (paula_audio_deliver(agnus->wiring.paula, channel, word, now))
        data->audio_pointer[channel] = data->audio_location[channel];
    agnus->owner[hpos] = (uint8_t)(OWNER_AUDIO + channel);
}

void data_dma_run_slot(Agnus *agnus, int hpos, Clock now)
{
    if (hpos < FIRST_AUDIO_SLOT)
        run_disk_slot(agnus, hpos, now);
    else
        run_audio_slot(agnus, hpos, now);
    agnus_heed_paula(agnus, now);
}

void data_dma_write(Agnus *agnus, unsigned reg, uint16_t value, Clock now)
{
    if (reg >= AUD0LCH)
        set_pointer_half(&agnus->data.audio_location[(reg - AUD0LCH) / 16], reg, value);
    else if (!agnus_pointer_is_busy(agnus, OWNER_DISK, now))
        set_pointer_half(&agnus->data.disk_pointer, reg, value);
}
