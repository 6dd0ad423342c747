// Much of a picture is as it was a field or two ago, or a line further up. Each row keeps what it
// was drawn from, and comparing that costs a tenth of drawing it.
#include "core/denise/stages.h"

#include <string.h>

static LineSetting setting_of(const Denise *denise, int end_x)
{
    LineSetting setting = {
        .bplcon0 = denise->bplcon0,
        .bplcon2 = denise->bplcon2,
        .diwstrt = denise->diwstrt,
        .diwstop = denise->diwstop,
        .clxcon = denise->clxcon,
        .hidden_sprite_bits = denise->canvas.hidden_sprite_bits,
        .change_count = denise->change_count,
        .load_count = denise->shifters.load_count,
        .first_latch_x = denise->shifters.first_latch_x,
        .end_x = (int16_t)end_x,
        .used_blocks = denise->sprites.used_blocks,
        .attached = denise->attached,
        .window_open = denise->window_open,
        .hidden_planes = denise->canvas.hidden_planes,
        .is_known = true,
    };
    memcpy(setting.color, denise->color, sizeof setting.color);
    return setting;
}

// CLXDAT must already have every bit that this line could set.
static bool is_like(const Row *row, const LineSetting *setting, const Denise *denise)
{
    return !memcmp(&row->setting, setting, sizeof *setting) &&
           !(row->clxdat_after & ~denise->clxdat) &&
           !memcmp(row->loads, denise->shifters.loads, setting->load_count * sizeof(PlaneLoad)) &&
           !memcmp(row->changes, denise->changes, setting->change_count * sizeof(DeniseChange)) &&
           (!setting->used_blocks ||
            !memcmp(row->sprite_pixels, denise->sprites.pixels, sizeof row->sprite_pixels));
}

static void note(Row *row, const LineSetting *setting, const Denise *denise)
{
    row->setting = *setting;
    memcpy(row->loads, denise->shifters.loads, setting->load_count * sizeof(PlaneLoad));
    memcpy(row->changes, denise->changes, setting->change_count * sizeof(DeniseChange));
    if (setting->used_blocks)
        memcpy(row->sprite_pixels, denise->sprites.pixels, sizeof row->sprite_pixels);
}

bool row_repeat(Denise *denise, int end_x)
{
    Row *row = denise->canvas.record;
    LineSetting setting = setting_of(denise, end_x);
    if (end_x < DENISE_FIELD_RIGHT || setting.load_count > COUNT_OF(row->loads) ||
        setting.change_count > COUNT_OF(row->changes)) {
        row_forget(row);
        return false;
    }
    if (!is_like(row, &setting, denise)) {
        const Row *model = is_like(row - 1, &setting, denise)     ? row - 1
                           : is_like(row->twin, &setting, denise) ? row->twin
                                                                  : NULL;
        note(row, &setting, denise);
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
