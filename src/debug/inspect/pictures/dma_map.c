#include "debug/inspect/pictures/chart.h"
#include "debug/inspect/pictures/pictures.h"

enum { SLOT_WIDTH = 4, SLOT_HEIGHT = 2, SCALE_STEP = 32, TICK = 3, SWATCH = FONT_HEIGHT };
enum { MAP_LEFT = 40, MAP_TOP = 42 };

static const Rgb group_colors[GROUP_COUNT] = {
    [GROUP_FREE] = 0x000000,      [GROUP_CPU] = 0x707884,    [GROUP_REFRESH] = 0x48386C,
    [GROUP_DISK] = 0xFFFFFF,      [GROUP_AUDIO] = 0xF04848,  [GROUP_SPRITES] = 0xE868E0,
    [GROUP_BITPLANES] = 0x2C64E0, [GROUP_COPPER] = 0xFFD830, [GROUP_BLITTER] = 0x28C888,
};

uint32_t owner_group_color(OwnerGroup group)
{
    return group_colors[group];
}

static int line_count(const ocs_machine *machine)
{
    return beam_long_frame_last_line(&machine->agnus.beam) + 1;
}

static void draw_legend(Picture *picture, int x, int y, const BusTrace *bus_trace, int lines)
{
    unsigned counts[GROUP_COUNT] = {0}, total = 0;
    for (int i = 0; i < lines * LONG_LINE; i++) {
        const SlotRecord *slot = bus_trace_slot(bus_trace, i / LONG_LINE, i % LONG_LINE);
        counts[slot ? slot_owner_group(slot->owner) : GROUP_FREE] += slot != NULL;
        total += slot != NULL;
    }
    chart_fill(picture, 0, y - TICK, picture->width, CHART_LINE_HEIGHT, CHART_PAPER);
    for (OwnerGroup group = 0; group < GROUP_COUNT; group++) {
        chart_fill(picture, x - 1, y - 1, SWATCH + 2, SWATCH + 2, group_colors[GROUP_CPU]);
        chart_fill(picture, x, y, SWATCH, SWATCH, group_colors[group]);
        x = chart_text(picture, x + SWATCH + TICK, y, "%s %.0f%% ", owner_group_name(group),
                       100.0 * counts[group] / MAX(total, 1));
    }
}

static void draw_scales(Picture *picture, int lines)
{
    for (int hpos = 0; hpos < LONG_LINE; hpos += SCALE_STEP / 2) {
        int x = MAP_LEFT + hpos * SLOT_WIDTH;
        chart_text(picture, x, MAP_TOP - CHART_LINE_HEIGHT, "%d", hpos);
        chart_fill(picture, x, MAP_TOP - TICK, 1, TICK, CHART_INK);
    }
    for (int vpos = 0; vpos < lines; vpos += SCALE_STEP / 2) {
        int y = MAP_TOP + vpos * SLOT_HEIGHT;
        chart_text(picture, CHART_MARGIN, y - TICK, "%3d", vpos);
        chart_fill(picture, MAP_LEFT - TICK, y, TICK, 1, CHART_INK);
    }
}

static void draw_title(Picture *picture, BeamPlace beam)
{
    long long frame = beam.frame;
    if (beam.vpos == 0 && beam.hpos == 0) {
        chart_text(picture, MAP_LEFT, CHART_MARGIN, "DMA slots of frame %lld", frame - 1);
        return;
    }
    chart_text(picture, MAP_LEFT, CHART_MARGIN,
               "DMA slots of frame %lld up to the beam (<) at %d %d, and of the frame before from "
               "there on",
               frame, beam.vpos, beam.hpos);
    chart_text(picture, MAP_LEFT + LONG_LINE * SLOT_WIDTH + 2,
               MAP_TOP + beam.vpos * SLOT_HEIGHT - TICK, "<");
}

void picture_of_dma(Picture *picture, const BusTrace *bus_trace, const ocs_machine *machine)
{
    int lines = line_count(machine), bottom = MAP_TOP + lines * SLOT_HEIGHT;
    chart_begin(picture, MAP_LEFT + LONG_LINE * SLOT_WIDTH + CHART_MARGIN,
                bottom + CHART_LINE_HEIGHT + CHART_MARGIN + TICK);
    for (int vpos = 0; vpos < lines; vpos++) {
        for (int hpos = 0; hpos < LONG_LINE; hpos++) {
            const SlotRecord *slot = bus_trace_slot(bus_trace, vpos, hpos);
            if (slot)
                chart_fill(picture, MAP_LEFT + hpos * SLOT_WIDTH, MAP_TOP + vpos * SLOT_HEIGHT,
                           SLOT_WIDTH, SLOT_HEIGHT, group_colors[slot_owner_group(slot->owner)]);
        }
    }
    draw_title(picture, peek_beam(machine));
    draw_scales(picture, lines);
    draw_legend(picture, MAP_LEFT, bottom + CHART_MARGIN, bus_trace, lines);
}

static void tint(uint8_t *pixel, int count, Rgb color)
{
    for (; count > 0; count--, pixel += PICTURE_PIXEL_BYTES)
        for (int i = 0; i < PICTURE_PIXEL_BYTES; i++)
            pixel[i] = (uint8_t)((pixel[i] + 2 * (color >> (16 - 8 * i) & 0xFF)) / 3);
}

void picture_overlay_dma(Picture *picture, const BusTrace *bus_trace, const ocs_machine *machine)
{
    int first_line = beam_first_drawn_line(&machine->agnus.beam);
    for (int y = 0; y < picture->height; y++) {
        for (int x = 0, end; x < picture->width; x = end) {
            int slots = (x + DENISE_FIELD_LEFT) / SLOT_WIDTH; // the right edge is in the next line
            end = MIN((slots + 1) * SLOT_WIDTH - DENISE_FIELD_LEFT, picture->width);
            const SlotRecord *slot = bus_trace_slot(
                bus_trace, first_line + y / 2 + slots / SHORT_LINE, slots % SHORT_LINE);
            if (slot && slot->owner != OWNER_NONE)
                tint(picture_pixel(picture, x, y), end - x,
                     group_colors[slot_owner_group(slot->owner)]);
        }
    }
    draw_legend(picture, TICK, picture->height - CHART_LINE_HEIGHT + TICK, bus_trace,
                line_count(machine));
}
