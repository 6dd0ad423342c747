// Cuts the line into spans at register changes and at the window's edges.
#include "core/base/register_table.h"
#include "core/denise/stages.h"

#include <string.h>

static void find_window(Denise *denise)
{
    denise->canvas.window_start = denise_x_of(denise, denise->diwstrt & 0xFF);
    denise->canvas.window_stop = denise_x_of(denise, (denise->diwstop & 0xFF) | 0x100);
}

static void begin_row(Denise *denise, Row *row)
{
    denise->canvas.record = row;
    denise->canvas.row = row ? row->rgb : NULL;
    find_window(denise);
}

void denise_reset(Denise *denise, Clock line_start)
{
    *denise = (Denise){.origin = line_start, .x = LINE_FIRST_X};
    denise->shifters.load_hpos[0] = denise->shifters.load_hpos[1] = DENISE_NOWHERE;
    denise->shifters.first_latch_x = DENISE_NOWHERE;
    denise_rebuild_canvas(denise, NULL);
}

void denise_rebuild_canvas(Denise *denise, Row *row)
{
    denise->canvas = (Canvas){.last_shade = denise->canvas.last_shade};
    begin_row(denise, row);
    painter_init(denise);
}

static void set_mode_register(Denise *denise, uint16_t *reg, uint16_t value, uint16_t mode_bits)
{
    bool changes_mode = (*reg ^ value) & mode_bits;
    *reg = value;
    if (changes_mode)
        painter_set_mode(denise);
}

static NEVER_INLINE void apply_control(Denise *denise, DeniseChange change)
{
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
    find_window(denise);
}

ALWAYS_INLINE void apply_changes(Denise *denise, int x)
{
    size_t done = denise->changes_done, count = denise->change_count;
    for (; done < count && denise->changes[done].x <= x; done++) {
        if (LIKELY(denise->changes[done].reg >= COLOR00))
            apply_color(denise, &denise->changes[done]);
        else
            apply_control(denise, denise->changes[done]);
    }
    denise->changes_done = (uint16_t)done;
}

static NEVER_INLINE void apply_all_changes(Denise *denise)
{
    apply_changes(denise, DENISE_NOWHERE);
    denise->change_count = denise->changes_done = 0;
}

void denise_insert_change(Denise *denise, DeniseChange change)
{
    // Only a debugger can write more often than once a slot.
    if (denise->change_count == DENISE_MAX_CHANGES)
        apply_all_changes(denise);
    DeniseChange *place = &denise->changes[denise->change_count++];
    for (; place > denise->changes + denise->changes_done && place[-1].x > change.x; place--)
        *place = place[-1];
    *place = change;
}

void denise_write(Denise *denise, unsigned reg, uint16_t value, Clock now)
{
    if (reg >= SPR0POS) {
        (reg >= COLOR00 ? denise_write_color : denise_write_sprite)(denise, reg, value, now);
        return;
    }
    bool is_for_shifters = register_info(reg)->flags & REGISTER_IN_SHIFTERS;
    if (is_for_shifters)
        shifters_write(denise, reg, value, now);
    if (reg == BPLCON0 || !is_for_shifters)
        denise_insert_change(denise, change_of_write(denise, reg, value, now));
}

static void run_span(Denise *denise, int from, int to)
{
    Canvas *canvas = &denise->canvas;
    if (canvas->row)
        paint_span(denise, from, to);
    if (denise->window_open && denise->sprites.used_blocks)
        sprites_collide(denise, from, to);
    // Playfields are compared from one pixel before the window (measured/collisions_test).
    if (!(denise->clxdat & CLXDAT_PLAYFIELDS) &&
        (denise->window_open || to == canvas->window_start))
        collide_playfields(denise, denise->window_open ? from : to - 2, to);
}

// The first before `end` of a change that is not a colour's.
static int next_control_x(const Denise *denise, int end)
{
    const DeniseChange *last = denise->changes + denise->change_count;
    for (const DeniseChange *change = denise->changes + denise->changes_done;
         change < last && change->x < end; change++)
        if (change->reg < COLOR00)
            return change->x;
    return end;
}

// The window is a flip-flop: an edge that the counter never meets leaves it as it was.
static int run_window(Denise *denise, int x)
{
    int start = denise->canvas.window_start, stop = denise->canvas.window_stop;
    if (x == start || x == stop)
        denise->window_open = x == start;
    return MIN(start > x ? start : DENISE_NOWHERE, stop > x ? stop : DENISE_NOWHERE);
}

static void run_spans(Denise *denise, int until)
{
    uint8_t *row = denise->canvas.row;
    uint16_t borrowed = row ? load_be16(row + DENISE_ROW_BYTES) : 0;
    for (int x = denise->x; x < until; x = denise->x) {
        apply_changes(denise, x);
        int end = run_window(denise, x);
        denise->x = (int16_t)next_control_x(denise, MIN(end, until));
        run_span(denise, x, denise->x);
        apply_changes(denise, denise->x - 1); // the colours that no painter has taken
    }
    if (row)
        store_be16(row + DENISE_ROW_BYTES, borrowed);
}

// Returns the x that the beam has come to.
static int run_comparators(Denise *denise, Clock now)
{
    int hpos = (int)(now - denise->origin);
    shifters_run(&denise->shifters, hpos - 1);
    sprites_run(denise, 4 * hpos);
    return 4 * hpos;
}

void denise_run(Denise *denise, Clock now)
{
    int until = run_comparators(denise, now);
    if (denise->canvas.record && until > denise->x)
        row_forget(denise->canvas.record);
    run_spans(denise, until);
}

static void end_line(Denise *denise, Clock now)
{
    if (!denise->canvas.record || denise->x != LINE_FIRST_X || denise->changes_done) {
        denise_run(denise, now);
        return;
    }
    int until = run_comparators(denise, now);
    if (!row_repeat(denise, until)) {
        run_spans(denise, until);
        row_remember(denise);
    }
}

uint16_t denise_read_clxdat(Denise *denise, Clock now)
{
    denise_run(denise, now);
    uint16_t clxdat = denise->clxdat | 0x8000;
    denise->clxdat = 0;
    return clxdat;
}

void denise_next_line(Denise *denise, Clock line_start, int vpos, Row *row)
{
    end_line(denise, MIN(line_start + DENISE_FIRST_HPOS, denise_line_limit(denise)));
    apply_all_changes(denise);
    if (row)
        __builtin_prefetch(row->rgb + DENISE_ROW_BYTES); // the painter borrows these bytes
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
    begin_row(denise, row);
}
