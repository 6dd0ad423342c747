// All that the chips did in one frame. Its times are colour clocks from the frame's start.
#ifndef OCS_DEBUG_INSPECT_FRAME_H
#define OCS_DEBUG_INSPECT_FRAME_H

#include "debug/inspect/blit.h"
#include "debug/inspect/copper.h"

enum { OWNER_UNSEEN = UINT8_MAX }; // before the history began

typedef struct {
    int64_t number;
    Clock start;
    int line_count;
    uint32_t line_starts[MOST_LINES + 1]; // and the frame's end
    Bytes owners;                         // the SlotOwner of each clock
    uint32_t shares[GROUP_COUNT];         // slots
    BlitLog blits;
    struct {
        CopperInstruction *items; // in the order in which they ran
        size_t count;
    } copper;
} FrameView;

// The size of a frame, and where the field lies in it.
typedef struct {
    int lines, slots;
    int first_line, left; // in hires pixels
    int width, height;
} Raster;

Raster view_raster(const ocs_machine *machine);

// The frame that has just ended.
FrameView view_last_frame(Debugger *debugger);
void frame_view_free(FrameView *view);

// A place beyond the end of its line is in the next, and one beyond the frame is its last slot.
Clock frame_clock_at(const FrameView *view, int vpos, int hpos);

#endif
