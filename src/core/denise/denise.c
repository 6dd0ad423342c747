// Cuts the line into spans at register changes and at the window's edges.
#include "core/base/register_table.h"
#include "core/denise/stages.h"

#include <string.h>

enum { LINE_FIRST_X = 4 * DENISE_FIRST_HPOS, FREE_RUNNING_LINES = 9 };

void denise_reset(Denise *denise, Clock line_start)
{
    *denise = (Denise){.origin = line_start, .x = LINE_FIRST_X};
    denise->shifters.load_hpos[0] = denise->shifters.load_hpos[1] = DENISE_NOWHERE;
    denise->shifters.first_latch_x = DENISE_NOWHERE;
    denise_rebuild_canvas(denise);
}

void denise_rebuild_canvas(Denise *denise)
{
    denise->canvas = (Canvas){.row = denise->canvas.row, .last_shade = denise->canvas.last_shade};
    painter_init(denise);
}

int denise_x_of(const Denise *denise, unsigned coordinate)
{
    enum { COUNTER_PERIOD = COUNTER_END - COUNTER_FIRST };
    // In the first lines no strobe resets the counter, and it runs through all its nine bits.
    if (denise->vpos < FREE_RUNNING_LINES) {
        unsigned at_first_x = LINE_FIRST_X / 2 + denise->vpos * COUNTER_PERIOD;
        return LINE_FIRST_X + 2 * (int)((coordinate - at_first_x) % 512);
    }
    if (coordinate < COUNTER_FIRST || coordinate >= COUNTER_END)
        return DENISE_NOWHERE;
    return 2 * (int)(coordinate < LINE_FIRST_X / 2 ? coordinate + COUNTER_PERIOD : coordinate);
}

static void set_mode_register(Denise *denise, uint16_t *reg, uint16_t value, uint16_t mode_bits)
{
    bool changes_mode = (*reg ^ value) & mode_bits;
    *reg = value;
    if (changes_mode)
        painter_set_mode(denise);
}

static void apply(Denise *denise, DeniseChange change)
{
    if (LIKELY(change.reg >= COLOR00)) {
        unsigned index = (change.reg - COLOR00) / 2;
        denise->color[index] = change.value & 0xFFF;
        painter_set_color(&denise->canvas, index, change.value);
        return;
    }
    switch (change.reg) {
    case BPLCON0:
        set_mode_register(denise, &denise->bplcon0, change.value, BPLCON0_HOMOD | BPLCON0_DBLPF);
        break;
    case BPLCON2: set_mode_register(denise, &denise->bplcon2, change.value, 0x7F); break;
    case DIWSTRT: denise->diwstrt = change.value; break;
    case DIWSTOP: denise->diwstop = change.value; break;
    case CLXCON: denise->clxcon = change.value; break;
    default: denise->attached ^= 1 << (change.reg - SPR0CTL) / 16; break;
    }
}

static void apply_changes(Denise *denise, int x)
{
    while (denise->changes_done < denise->change_count &&
           denise->changes[denise->changes_done].x <= x)
        apply(denise, denise->changes[denise->changes_done++]);
}

static void apply_all_changes(Denise *denise)
{
    apply_changes(denise, DENISE_NOWHERE);
    denise->change_count = denise->changes_done = 0;
}

static void note_change(Denise *denise, unsigned reg, uint16_t value, int x)
{
    // Only a debugger can write more often than once a slot.
    if (UNLIKELY(denise->change_count == DENISE_MAX_CHANGES))
        apply_all_changes(denise);
    DeniseChange *place = &denise->changes[denise->change_count++];
    for (; place > denise->changes + denise->changes_done && place[-1].x > x; place--)
        *place = place[-1];
    *place = (DeniseChange){(int16_t)x, (uint16_t)reg, value};
}

static bool flips_attach_bit(const Denise *denise, unsigned reg, uint16_t value)
{
    const Sprite *sprite = &denise->sprites.sprite[(reg - SPR0POS) / 8];
    return reg % 16 == (SPR0CTL + 8) % 16 && ((sprite->ctl ^ value) & SPRCTL_ATTACH);
}

void denise_write(Denise *denise, unsigned reg, uint16_t value, Clock now)
{
    const RegisterInfo *info = register_info(reg);
    int x = 4 * (int)(now - denise->origin) + info->denise_delay;
    if (reg >= SPR0POS && reg < COLOR00) {
        if (flips_attach_bit(denise, reg, value))
            note_change(denise, reg, value, x);
        sprites_write(denise, reg, value, x);
        return;
    }
    if (info->flags & REGISTER_IN_SHIFTERS)
        shifters_write(denise, reg, value, now);
    if (reg == BPLCON0 || !(info->flags & REGISTER_IN_SHIFTERS))
        note_change(denise, reg, value, x);
}

static int window_start_x(const Denise *denise)
{
    return denise_x_of(denise, denise->diwstrt & 0xFF);
}

static void run_span(Denise *denise, int from, int to)
{
    Canvas *canvas = &denise->canvas;
    if (!denise->window_open) {
        if (canvas->row)
            paint_border(canvas, from, to);
        // Playfields are compared from one pixel before the window (measured/collisions_test).
        if (!(denise->clxdat & CLXDAT_PLAYFIELDS) && to == window_start_x(denise))
            collide_playfields(denise, to - 2, to);
        return;
    }
    if (canvas->row)
        paint_playfield(denise, from, to);
    if (!(denise->clxdat & CLXDAT_PLAYFIELDS))
        collide_playfields(denise, from, to);
    if (denise->sprites.used_blocks)
        sprites_show(denise, from, to);
}

// The window is a flip-flop: an edge that the counter never meets leaves it as it was.
static int run_window(Denise *denise, int x)
{
    int start = window_start_x(denise);
    int stop = denise_x_of(denise, (denise->diwstop & 0xFF) | 0x100);
    if (x == start || x == stop)
        denise->window_open = x == start;
    return MIN(start > x ? start : DENISE_NOWHERE, stop > x ? stop : DENISE_NOWHERE);
}

void denise_run(Denise *denise, Clock now)
{
    int hpos = (int)(now - denise->origin), until = 4 * hpos;
    shifters_run(&denise->shifters, hpos - 1);
    sprites_run(denise, until);
    for (int x = denise->x; x < until; x = denise->x) {
        apply_changes(denise, x);
        int end = run_window(denise, x);
        if (denise->changes_done < denise->change_count)
            end = MIN(end, denise->changes[denise->changes_done].x);
        denise->x = (int16_t)MIN(end, until);
        run_span(denise, x, denise->x);
    }
}

uint16_t denise_read_clxdat(Denise *denise, Clock now)
{
    denise_run(denise, now);
    uint16_t clxdat = denise->clxdat | 0x8000;
    denise->clxdat = 0;
    return clxdat;
}

void denise_next_line(Denise *denise, Clock line_start, int vpos, uint8_t *row)
{
    denise_run(denise, MIN(line_start + DENISE_FIRST_HPOS, denise_line_limit(denise)));
    apply_all_changes(denise);
    shifters_next_line(&denise->shifters, (int)(line_start - denise->origin));
    sprites_next_line(&denise->sprites);
    denise->origin = line_start;
    denise->vpos = (int16_t)vpos;
    denise->x = LINE_FIRST_X;

    Canvas *canvas = &denise->canvas;
    if (canvas->loads_expanded)
        memset(canvas->pixels, 0, sizeof canvas->pixels);
    canvas->loads_expanded = canvas->has_hires = 0;
    canvas->last_shade = canvas->shades[0];
    canvas->row = row;
}
