// Goes back to just after Denise drew the pixel, and looks at her there.
#include "debug/inspect/pixel.h"

enum { SLOT_PIXELS = 4, HAM_SHADES = 64, HALF_BRITE = 32, SPRITE_COLORS = 16 };

typedef struct {
    const Debugger *debugger;
    const Denise *denise;
    const LineRecord *line; // or NULL
    int x;                  // as Denise counts
} Scene;

static unsigned color_at(const Denise *denise, int x)
{
    const uint8_t *rgb = denise->canvas.row + 3 * (x - DENISE_FIELD_LEFT);
    return (rgb[0] & 15U) << 8 | (rgb[1] & 15U) << 4 | (rgb[2] & 15U);
}

// ---- Bitplanes

static const PlaneLoad *load_showing(const Denise *denise, unsigned plane, int x)
{
    for (int i = denise->shifters.load_count - 1; i >= 0; i--) {
        const PlaneLoad *load = &denise->shifters.loads[i];
        if (load->planes >> plane & 1 && x >= load->x && x < load->x + (load->hires ? 16 : 32))
            return load;
    }
    return NULL;
}

static unsigned bit_number(const PlaneLoad *load, int x)
{
    return 15 - (x - load->x) / (load->hires ? 1 : 2);
}

static unsigned plane_bits(const Denise *denise, int x)
{
    unsigned bits = 0;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        const PlaneLoad *load = load_showing(denise, plane, x);
        bits |= load ? (load->words[plane] >> bit_number(load, x) & 1U) << plane : 0;
    }
    return bits;
}

// The last slot of that owner up to `hpos`, or -1.
static int last_slot_of(const LineRecord *line, SlotOwner owner, int hpos)
{
    for (hpos = line ? MIN(hpos, line->end - 1) : -1; hpos >= 0; hpos--)
        if (line->slots[hpos].owner == owner)
            break;
    return hpos;
}

// A load takes the words that were there when plane 1 was last fetched.
static PixelWord view_plane(const Scene *scene, unsigned plane, const PlaneLoad *load)
{
    const LineRecord *line = scene->line;
    int latched = last_slot_of(line, OWNER_BITPLANE, (load->x - 2) / SLOT_PIXELS - 1);
    int hpos = last_slot_of(line, OWNER_BITPLANE + plane, latched);
    PixelWord view = {
        .number = plane + 1, .bit = bit_number(load, scene->x), .word = load->words[plane]};
    view.value = view.word >> view.bit & 1;
    view.fetched = hpos >= 0 && line->slots[hpos].value == view.word;
    if (view.fetched) {
        view.hpos = hpos;
        view.clock = line->start + hpos;
        view.from = view_address(scene->debugger, line->slots[hpos].address);
    }
    return view;
}

// ---- From bits to a colour register

static void add_sprite_words(const Scene *scene, PixelSprite *view, unsigned number)
{
    const Sprite *sprite = &scene->denise->sprites.sprite[number];
    unsigned left = (sprite->pos & 0xFFU) << 1 | (sprite->ctl & 1);
    unsigned bit = (left - scene->x / 2) % 16;
    int last = last_slot_of(scene->line, OWNER_SPRITE + number, LONG_LINE);
    for (int i = 0, hpos = last - 2; i < 2 && hpos >= 0; i++, hpos += 2) {
        const SlotRecord *slot = &scene->line->slots[hpos];
        if (slot->owner == OWNER_SPRITE + number &&
            slot->value == (i ? sprite->datb : sprite->data))
            view->words[view->word_count++] =
                (PixelWord){number,
                            slot->value >> bit & 1,
                            bit,
                            slot->value,
                            true,
                            hpos,
                            scene->line->start + hpos,
                            view_address(scene->debugger, slot->address)};
    }
}

static void explain_sprite(const Scene *scene, PixelView *view)
{
    const Denise *denise = scene->denise;
    unsigned bits = denise->sprites.pixels[scene->x / 2];
    view->has_sprite = bits && scene->x >= denise->shifters.first_latch_x;
    if (!view->has_sprite)
        return;
    unsigned pair = (unsigned)__builtin_ctz(bits) / 4, both = bits >> 4 * pair & 15;
    unsigned number = 2 * pair + !(both & 3), value = both & 3 ? both & 3 : both >> 2;
    bool attached = denise->attached >> pair & 1;
    int hpos = last_slot_of(scene->line, OWNER_SPRITE + number, LONG_LINE);
    view->sprite = (PixelSprite){.number = attached ? 2 * pair : number,
                                 .value = attached ? both : value,
                                 .attached = attached,
                                 .in_front = pair < denise->canvas.sprites_over[view->bits],
                                 .fetched = hpos >= 2};
    if (view->sprite.fetched)
        view->sprite.from = view_address(scene->debugger, scene->line->slots[hpos].address - 2);
    for (unsigned i = 0; i <= attached; i++)
        add_sprite_words(scene, &view->sprite, view->sprite.number + i);
    view->color_index = SPRITE_COLORS + (attached ? both : 4 * pair + value);
}

