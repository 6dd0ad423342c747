#include "core/base/register_table.h"
#include "core/machine/state/stream.h"

enum { LAST_LOAD_X = DENISE_LINE_PIXELS - 32, LAST_PAL_LINE = 312 };

// Every position at which a span can begin or end is even.
static void stream_x(Stream *stream, int16_t *x, int most)
{
    RANGED(*x, 0, most);
    stream_require(stream, *x % 2 == 0 || *x == DENISE_NOWHERE);
}

static void stream_shifters(Stream *stream, Shifters *shifters)
{
    ARRAY(shifters->bpldat);
    ARRAY(shifters->latched);
    FIELD(shifters->bplcon0);
    FIELD(shifters->bplcon1);
    for (int group = 0; group < 2; group++)
        RANGED(shifters->load_hpos[group], 0, DENISE_NOWHERE);
    stream_x(stream, &shifters->first_latch_x, DENISE_NOWHERE);
    RANGED(shifters->load_count, 0, DENISE_MAX_LOADS - 1);
    for (PlaneLoad *load = shifters->loads; load < shifters->loads + shifters->load_count; load++) {
        ARRAY(load->words);
        stream_x(stream, &load->x, LAST_LOAD_X);
        RANGED(load->planes, 0, (1 << PLANE_COUNT) - 1);
        FLAG(load->hires);
    }
}

static void stream_sprites(Stream *stream, Sprites *sprites)
{
    for (Sprite *sprite = sprites->sprite; sprite < sprites->sprite + SPRITE_COUNT; sprite++) {
        FIELD(sprite->pos);
        FIELD(sprite->ctl);
        FIELD(sprite->data);
        FIELD(sprite->datb);
        FIELD(sprite->x);
        FLAG(sprite->armed);
    }
    FIELD(sprites->used_blocks);
    ARRAY(sprites->pixels);
}

static void stream_changes(Stream *stream, Denise *denise)
{
    RANGED(denise->change_count, 0, DENISE_MAX_CHANGES);
    RANGED(denise->changes_done, 0, denise->change_count);
    for (unsigned i = denise->changes_done; i < denise->change_count; i++) {
        DeniseChange *change = &denise->changes[i];
        stream_x(stream, &change->x, DENISE_LINE_PIXELS);
        RANGED(change->reg, 0, COLOR31);
        FIELD(change->value);
        uint8_t flags = register_info(change->reg)->flags;
        bool is_sprites = change->reg >= SPR0CTL;
        bool is_control =
            flags & REGISTER_IN_DENISE && !(flags & REGISTER_IN_SHIFTERS) && change->reg < SPR0POS;
        stream_require(stream, change->reg % 2 == 0 &&
                                   (is_sprites || is_control || change->reg == BPLCON0));
    }
}

// Her line has room for the present, and a strobe that she still awaits is yet to come.
static bool is_in_step(const Denise *denise, const Agnus *agnus)
{
    bool awaits_strobe = agnus->early_slots >> DENISE_FIRST_HPOS & 1;
    return agnus->clock <= denise_line_limit(denise) &&
           (!awaits_strobe || (denise->origin <= agnus->beam.line_start &&
                               agnus_hpos(agnus, agnus->clock) <= DENISE_FIRST_HPOS));
}

void stream_denise(Stream *stream, Denise *denise, const Agnus *agnus)
{
    RANGED(denise->origin, 0, stream->now);
    stream_require(stream, is_in_step(denise, agnus));
    RANGED(denise->vpos, 0, LAST_PAL_LINE);
    stream_x(stream, &denise->x, DENISE_LINE_PIXELS);
    ARRAY(denise->color);
    FIELD(denise->bplcon0);
    FIELD(denise->bplcon2);
    FIELD(denise->diwstrt);
    FIELD(denise->diwstop);
    FIELD(denise->clxcon);
    FIELD(denise->clxdat);
    FIELD(denise->attached);
    FLAG(denise->window_open);
    stream_changes(stream, denise);
    stream_shifters(stream, &denise->shifters);
    stream_sprites(stream, &denise->sprites);
}
