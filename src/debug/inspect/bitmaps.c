#include "debug/inspect/bitmaps.h"

#include "debug/inspect/blit.h"

#include <stdlib.h>

enum { MOST_DRAWN_WORDS = 1 << 18, MOST_LINE_ROW_WORDS = 64 };

static Bitmap blank_bitmap(int width, int height)
{
    return (Bitmap){.width = width,
                    .height = height,
                    .words = memory_allocate((size_t)width * height * sizeof(uint16_t)),
                    .marked_word = -1};
}

void bitmaps_free(Bitmaps *bitmaps)
{
    for (size_t i = 0; i < bitmaps->count; i++)
        free(bitmaps->items[i].words);
    bitmaps->count = 0;
}

// ---- Memory

Bitmap *bitmaps_add_memory(Bitmaps *bitmaps, const ocs_machine *machine, uint32_t address,
                           int width, int height, int stride)
{
    Bitmap *bitmap = &bitmaps->items[bitmaps->count++];
    *bitmap = blank_bitmap(width, height);
    bitmap->address = address;
    bitmap->stride = stride;
    for (int i = 0; i < width * height; i++) {
        uint8_t bytes[2];
        ocs_read_memory(machine, (address + i / width * stride + 2 * (i % width)) & ADDRESS_MASK,
                        bytes, 2);
        bitmap->words[i] = load_be16(bytes);
    }
    return bitmap;
}

bool view_planes_in_memory(const Debugger *debugger, PlaneLayout layout, Bitmaps *view,
                           Error *error)
{
    *view = (Bitmaps){0};
    if (layout.width - 1 >= WIDEST_PLANE || layout.height - 1 >= TALLEST_PLANE ||
        layout.planes - 1 >= MOST_BITMAPS)
        return FAIL(error, "a bitmap is from 1 x 1 to %d x %d pixels, in 1 to %d planes",
                    WIDEST_PLANE, TALLEST_PLANE, MOST_BITMAPS);
    uint32_t words = (layout.width + 15) / 16, copies = layout.masked ? 2 : 1;
    uint32_t stride = 2 * words * (layout.interleaved ? copies * layout.planes : 1);
    for (uint32_t i = 0, address = layout.address; i < layout.planes; i++) {
        Bitmap *plane = bitmaps_add_memory(view, debugger->machine, address, (int)words,
                                           (int)layout.height, (int)stride);
        APPEND(plane->title, "Plane %u at $%06X", i + 1, address);
        address += layout.spacing ? (uint32_t)layout.spacing
                                  : 2 * words * (layout.interleaved ? copies : layout.height);
    }
    return true;
}

// ---- What the display fetched

// Returns how many words there were. `words` may be NULL.
static int fetches_in_line(const BusTrace *bus_trace, unsigned plane, int vpos, uint16_t *words,
                           uint32_t *first_address)
{
    const LineRecord *line = bus_trace_line(bus_trace, vpos, SHORT_LINE - 1);
    int count = 0;
    for (int hpos = 0; line && hpos < line->end; hpos++) {
        const SlotRecord *slot = &line->slots[hpos];
        if (slot->owner != OWNER_BITPLANE + plane)
            continue;
        *first_address = *first_address == UINT32_MAX ? slot->address : *first_address;
        if (words)
            words[count] = slot->value;
        count++;
    }
    return count;
}

typedef struct {
    int first, end;
} Band; // of raster lines

static Bitmap bitmap_from_fetches(const BusTrace *bus_trace, unsigned plane, Band band)
{
    int width = 0, first = MOST_LINES, end = 0;
    uint32_t address = UINT32_MAX;
    for (int vpos = band.first; vpos < band.end; vpos++) {
        int count = fetches_in_line(bus_trace, plane, vpos, NULL, &address);
        width = MAX(width, count);
        first = count ? MIN(first, vpos) : first;
        end = count ? vpos + 1 : end;
    }
    Bitmap bitmap = blank_bitmap(width, MAX(end - first, 0));
    for (int vpos = first; vpos < end; vpos++)
        fetches_in_line(bus_trace, plane, vpos, bitmap.words + (vpos - first) * width, &address);
    bitmap.address = address;
    for (int vpos = first + 1; vpos < end && bitmap.stride == 0; vpos++) {
        uint32_t next = UINT32_MAX;
        if (fetches_in_line(bus_trace, plane, vpos, NULL, &next))
            bitmap.stride = (int)(next - address);
    }
    APPEND(bitmap.title, "Plane %u from $%06X, lines %d to %d", plane + 1, address, first, end - 1);
    return bitmap;
}

static Bitmaps planes_from_fetches(const BusTrace *bus_trace, Band band)
{
    Bitmaps planes = {0};
    for (unsigned plane = 0; plane < PLANE_COUNT; plane++) {
        Bitmap bitmap = bitmap_from_fetches(bus_trace, plane, band);
        if (bitmap.height > 0)
            planes.items[planes.count++] = bitmap;
        else
            free(bitmap.words);
    }
    return planes;
}

bool view_fetched_planes(Debugger *debugger, Bitmaps *view, Error *error)
{
    *view = planes_from_fetches(debugger_recall(debugger), (Band){0, MOST_LINES});
    return view->count > 0 || FAIL(error, "no bitplane has been fetched in the last frame");
}

