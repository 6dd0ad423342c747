#include "debug/profile/picture_hash.h"

#include "core/denise/stages.h"
#include "core/machine/machine.h"
#include "core/machine/state/stream.h"

enum { PIXEL_BYTES = 3 };
enum { SCROLL_BYTES = 8 }; // by which two rows' fetches may overlap

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash = (hash ^ value) * UINT64_C(0x9E3779B97F4A7C15);
    return hash ^ hash >> 32;
}

static int row_of_beam(const ocs_machine *machine)
{
    return machine->agnus.beam.vpos - beam_first_drawn_line(&machine->agnus.beam);
}

uint64_t picture_hash_planes(uint64_t hash, ocs_machine *machine, FieldArea area)
{
    int row = row_of_beam(machine);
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

static uint64_t mix_rows(uint64_t hash, const ocs_machine *machine, uint32_t start, uint32_t bytes,
                         uint32_t apart)
{
    uint32_t mask = machine->agnus.wiring.address_mask & ~1U;
    hash = mix(hash, (uint64_t)machine->denise.shifters.bplcon1 << 32 | (start & mask));
    for (uint32_t at = start; at != start + bytes; at += 2)
        hash = mix(hash, (uint32_t)load_be16(machine->memory.chip + (at & mask)) << 16 |
                             load_be16(machine->memory.chip + ((at + apart) & mask)));
    return hash;
}

void picture_hash_bitmap(BitmapHash *hash, const ocs_machine *machine, FieldArea area)
{
    const Bitplanes *planes = &machine->agnus.bitplanes;
    unsigned depth = machine->agnus.fetch_cache.plan->plane_count;
    int row = row_of_beam(machine), bytes = depth ? (int)(planes->fetches_done / depth) * 2 : 0;
    if (!bytes || row < area.y || row >= area.y + area.height)
        return;
    for (unsigned plane = 0; plane < depth; plane++) {
        int stride = bytes + planes->modulo[plane % 2];
        uint32_t start = planes->pointer[plane] - stride;
        uint32_t apart = stride >= 2 * bytes - SCROLL_BYTES ? stride / 2 : 0;
        hash->with_below = mix_rows(hash->with_below, machine, start, bytes, apart);
        hash->with_above = mix_rows(hash->with_above, machine, start - apart, bytes, apart);
    }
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
