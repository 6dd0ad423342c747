#include "debug/inspect/dma.h"

#include "debug/inspect/registers.h"

static const char owner_letters[OWNER_BLITTER_IDLE + 2] = ".-rkuuuussssssss123456cxABCDx";
static const char *const group_letters[GROUP_COUNT] = {".", "-",   "r",   "k",    "u",
                                                       "s", "1-6", "c x", "A-D x"};

static SlotView view_slot(const Debugger *debugger, const SlotRecord *slot, int hpos)
{
    SlotView view = {.hpos = hpos, .owner = slot_owner_name(slot->owner)};
    if (slot->events & (SLOT_READ | SLOT_WROTE)) {
        view.access = slot->events & SLOT_WROTE ? "wrote" : "read";
        view.value = slot->value;
        view.at = view_address(debugger, slot->address);
        view.register_name = custom_register_at(slot->address);
    }
    return view;
}

bool view_line(Debugger *debugger, int vpos, int from, int count, LineView *view, Error *error)
{
    const BusTrace *bus_trace = debugger_recall(debugger);
    const LineRecord *line = NULL;
    for (int hpos = from; !line && hpos < LONG_LINE; hpos++)
        line = bus_trace_line(bus_trace, vpos, hpos);
    if (!line)
        return FAIL(error, "the beam has not been there yet");
    *view = (LineView){.frame = line->frame, .vpos = vpos};
    for (OwnerGroup group = 0; group < GROUP_COUNT; group++)
        view->shares[group] = (SlotShare){owner_group_name(group), group_letters[group], 0};
    for (int hpos = 0; hpos < line->end; hpos++) {
        SlotOwner owner = line->slots[hpos].owner;
        view->letters[hpos] = (char)(hpos < line->first ? ' ' : owner_letters[owner]);
        view->shares[slot_owner_group(owner)].slots += hpos >= line->first;
    }
    for (int hpos = from; hpos < MIN(line->end, from + count); hpos++) {
        SlotView slot = view_slot(debugger, &line->slots[hpos], hpos);
        LIST_APPEND(view, slot);
    }
    return true;
}

bool view_last_slot(Debugger *debugger, SlotView *view)
{
    const BusTrace *bus_trace = debugger_recall(debugger);
    BeamPlace beam = peek_beam(debugger->machine);
    const SlotRecord *slot =
        beam.hpos > 0 ? bus_trace_slot(bus_trace, beam.vpos, beam.hpos - 1) : NULL;
    if (slot)
        *view = view_slot(debugger, slot, beam.hpos - 1);
    return slot != NULL;
}