// Of the runs of lines that fetch alike and without a leap, the one that fetches most.
static Band main_band(const BusTrace *bus_trace)
{
    Band best = {0};
    int most = 0, words_above = 0;
    uint32_t address_above = 0;
    for (int vpos = 0, first = 0; vpos < MOST_LINES; vpos++) {
        int words = 0;
        uint32_t address = UINT32_MAX;
        for (unsigned plane = 0; plane < PLANE_COUNT; plane++)
            words += fetches_in_line(bus_trace, plane, vpos, NULL, &address);
        if (words != words_above || abs((int)(address - address_above)) > WIDEST_PLANE / 8)
            first = vpos;
        words_above = words;
        address_above = address;
        if (words * (vpos + 1 - first) > most) {
            most = words * (vpos + 1 - first);
            best = (Band){first, vpos + 1};
        }
    }
    return best;
}

static bool is_evenly_spaced(const Bitmaps *planes)
{
    for (const Bitmap *plane = planes->items + 2; plane < planes->items + planes->count; plane++)
        if (plane->address - plane[-1].address != plane[-1].address - plane[-2].address)
            return false;
    return true;
}

bool view_displayed_layout(Debugger *debugger, PlaneLayout *layout)
{
    const BusTrace *bus_trace = debugger_recall(debugger);
    Bitmaps planes = planes_from_fetches(bus_trace, main_band(bus_trace));
    if (planes.count == 0)
        return false;
    const Bitmap *first = &planes.items[0];
    uint32_t row = 2 * (uint32_t)first->width,
             stride = first->stride > 0 && first->stride <= WIDEST_PLANE / 8
                          ? (uint32_t)first->stride
                          : row;
    uint32_t apart = planes.count > 1 ? planes.items[1].address - first->address : 0;
    *layout = (PlaneLayout){.address = first->address,
                            .width = 8 * stride,
                            .height = first->height,
                            .planes = planes.count,
                            .is_ham = peek_custom(debugger->machine, BPLCON0) & BPLCON0_HOMOD &&
                                      planes.count > 4};
    layout->interleaved = apart >= row && apart * planes.count == stride;
    if (layout->interleaved)
        layout->width = 8 * apart;
    else if (apart > 0 && apart % stride == 0 && apart / stride <= TALLEST_PLANE)
        layout->height = apart / stride;
    else if (apart != 0 && is_evenly_spaced(&planes))
        layout->spacing = (int32_t)apart;
    else
        layout->planes = 1;
    bitmaps_free(&planes);
    return true;
}

// ---- A blit's channels

static void add_channel(Bitmaps *view, const ocs_machine *machine, const Blitter *start,
                        const BlitChannelName *named)
{
    const Blitter *now = &machine->agnus.blitter;
    int width = now->width, height = MIN(now->height, MOST_DRAWN_WORDS / width);
    int modulo = start->modulo[named->channel], stride = 2 * width + modulo;
    int next = (int)blit_words_done(now);
    uint32_t top_left = start->pointer[named->channel];
    if (start->bltcon1 & BLTCON1_DESC) {
        top_left -= (uint32_t)((height - 1) * stride + 2 * (width - 1));
        next = width * height - 1 - next;
    }
    top_left &= machine->agnus.wiring.address_mask;
    Bitmap *bitmap = bitmaps_add_memory(view, machine, top_left, width, height, stride);
    bitmap->marked_word = now->running ? next : -1;
    APPEND(bitmap->title, "%s at $%06X, %d x %d, modulo %d", named->name, top_left, width, height,
           modulo);
}

// The rectangle that a line can reach from its first word.
static void add_line_area(Bitmaps *view, const ocs_machine *machine, const Blitter *start)
{
    bool up = start->bltcon1 & (start->bltcon1 & BLTCON1_SUD ? BLTCON1_SUL : BLTCON1_AUL);
    int stride = start->modulo[CHANNEL_C], rows = machine->agnus.blitter.height;
    int width = MIN(rows / 16 + 2, MIN(MAX(abs(stride) / 2, 1), MOST_LINE_ROW_WORDS));
    bool left = start->bltcon1 & (start->bltcon1 & BLTCON1_SUD ? BLTCON1_AUL : BLTCON1_SUL);
    uint32_t top_left =
        start->pointer[CHANNEL_C] - (up ? (rows - 1) * stride : 0) - (left ? 2 * (width - 1) : 0);
    top_left &= machine->agnus.wiring.address_mask;
    Bitmap *bitmap = bitmaps_add_memory(view, machine, top_left, width, rows, stride);
    APPEND(bitmap->title, "C and D at $%06X, %d bytes a row", top_left, stride);
}

bool view_blit_channels(const Debugger *debugger, Bitmaps *view, Error *error)
{
    const LastWriters *last_writers = &debugger->last_writers;
    *view = (Bitmaps){0};
    if (!last_writers->blit_starter.kind || debugger->machine->agnus.blitter.width == 0)
        return FAIL(error, "the debugger has not seen a blit start");
    if (last_writers->blit.bltcon1 & BLTCON1_LINE)
        add_line_area(view, debugger->machine, &last_writers->blit);
    else
        for (int i = 0; i < CHANNEL_COUNT; i++)
            if (last_writers->blit.bltcon0 & blit_channels[i].enable)
                add_channel(view, debugger->machine, &last_writers->blit, &blit_channels[i]);
    return view->count > 0 || FAIL(error, "the blit uses no channel");
}
