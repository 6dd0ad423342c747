// Much of a picture is as it was a field or two ago, or a line further up. Each row keeps a digest
// of what it was drawn from. Keeping the data itself costs most of the gain, in the host's cache.
//
// The digest is UMAC's NH with 64-bit words. Its keys have nothing to do with any program, so two
// lines that differ share a digest with a chance of under 1 in 2 to the 56th.
#include "core/denise/stages.h"

#include <string.h>

enum { PAIR = 2 * sizeof(uint64_t) };

static uint64_t high_product(uint64_t a, uint64_t b)
{
#if defined __SIZEOF_INT128__ && !defined __wasm__ // where it would be a call
    return (uint64_t)((unsigned __int128)a * b >> 64);
#else
    uint64_t a0 = (uint32_t)a, a1 = a >> 32, b0 = (uint32_t)b, b1 = b >> 32;
    uint64_t first = a1 * b0 + (a0 * b0 >> 32), second = a0 * b1 + (uint32_t)first;
    return a1 * b1 + (first >> 32) + (second >> 32);
#endif
}

// The bytes from `first` up to `end`, in whole pairs. Each has a key at the same place in `keys`.
ALWAYS_INLINE void digest(LineSetting *setting, const void *data, const uint64_t *keys,
                          size_t first, size_t end)
{
#pragma GCC unroll 2
    for (size_t at = first; at < end; at += PAIR) {
        uint64_t a, b;
        memcpy(&a, (const uint8_t *)data + at, sizeof a);
        memcpy(&b, (const uint8_t *)data + at + sizeof a, sizeof b);
        a += keys[at / sizeof a];
        b += keys[at / sizeof a + 1];
        setting->digest[0] += a * b;
        setting->digest[1] += high_product(a, b);
    }
}

static uint64_t pack(uint64_t first, uint64_t second, uint64_t third, uint64_t fourth)
{
    return first | second << 16 | third << 32 | fourth << 48;
}

static LineSetting setting_of(Denise *denise, const RowKeys *keys, int end_x)
{
    enum { BLOCK_BYTES = 32 };
    const Canvas *canvas = &denise->canvas;
    const Shifters *shifters = &denise->shifters;
    unsigned flags = denise->attached | denise->window_open << 4 | canvas->hidden_planes << 8;
    uint32_t blocks = denise->sprites.used_blocks;
    LineSetting setting = {
        pack(denise->bplcon0, denise->bplcon2, denise->clxcon, canvas->hidden_sprite_bits),
        pack(denise->diwstrt, denise->diwstop, (uint16_t)shifters->first_latch_x, (unsigned)end_x),
        pack(denise->change_count << 7 | shifters->load_count, flags, blocks, 0),
        {0},
    };
    size_t change_bytes = denise->change_count * sizeof(DeniseChange);
    memset((uint8_t *)denise->changes + change_bytes, 0, PAIR);
    digest(&setting, denise->color, keys->color, 0, sizeof denise->color);
    digest(&setting, shifters->loads, keys->loads, 0, shifters->load_count * sizeof(PlaneLoad));
    digest(&setting, denise->changes, keys->changes, 0, change_bytes);
    if (blocks)
        digest(&setting, denise->sprites.pixels, keys->sprite_pixels,
               BLOCK_BYTES * (size_t)__builtin_ctz(blocks),
               BLOCK_BYTES * (size_t)(32 - __builtin_clz(blocks)));
    return setting;
}

// CLXDAT must already have every bit that this line could set.
ALWAYS_INLINE bool is_like(const Row *row, const LineSetting *setting, const Denise *denise)
{
    return row->setting.digest[0] == setting->digest[0] &&
           memcmp(&row->setting, setting, sizeof *setting) == 0 &&
           !(row->clxdat_after & ~denise->clxdat);
}

bool row_repeat(Denise *denise, int end_x)
{
    Row *row = denise->canvas.record;
    if (end_x < DENISE_FIELD_RIGHT || denise->shifters.load_count > ROW_MOST_LOADS ||
        denise->change_count > ROW_MOST_CHANGES) {
        row_forget(row);
        return false;
    }
    LineSetting setting = setting_of(denise, row->keys, end_x);
    if (!is_like(row, &setting, denise)) {
        const Row *model = is_like(row - 1, &setting, denise)     ? row - 1
                           : is_like(row->twin, &setting, denise) ? row->twin
                                                                  : NULL;
        row->setting = setting;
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
