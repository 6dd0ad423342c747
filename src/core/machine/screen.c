// The two buffers that Denise draws into in turn.
#include "core/machine/machine.h"
#include "core/machine/seed.h"

#include <stdlib.h>
#include <string.h>

enum { PAINTER_OVERRUN = 8 };

_Static_assert(OCS_FIELD_WIDTH == DENISE_FIELD_RIGHT - DENISE_FIELD_LEFT, "one field, two names");

bool screen_init(Screen *screen)
{
    screen->drawing = true;
    FieldBuffer *buffers = screen->buffers;
    for (int i = 0; i < 2; i++) {
        buffers[i].rgb = calloc(1, FIELD_BYTES + PAINTER_OVERRUN);
        buffers[i].rows = calloc(1 + OCS_PAL_FIELD_HEIGHT, sizeof(Row));
        if (!buffers[i].rgb || !buffers[i].rows)
            return false;
    }
    screen->keys = malloc(sizeof *screen->keys);
    if (!screen->keys)
        return false;
    seed_fill_with_noise((uint8_t *)screen->keys, sizeof *screen->keys);
    screen_forget_rows(screen);
    return true;
}

void screen_forget_rows(Screen *screen)
{
    for (int i = 0; i < 2; i++) {
        for (int y = 0; y < OCS_PAL_FIELD_HEIGHT; y++) {
            Row *row = &screen->buffers[i].rows[1 + y];
            row->rgb = screen->buffers[i].rgb + y * DENISE_ROW_BYTES;
            row->twin = &screen->buffers[!i].rows[1 + y];
            row->keys = screen->keys;
            row_forget(row);
        }
    }
}

void screen_free(Screen *screen)
{
    for (int i = 0; i < 2; i++) {
        free(screen->buffers[i].rgb);
        free(screen->buffers[i].rows);
    }
    free(screen->keys);
}

void screen_draw_next(ocs_machine *machine, bool drawn)
{
    machine->agnus.wiring.rows =
        drawn ? machine->screen.buffers[!machine->screen.last].rows + 1 : NULL;
}

void screen_begin_field(ocs_machine *machine)
{
    Screen *screen = &machine->screen;
    FieldBuffer *next = &screen->buffers[!screen->last];
    screen_draw_next(machine, screen->drawing);
    denise_hide(&machine->denise, screen->hidden);
    if (screen->drawing)
        next->long_field = machine->agnus.beam.long_frame;
}

void screen_end_field(ocs_machine *machine)
{
    Screen *screen = &machine->screen;
    if (!machine->agnus.wiring.rows)
        return;
    FieldBuffer *drawn = &screen->buffers[screen->last ^= 1];
    // Some programs flip LOF themselves instead of setting LACE.
    drawn->interlaced = drawn->long_field != machine->agnus.beam.long_frame;
    screen_draw_next(machine, false);
}

void ocs_set_drawing(ocs_machine *machine, bool on)
{
    machine->screen.drawing = on;
}

static ocs_field field_of(const ocs_machine *machine, unsigned buffer)
{
    const FieldBuffer *field = &machine->screen.buffers[buffer];
    return (ocs_field){field->rgb, beam_drawn_lines(&machine->agnus.beam), field->interlaced,
                       field->long_field};
}

ocs_field ocs_last_field(const ocs_machine *machine)
{
    return field_of(machine, machine->screen.last);
}

ocs_field ocs_previous_field(const ocs_machine *machine)
{
    return field_of(machine, !machine->screen.last);
}

void ocs_copy_field(ocs_field field, ocs_pixel_format format, uint32_t *pixels, size_t stride)
{
    const uint8_t *rgb = field.rgb;
    for (int y = 0; y < field.height; y++, pixels += stride) {
        for (int x = 0; x < OCS_FIELD_WIDTH; x++, rgb += 3) {
            if (format == OCS_PIXELS_ARGB)
                pixels[x] = 0xFF000000 | (uint32_t)rgb[0] << 16 | load_be16(rgb + 1);
            else
                memcpy(&pixels[x], (uint8_t[]){rgb[0], rgb[1], rgb[2], 0xFF}, sizeof *pixels);
        }
    }
}
