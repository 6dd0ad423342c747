#include "core/base/register_table.h"
#include "core/machine/state/stream.h"

static void stream_beam(Stream *stream, Beam *beam)
{
    if (stream->version >= 2) {
        FIELD(beam->beamcon0);
        FLAG(beam->sixty_hertz);
        RANGED(beam->vcount, 0, beam->vcount_mask);
        RANGED(beam->added_clocks, -2 * MOST_ADDED_CLOCKS, MOST_ADDED_CLOCKS);
    }
    FLAG(beam->long_frame);
    FLAG(beam->long_line);
    FLAG(beam->interlace);
    RANGED(beam->line_start, stream->now - beam_line_length(beam), stream->now);
    RANGED(beam->vpos, 0, beam_long_frame_last_line(beam));
    RANGED(beam->frozen_vcount, -1, beam->vcount_mask);
    if (stream->version < 2)
        beam->vcount = beam->vpos;
}

static void stream_blitter(Stream *stream, Blitter *blitter)
{
    DEADLINE(blitter->end_due, 0);
    ARRAY(blitter->pointer);
    ARRAY(blitter->modulo);
    FIELD(blitter->bltcon0);
    FIELD(blitter->bltcon1);
    FIELD(blitter->first_word_mask);
    FIELD(blitter->last_word_mask);
    FIELD(blitter->width);
    FIELD(blitter->height);
    FIELD(blitter->column);
    FIELD(blitter->row);
    FIELD(blitter->a);
    FIELD(blitter->b);
    FIELD(blitter->c);
    FIELD(blitter->d);
    FIELD(blitter->previous_a);
    FIELD(blitter->previous_b);
    FIELD(blitter->shifted_b);
    FIELD(blitter->nonzero);
    FLAG(blitter->running);
    FLAG(blitter->busy);
    FLAG(blitter->line_mode);
    FLAG(blitter->d_waiting);
    FLAG(blitter->d_ends_row);
    FLAG(blitter->fill_carry);
    FLAG(blitter->row_has_dot);
    RANGED(blitter->next_cycle, 0, LAST_D_CYCLE + !blitter->running);
    if (stream->version >= 2) {
        MOMENT(blitter->bzero_falls_at);
        FLAG(blitter->frozen);
    }
}

static void stream_copper(Stream *stream, Copper *copper)
{
    DEADLINE(copper->due, 0);
    ARRAY(copper->location);
    FIELD(copper->pc);
    FIELD(copper->instruction_pc);
    FIELD(copper->ir1);
    FIELD(copper->ir2);
    RANGED(copper->state, COPPER_HALTED, COPPER_RESTART);
    FLAG(copper->list);
    FLAG(copper->skip);
    FLAG(copper->danger);
    FLAG(copper->ran_this_frame);
}

static void stream_bitplanes(Stream *stream, Bitplanes *planes, const Beam *beam)
{
    ARRAY(planes->pointer);
    ARRAY(planes->modulo);
    FIELD(planes->bplcon0);
    FIELD(planes->ddfstrt);
    FIELD(planes->ddfstop);
    FIELD(planes->diwstrt);
    FIELD(planes->diwstop);
    FLAG(planes->dma_on);
    FLAG(planes->in_window);
    FIELD(planes->first_running_hpos);
    if (stream->version >= 2) {
        FIELD(planes->diwhigh);
        FLAG(planes->uses_diwhigh);
    }

    FetchInputs *planned = &planes->planned;
    RANGED(planned->from_hpos, 0, MIN(stream->now - beam->line_start, SHORT_LINE));
    FIELD(planned->sequencer);
    FIELD(planned->ddfstrt);
    FIELD(planned->ddfstop);
    RANGED(planned->mode, 0, 15);
    FLAG(planned->enabled);
    planned->long_line = beam->long_line;
}

static void stream_channels(Stream *stream, SpriteDma *sprites, DataDma *data)
{
    ARRAY(sprites->pointer);
    ARRAY(sprites->vstart);
    ARRAY(sprites->vstop);
    FIELD(sprites->showing);
    FIELD(data->disk_pointer);
    ARRAY(data->audio_location);
    ARRAY(data->audio_pointer);
    FIELD(data->requests);
}

static void stream_writes(Stream *stream, WriteQueue *queue)
{
    RANGED(queue->count, 0, COUNT_OF(queue->writes));
    for (DelayedWrite *write = queue->writes; write < queue->writes + queue->count; write++) {
        DEADLINE(write->due, 0);
        FIELD(write->reg);
        FIELD(write->value);
        bool is_signal = write->reg == SIGNAL_BITPLANE_DMA || write->reg == SIGNAL_VERTICAL_WINDOW;
        bool is_register = write->reg <= NO_OP && write->reg % 2 == 0;
        stream_require(stream,
                       is_signal || (is_register && register_info(write->reg)->agnus_delay));
    }
}

void stream_agnus(Stream *stream, Agnus *agnus)
{
    stream_beam(stream, &agnus->beam);
    FIELD(agnus->dmacon);
    if (stream->mode != STREAM_HASH) { // they mean something for one slot, and are stale after it
        FIELD(agnus->bus_address);
        FIELD(agnus->bus_data);
    }
    RANGED(agnus->early_slots, 0, (1LL << (FIRST_SPRITE_SLOT + 4 * SPRITE_COUNT)) - 1);
    for (int hpos = 0; hpos < LONG_LINE; hpos++)
        RANGED(agnus->owner[hpos], OWNER_NONE, OWNER_BLITTER_IDLE);
    stream_blitter(stream, &agnus->blitter);
    stream_copper(stream, &agnus->copper);
    stream_bitplanes(stream, &agnus->bitplanes, &agnus->beam);
    stream_channels(stream, &agnus->sprites, &agnus->data);
    stream_writes(stream, &agnus->writes);
}
