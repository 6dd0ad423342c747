// Much of a picture is as it was a field or two ago, or a line further up. Each row keeps what it
// was drawn from, and comparing that costs a tenth of drawing it.
#include "core/denise/stages.h"

#include <string.h>

static uint64_t pack(uint64_t first, uint64_t second, uint64_t third, uint64_t fourth)
{
    return first | second << 16 | third << 32 | fourth << 48;
}

// It reads the loads in the pieces in which they have just been stored, or the host would stall.
static uint64_t digest_of(const Shifters *shifters)
{
    typedef uint64_t Load __attribute__((vector_size(sizeof(PlaneLoad))));
    Load sum = {0}, load;
#pragma GCC unroll 4
    for (size_t i = 0; i < shifters->load_count; i++) {
        memcpy(&load, &shifters->loads[i], sizeof load);
        sum += load;
    }
    return sum[0] ^ sum[1];
}

static LineSetting setting_of(const Denise *denise, int end_x)
{
    const Canvas *canvas = &denise->canvas;
    unsigned flags = denise->attached | denise->window_open << 4 | canvas->hidden_planes << 8;
    return (LineSetting){
        pack(denise->bplcon0, denise->bplcon2, denise->clxcon, canvas->hidden_sprite_bits),
        pack(denise->diwstrt, denise->diwstop, (uint16_t)denise->shifters.first_latch_x,
             (unsigned)end_x),
        pack(denise->change_count << 7 | denise->shifters.load_count, flags,
             denise->sprites.used_blocks, 0),
        digest_of(&denise->shifters),
    };
}

// The sprites' pixels from the first block in use to the last. Returns their size in bytes.
static size_t used_sprite_pixels(const Denise *denise, const uint16_t **pixels)
{
    enum { BLOCK = 16 };
    uint32_t blocks = denise->sprites.used_blocks;
    int first = blocks ? __builtin_ctz(blocks) : 0, end = blocks ? 32 - __builtin_clz(blocks) : 0;
    *pixels = denise->sprites.pixels + BLOCK * first;
    return (size_t)(end - first) * BLOCK * sizeof **pixels;
}

static bool are_equal(const void *kept, const void *present, size_t size)
{
    return size == 0 || memcmp(kept, present, size) == 0;
}

static bool has_same_data(const Row *row, const Denise *denise)
{
    const uint16_t *pixels;
    size_t size = used_sprite_pixels(denise, &pixels);
    return are_equal(row->color, denise->color, sizeof row->color) &&
           are_equal(row->loads, denise->shifters.loads,
                     denise->shifters.load_count * sizeof(PlaneLoad)) &&
           are_equal(row->changes, denise->changes, denise->change_count * sizeof(DeniseChange)) &&
           are_equal(row->sprite_pixels, pixels, size);
}

// CLXDAT must already have every bit that this line could set.
ALWAYS_INLINE bool is_like(const Row *row, LineSetting setting, const Denise *denise)
{
    return !((row->setting.control ^ setting.control) | (row->setting.window ^ setting.window) |
             (row->setting.counts ^ setting.counts) | (row->setting.digest ^ setting.digest) |
             (row->clxdat_after & ~denise->clxdat)) &&
           has_same_data(row, denise);
}

static void note(Row *row, LineSetting setting, const Denise *denise)
{
    const uint16_t *pixels;
    size_t size = used_sprite_pixels(denise, &pixels);
    row->setting = setting;
    memcpy(row->color, denise->color, sizeof row->color);
    memcpy(row->loads, denise->shifters.loads, denise->shifters.load_count * sizeof(PlaneLoad));
    memcpy(row->changes, denise->changes, denise->change_count * sizeof(DeniseChange));
    memcpy(row->sprite_pixels, pixels, size);
}

bool row_repeat(Denise *denise, int end_x)
{
    Row *row = denise->canvas.record;
    LineSetting setting = setting_of(denise, end_x);
    if (end_x < DENISE_FIELD_RIGHT || denise->shifters.load_count > COUNT_OF(row->loads) ||
        denise->change_count > COUNT_OF(row->changes)) {
        row_forget(row);
        return false;
    }
    if (!is_like(row, setting, denise)) {
        const Row *model = is_like(row - 1, setting, denise)     ? row - 1
                           : is_like(row->twin, setting, denise) ? row->twin
                                                                 : NULL;
        note(row, setting, denise);
        if (!model)
            return false;
        memcpy(row->rgb, model->rgb, DENISE_ROW_BYTES);
        row->clxdat_after = model->clxdat_after;
        row->window_open_after = model->window_open_after;
    }
    denise->window_open = row->window_open_after;
    return true;
}

void row_remember(Denise *denise)
{
    denise->canvas.record->clxdat_after = denise->clxdat;
    denise->canvas.record->window_open_after = denise->window_open;
}

void row_fetch_ahead(const Row *row, size_t load_count)
{
    enum { CACHE_LINE = 64 };
    for (size_t at = 0; at < offsetof(Row, loads) + load_count * sizeof(PlaneLoad);
         at += CACHE_LINE)
        __builtin_prefetch((const uint8_t *)row + at);
    __builtin_prefetch(row->changes);
    __builtin_prefetch(row->twin);
    __builtin_prefetch(row + 1);
}
