// Explains a pixel by going back to just after Denise drew it, and looking at her there.
#include "front/console/command.h"

enum { SLOT_PIXELS = 4, NO_REGISTER = -1, HAM_SHADES = 64, HALF_BRITE = 32, SPRITE_COLORS = 16 };

typedef struct {
    const Call *call;
    const Denise *denise;
    const Recorder *recorder;
    int vpos, x; // as Denise counts
} Pixel;

static unsigned color_at(const Pixel *pixel, int x)
{
    const uint8_t *rgb = pixel->denise->canvas.row + PICTURE_PIXEL_BYTES * (x - DENISE_FIELD_LEFT);
    return (rgb[0] & 15U) << 8 | (rgb[1] & 15U) << 4 | (rgb[2] & 15U);
}

// ---- Bitplanes

static const PlaneLoad *load_showing(const Pixel *pixel, unsigned plane, int x)
{
    const Shifters *shifters = &pixel->denise->shifters;
    for (int i = shifters->load_count - 1; i >= 0; i--) {
        const PlaneLoad *load = &shifters->loads[i];
        if (load->planes >> plane & 1 && x >= load->x && x < load->x + (load->hires ? 16 : 32))
            return load;
    }
    return NULL;
}

static unsigned bit_number(const PlaneLoad *load, int x)
{
    return 15 - (x - load->x) / (load->hires ? 1 : 2);
}

static unsigned plane_bits(const Pixel *pixel, int x)
{
    unsigned bits = 0;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        const PlaneLoad *load = load_showing(pixel, plane, x);
        bits |= load ? (load->words[plane] >> bit_number(load, x) & 1U) << plane : 0;
    }
    return bits;
}

// The last slot of that owner up to `hpos`, in the line that Denise is drawing; or -1.
static int last_slot_of(const LineRecord *line, SlotOwner owner, int hpos)
{
    for (hpos = line ? MIN(hpos, line->end - 1) : -1; hpos >= 0; hpos--)
        if (line->slots[hpos].owner == owner)
            break;
    return hpos;
}

static const LineRecord *line_of(const Pixel *pixel)
{
    return recorder_line(pixel->recorder, pixel->vpos, DENISE_FIRST_HPOS);
}

// A load takes the words that were there when plane 1 was last fetched.
static void say_plane(const Pixel *pixel, unsigned plane, const PlaneLoad *load)
{
    const LineRecord *line = line_of(pixel);
    int latched = last_slot_of(line, OWNER_BITPLANE, (load->x - 2) / SLOT_PIXELS - 1);
    int fetched = last_slot_of(line, OWNER_BITPLANE + plane, latched);
    unsigned bit = bit_number(load, pixel->x), word = load->words[plane];
    say(pixel->call, "  Plane %u is %u: bit %u of $%04X, ", plane + 1, word >> bit & 1, bit, word);
    if (fetched >= 0 && line->slots[fetched].value == word)
        say(pixel->call, "fetched in slot %d from %s\n", fetched,
            describe(pixel->call, line->slots[fetched].address).text);
    else
        say(pixel->call, "which BPL%uDAT held without DMA\n", plane + 1);
}

static void say_planes(const Pixel *pixel)
{
    bool any = false;
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        const PlaneLoad *load = load_showing(pixel, plane, pixel->x);
        if (load)
            say_plane(pixel, plane, load);
        any |= load != NULL;
    }
    if (!any)
        say(pixel->call, "  No bitplane data reaches it.\n");
}

// ---- From bits to a colour register. Each returns the one that shows, or NO_REGISTER.

static void say_sprite_source(const Pixel *pixel, unsigned number)
{
    const LineRecord *line = line_of(pixel);
    int fetched = last_slot_of(line, OWNER_SPRITE + number, LONG_LINE);
    if (fetched >= 2)
        say(pixel->call, ", fetched from %s",
            describe(pixel->call, line->slots[fetched].address - 2).text);
}

static int explain_sprite(const Pixel *pixel, unsigned planes)
{
    const Denise *denise = pixel->denise;
    unsigned bits = denise->sprites.pixels[pixel->x / 2];
    if (!bits || pixel->x < denise->shifters.first_latch_x)
        return NO_REGISTER;
    unsigned pair = (unsigned)__builtin_ctz(bits) / 4, both = bits >> 4 * pair & 15;
    unsigned number = 2 * pair + !(both & 3), value = both & 3 ? both & 3 : both >> 2;
    bool attached = denise->attached >> pair & 1,
         shows = pair < denise->canvas.sprites_over[planes];
    if (attached)
        say(pixel->call, "  Attached sprites %u and %u give %u", 2 * pair, 2 * pair + 1, both);
    else
        say(pixel->call, "  Sprite %u gives %u", number, value);
    say_sprite_source(pixel, number);
    say(pixel->call, ", %s the playfield\n", shows ? "in front of" : "hidden behind");
    return shows ? (int)(SPRITE_COLORS + (attached ? both : 4 * pair + value)) : NO_REGISTER;
}

