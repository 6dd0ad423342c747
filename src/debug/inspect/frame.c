#include "debug/inspect/frame.h"

#include <stdlib.h>
#include <string.h>

Raster view_raster(const ocs_machine *machine)
{
    const Beam *beam = &machine->agnus.beam;
    return (Raster){.lines = beam_long_frame_last_line(beam) + 1,
                    .slots = SHORT_LINE,
                    .first_line = beam_first_drawn_line(beam),
                    .left = DENISE_FIELD_LEFT,
                    .width = OCS_FIELD_WIDTH,
                    .height = beam_drawn_lines(beam)};
}

static const LineRecord *line_of_frame(const BusTrace *bus_trace, int vpos, int64_t frame)
{
    for (const LineRecord *line = bus_trace->lines[vpos]; line < bus_trace->lines[vpos] + 2; line++)
        if (line->end > 0 && line->frame == frame)
            return line;
    return NULL;
}

// Lines that were not seen, before the history began, count as short.
static void place_lines(FrameView *view, const BusTrace *bus_trace, Clock end)
{
    Clock starts[MOST_LINES + 1];
    for (int vpos = 0; vpos < MOST_LINES; vpos++)
        view->line_count =
            line_of_frame(bus_trace, vpos, view->number) ? vpos + 1 : view->line_count;
    starts[view->line_count] = end;
    for (int vpos = view->line_count - 1; vpos >= 0; vpos--) {
        const LineRecord *line = line_of_frame(bus_trace, vpos, view->number);
        starts[vpos] = line ? MIN(line->start, starts[vpos + 1]) : starts[vpos + 1] - SHORT_LINE;
    }
    view->start = starts[0];
    for (int vpos = 0; vpos <= view->line_count; vpos++)
        view->line_starts[vpos] = (uint32_t)(starts[vpos] - view->start);
}

static void add_line(const Debugger *debugger, FrameView *view, const LineRecord *line, int vpos,
                     uint16_t *copper_word)
{
    for (int hpos = line->first; hpos < line->end; hpos++) {
        const SlotRecord *slot = &line->slots[hpos];
        if (view->line_starts[vpos] + hpos < view->owners.size)
            view->owners.data[view->line_starts[vpos] + hpos] = slot->owner;
        view->shares[slot_owner_group(slot->owner)]++;
        if (slot->events & SLOT_COPPER_FETCHED) {
            CopperInstruction ran =
                view_copper_words(debugger, slot->address - 2, *copper_word, slot->value);
            ran.has_run = true;
            ran.last_ran = (BeamPlace){view->number, vpos, hpos};
            LIST_APPEND(&view->copper, ran);
        }
        *copper_word = slot->owner == OWNER_COPPER ? slot->value : *copper_word;
    }
}

FrameView view_last_frame(Debugger *debugger)
{
    const BusTrace *bus_trace = debugger_recall(debugger);
    FrameView view = {.number = debugger->machine->frame - 1};
    place_lines(&view, bus_trace, debugger->machine->agnus.clock);
    view.owners.size = view.line_starts[view.line_count];
    view.owners.data = memset(memory_allocate(view.owners.size), OWNER_UNSEEN, view.owners.size);
    uint16_t copper_word = 0;
    for (int vpos = 0; vpos < view.line_count; vpos++) {
        const LineRecord *line = line_of_frame(bus_trace, vpos, view.number);
        if (line)
            add_line(debugger, &view, line, vpos, &copper_word);
    }
    view.blits = view_blits_of_frame(debugger, view.number, true);
    return view;
}

void frame_view_free(FrameView *view)
{
    bytes_free(&view->owners);
    free(view->blits.items);
    free(view->copper.items);
    *view = (FrameView){0};
}

Clock frame_clock_at(const FrameView *view, int vpos, int hpos)
{
    int64_t time = (int64_t)view->line_starts[MIN(MAX(vpos, 0), view->line_count)] + MAX(hpos, 0);
    return view->start + MIN(time, (int64_t)view->line_starts[view->line_count] - 1);
}
