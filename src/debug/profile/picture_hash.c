#include "debug/profile/picture_hash.h"

#include "core/denise/stages.h"
#include "core/machine/machine.h"
#include "core/machine/state/stream.h"

enum { PIXEL_BYTES = 3 };

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

uint64_t picture_hash_planes(uint64_t hash, ocs_machine *machine, FieldArea area)
{
    int row = machine->agnus.beam.vpos - beam_first_drawn_line(&machine->agnus.beam);
    if (row < area.y || row >= area.y + area.height)
        return hash;
    Denise *denise = &machine->denise;
    agnus_catch_up(&machine->agnus);
    chunky_catch_up(denise);
    int opens = denise_x_of(denise, denise->diwstrt & 0xFF);
    int closes = denise_x_of(denise, (denise->diwstop & 0xFF) | 0x100);
    int from = MAX(DENISE_FIELD_LEFT + area.x, opens < closes ? opens : 0);
    int to = MIN(DENISE_FIELD_LEFT + area.x + area.width, closes);
    for (int x = from; x < to; x++)
        if (denise->canvas.pixels[x])
            hash = mix(hash, (uint64_t)row << 32 | x << 8 | denise->canvas.pixels[x]);
    return hash;
}

uint64_t picture_hash_pixels(const ocs_machine *machine, FieldArea area)
{
    ocs_field field = ocs_last_field(machine);
    uint64_t hash = 0;
    for (int y = area.y; y < MIN(area.y + area.height, field.height); y++)
        hash = mix(hash, hash_bytes(1, field.rgb + (y * OCS_FIELD_WIDTH + area.x) * PIXEL_BYTES,
                                    (size_t)area.width * PIXEL_BYTES));
    return hash;
}

bool picture_is_interlaced(const ocs_machine *machine)
{
    return machine->agnus.beam.interlace;
}
