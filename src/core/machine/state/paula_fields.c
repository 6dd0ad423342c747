#include "core/machine/state/stream.h"

// Paula has been run up to the present, so nothing of hers lags by more than this.
enum { LAG = 1024 };

static void stream_audio(Stream *stream, Audio *audio)
{
    for (AudioChannel *channel = audio->channels; channel < audio->channels + AUDIO_CHANNELS;
         channel++) {
        DEADLINE(channel->period_end, LAG);
        FIELD(channel->audlen);
        FIELD(channel->audper);
        FIELD(channel->audvol);
        FIELD(channel->auddat);
        FIELD(channel->words_left);
        FIELD(channel->buffer);
        RANGED(channel->output, -128 * 64, 127 * 64);
        RANGED(channel->volume, 0, 64);
        RANGED(channel->state, AUDIO_IDLE, AUDIO_LOW_BYTE);
        FLAG(channel->block_ended);
        FLAG(channel->reload);
    }
    DEADLINE(audio->deadline, LAG);
    RANGED(audio->dma_on, 0, 15);
    RANGED(audio->requests, 0, 15);
}

static void stream_disk_controller(Stream *stream, DiskController *disk)
{
    RANGED(disk->next_byte_at, stream->now - LAG, stream->now + LAG);
    DEADLINE(disk->deadline, LAG);
    MOMENT(disk->synced_at);
    FIELD(disk->fifo);
    FIELD(disk->shifter);
    FIELD(disk->dsklen);
    FIELD(disk->dsksync);
    RANGED(disk->fifo_bytes, 0, sizeof disk->fifo);
    RANGED(disk->word_bits, 0, 15);
    RANGED(disk->dma, DISK_DMA_OFF, DISK_DMA_WRITING);
    FLAG(disk->byte_ready);
}

static void stream_interrupts(Stream *stream, Interrupts *interrupts)
{
    for (unsigned i = 0; i < INTERRUPT_HISTORY; i++) {
        InterruptChange *change = &interrupts->changes[i];
        RANGED(change->at, -CLOCK_NEVER, stream->now + LAG);
        FIELD(change->value);
        RANGED(change->cause, CHANGE_INTENA, CHANGE_REQUEST);
        RANGED(change->level, 0, 7);
        FIELD(change->intena);
        FIELD(change->intreq);
        FIELD(change->lines);
    }
    RANGED(interrupts->newest, 0, INTERRUPT_HISTORY - 1);
    RANGED(interrupts->coming_level, 0, 7);
}

void stream_paula(Stream *stream, Paula *paula)
{
    DEADLINE(paula->deadline, LAG);
    FIELD(paula->dmacon);
    FIELD(paula->adkcon);
    stream_audio(stream, &paula->audio);
    stream_disk_controller(stream, &paula->disk);
    stream_interrupts(stream, &paula->interrupts);

    MOMENT(paula->uart.shifter_empty_at);
    DEADLINE(paula->uart.deadline, LAG);
    FIELD(paula->uart.serdat);
    FIELD(paula->uart.serper);

    RANGED(paula->pots.counted_to, 0, stream->now);
    FIELD(paula->pots.potgo);
    FIELD(paula->pots.grounded);
    ARRAY(paula->pots.counters);
}

static void stream_mixer_side(Stream *stream, MixerSide *side)
{
    const int64_t loudest = (int64_t)1 << 40;
    for (size_t i = 0; i < COUNT_OF(side->steps); i++)
        FIELD(side->steps[i]);
    RANGED(side->level, -loudest, loudest);
    RANGED(side->fixed, -loudest, loudest);
    RANGED(side->led[0], -loudest, loudest);
    RANGED(side->led[1], -loudest, loudest);
    RANGED(side->offset, -loudest, loudest);
}

void stream_mixer(Stream *stream, Mixer *mixer)
{
    uint16_t rendered = (uint16_t)mixer->rendered, finished = (uint16_t)mixer->finished;
    FLAG(mixer->on);
    FLAG(mixer->led_filter);
    RANGED(mixer->start, 0, stream->now);
    RANGED(mixer->start_position, 0, UINT32_MAX);
    mixer->rendered = RANGED(rendered, 0, MIXER_CAPACITY);
    mixer->finished = RANGED(finished, 0, MIXER_CAPACITY);
    for (unsigned channel = 0; channel < AUDIO_CHANNELS; channel++)
        RANGED(mixer->levels[channel], -128 * 64, 127 * 64);
    stream_mixer_side(stream, &mixer->sides[0]);
    stream_mixer_side(stream, &mixer->sides[1]);
    ARRAY(mixer->samples);
}
