#include "debug/inspect/pictures/pictures.h"

#include <string.h>

// How many pixels of the field, in reading order, Denise has drawn.
static int pixels_drawn(const ocs_machine *machine)
{
    const Beam *beam = &machine->agnus.beam;
    int y = machine->denise.vpos - beam_first_drawn_line(beam);
    int x = MIN(MAX(machine->denise.x - DENISE_FIELD_LEFT, 0), OCS_FIELD_WIDTH);
    return y < 0 ? 0 : MIN(y * OCS_FIELD_WIDTH + x, beam_drawn_lines(beam) * OCS_FIELD_WIDTH);
}

static void dim(uint8_t *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        bytes[i] /= 3;
}

void picture_of_beam(Picture *picture, ocs_machine *machine, bool dim_rest)
{
    agnus_catch_up(&machine->agnus);
    picture_from_machine(picture, machine);
    if (!machine->agnus.wiring.rows)
        return;
    const uint8_t *field = machine->agnus.wiring.rows[0].rgb;
    bool woven = ocs_last_field(machine).interlaced;
    int drawn = pixels_drawn(machine);
    for (int y = 0; y < picture->height; y++) {
        int pixels = MIN(MAX(drawn - y / 2 * OCS_FIELD_WIDTH, 0), OCS_FIELD_WIDTH);
        if (!woven || y % 2 != machine->agnus.beam.long_frame)
            memcpy(picture_pixel(picture, 0, y), field + y / 2 * FIELD_ROW_BYTES,
                   pixels * PICTURE_PIXEL_BYTES);
        if (dim_rest)
            dim(picture_pixel(picture, pixels, y),
                (OCS_FIELD_WIDTH - pixels) * PICTURE_PIXEL_BYTES);
    }
}

void picture_without_layers(Picture *picture, Debugger *debugger, HiddenLayers hidden)
{
    enum { LONGEST_FRAME = MOST_LINES * LONG_LINE };
    Moment present = debugger_leave_present(debugger);
    Moment from = (present - 2 * (FIELDS_IN_PICTURE * LONGEST_FRAME + LONG_LINE)) | 1;
    debugger_replay(debugger, from, from, (Observer){0});
    debugger->machine->screen.hidden = hidden;
    debugger_replay(debugger, from, present, (Observer){0});
    picture_from_machine(picture, debugger->machine);
    debugger->machine->screen.hidden = (HiddenLayers){0};
    debugger_return_to_present(debugger, present);
}