static void explain_ham(const Scene *scene, PixelView *view)
{
    static const char *const components[] = {"", "blue", "red", "green"};
    int width = scene->denise->canvas.has_hires ? 1 : 2, left = scene->x - width, start = left;
    while (start > 0 && plane_bits(scene->denise, start) >= 16)
        start -= width;
    view->is_ham = true;
    view->ham = (PixelHam){.component = components[view->bits / 16],
                           .value = view->bits % 16,
                           .has_left = left >= DENISE_FIELD_LEFT,
                           .run_start = start - DENISE_FIELD_LEFT};
    if (view->ham.has_left)
        view->ham.left_color = color_at(scene->denise, left);
    view->color_index = plane_bits(scene->denise, start) % 16;
}

static void explain_playfield(const Scene *scene, PixelView *view)
{
    unsigned shade = scene->denise->canvas.shade_of[view->bits];
    if (shade >= HAM_SHADES) {
        explain_ham(scene, view);
        return;
    }
    if (scene->denise->bplcon0 & BPLCON0_DBLPF && shade)
        view->front_playfield = shade >= 8 ? 2 : 1;
    view->half_brite = shade >= HALF_BRITE;
    view->color_index = shade % HALF_BRITE;
}

static void explain_window(const Scene *scene, PixelView *view)
{
    view->bits = plane_bits(scene->denise, scene->x);
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        const PlaneLoad *load = load_showing(scene->denise, plane, scene->x);
        if (load)
            view->planes[view->plane_count++] = view_plane(scene, plane, load);
    }
    explain_sprite(scene, view);
    if (!view->sprite.in_front)
        explain_playfield(scene, view);
}

static void explain(const Scene *scene, PixelView *view)
{
    view->known = scene->denise->canvas.row != NULL;
    if (!view->known)
        return;
    view->color = color_at(scene->denise, scene->x);
    view->in_border = !scene->denise->window_open;
    if (!view->in_border)
        explain_window(scene, view);
    view->color_value = scene->denise->color[view->color_index];
    view->color_author = view_register_author(scene->debugger, COLOR00 + 2 * view->color_index);
}

// ---- Getting there and back

// The last pass over the line in which Denise has drawn the pixel by now, or NULL.
static const LineRecord *pass_that_drew(Debugger *debugger, int vpos, int slots)
{
    const LineRecord *passes = debugger_recall(debugger)->lines[vpos], *last = NULL;
    for (const LineRecord *line = passes; line < passes + 2; line++)
        if (line->end > 0 && line->first == 0 &&
            line->start + slots < debugger->machine->agnus.clock &&
            (!last || line->start > last->start))
            last = line;
    return last;
}

bool view_pixel(Debugger *debugger, uint32_t x, uint32_t y, PixelView *view, Error *error)
{
    ocs_machine *machine = debugger->machine;
    int lines = beam_drawn_lines(&machine->agnus.beam);
    if (x >= OCS_FIELD_WIDTH)
        return FAIL(error, "a field is %d pixels wide", OCS_FIELD_WIDTH);
    if (y >= (uint32_t)lines)
        return FAIL(error, "a field has %d lines; halve a Y that is from a PNG", lines);
    Scene scene = {debugger, &machine->denise, NULL, DENISE_FIELD_LEFT + (int)x};
    int vpos = beam_first_drawn_line(&machine->agnus.beam) + (int)y, slots = scene.x / SLOT_PIXELS;
    const LineRecord *pass = pass_that_drew(debugger, vpos, slots);
    if (!pass)
        return FAIL(error, "the beam has not drawn that pixel yet");
    *view = (PixelView){.x = (int)x,
                        .y = (int)y,
                        .beam = {pass->frame, vpos + slots / SHORT_LINE, slots % SHORT_LINE}};

    LineRecord so_far = *pass;
    for (int hpos = slots + 1; hpos < LONG_LINE; hpos++)
        so_far.slots[hpos] = (SlotRecord){0};
    scene.line = &so_far;
    Moment now = debugger_leave_present(debugger);
    Moment drawn = MIN(now, moment_of_clock(pass->start + slots + 1));
    debugger_replay(debugger, drawn, drawn, (Observer){0});
    agnus_catch_up(&machine->agnus);
    explain(&scene, view);
    debugger_return_to_present(debugger, now);
    return true;
}