static int explain_ham(const Pixel *pixel, unsigned bits)
{
    static const char *const components[] = {"", "blue", "red", "green"};
    int width = pixel->denise->canvas.has_hires ? 1 : 2, before = pixel->x - width, start = before;
    say(pixel->call, "  HAM sets %s to $%X, and holds the rest", components[bits / 16], bits % 16);
    if (before >= DENISE_FIELD_LEFT)
        say(pixel->call, " of the $%03X to its left", color_at(pixel, before));
    while (start > 0 && plane_bits(pixel, start) >= 16)
        start -= width;
    say(pixel->call, "\n  The run of HAM steps begins after x = %d, which is from the palette\n",
        start - DENISE_FIELD_LEFT);
    return (int)plane_bits(pixel, start) % 16;
}

static int explain_playfield(const Pixel *pixel, unsigned bits)
{
    const Denise *denise = pixel->denise;
    unsigned shade = denise->canvas.shade_of[bits];
    if (shade >= HAM_SHADES)
        return explain_ham(pixel, bits);
    say(pixel->call, "  The planes give %u", bits);
    if (denise->bplcon0 & BPLCON0_DBLPF && shade)
        say(pixel->call, ", and playfield %d is in front", shade >= 8 ? 2 : 1);
    say(pixel->call, shade >= HALF_BRITE ? ", which is at half brightness\n" : "\n");
    return (int)(shade % HALF_BRITE);
}

static void say_color_register(const Pixel *pixel, int index)
{
    const Debugger *debugger = pixel->call->debugger;
    const Writer *writer = &debugger->ledger.writers[COLOR00 / 2 + index];
    say(pixel->call, "  COLOR%02d is $%03X", index, pixel->denise->color[index]);
    if (writer->kind)
        say(pixel->call, ", set in frame %lld at beam %d %d by %s", (long long)writer->place.frame,
            writer->place.vpos, writer->place.hpos,
            writer_describe(writer, &debugger->symbols).text);
    say(pixel->call, "\n");
}

static void explain(const Pixel *pixel)
{
    if (!pixel->denise->window_open) {
        say(pixel->call, "  It is in the border, outside the display window.\n");
        say_color_register(pixel, 0);
        return;
    }
    unsigned bits = plane_bits(pixel, pixel->x);
    say_planes(pixel);
    int index = explain_sprite(pixel, bits);
    say_color_register(pixel, index == NO_REGISTER ? explain_playfield(pixel, bits) : index);
}

// ---- Getting there and back

// The last clock, up to now, by which Denise had just drawn the pixel; or -1.
static Clock when_drawn(const Pixel *pixel, int64_t *frame)
{
    Clock last = -1, now = pixel->call->machine->agnus.clock;
    for (int pass = 0; pass < 2; pass++) {
        const LineRecord *line = &pixel->recorder->lines[pixel->vpos][pass];
        Clock drawn = line->start + pixel->x / SLOT_PIXELS + 1;
        if (line->end > 0 && line->first == 0 && drawn <= now && drawn > last) {
            last = drawn;
            *frame = line->frame;
        }
    }
    return last;
}

bool command_why(Call *call)
{
    Debugger *debugger = call->debugger;
    const Beam *beam = &call->machine->agnus.beam;
    uint32_t x, y;
    if (!take_number(call, 0, OCS_FIELD_WIDTH - 1, &x) || !take_number(call, 0, INT32_MAX, &y) ||
        !no_more_arguments(call))
        return false;
    if (y >= (uint32_t)beam_drawn_lines(beam))
        return FAIL(call->error, "a field has %d lines; halve a Y that is from a PNG",
                    beam_drawn_lines(beam));
    Pixel pixel = {call, &call->machine->denise, debugger_recall(debugger),
                   beam_first_drawn_line(beam) + (int)y, DENISE_FIELD_LEFT + (int)x};
    int64_t frame = 0;
    Clock drawn = when_drawn(&pixel, &frame);
    if (drawn < 0)
        return FAIL(call->error, "the beam has not drawn that pixel yet");

    Moment now = peek_moment(call->machine);
    Run run = debugger->run;
    debugger_travel(debugger, MIN(now, moment_of_clock(drawn)));
    agnus_catch_up(&call->machine->agnus);
    say(call, "Pixel %u %u", x, y);
    if (pixel.denise->canvas.row)
        say(call, " is $%03X,", color_at(&pixel, pixel.x));
    say(call, " drawn in frame %lld at beam %d %d\n", (long long)frame,
        pixel.vpos + pixel.x / SLOT_PIXELS / SHORT_LINE, pixel.x / SLOT_PIXELS % SHORT_LINE);
    if (pixel.denise->canvas.row)
        explain(&pixel);
    debugger_travel(debugger, now);
    debugger->run = run;
    return true;
}
