// A pixel's history: who wrote each bit that makes it, what that was made from, and so on back.
//
//     lineage_begin(debugger, x, y, &lineage, &error);
//     while (!lineage.complete)
//         lineage_advance(debugger, &lineage);
//
// It follows single bits, so the shifts and masks of a chunky-to-planar conversion lead to the one
// word that matters. Nothing is recorded beforehand. A quick replay, with marks on the words that
// are sought, finds the last write to any; a slow one takes down the frame before that.
//
//     transcript.c    the slow replay
//     blit_sources.c  from a bit of D to bits of A, B and C
//     cpu_sources.c   from a store, back through the registers, to loads
#ifndef OCS_DEBUG_INSPECT_LINEAGE_H
#define OCS_DEBUG_INSPECT_LINEAGE_H

#include "debug/inspect/pixel.h"

// A bit of memory: eight times its byte's address, plus its place from the left.
typedef uint32_t BitAddress;

typedef enum {
    ORIGIN_SOUGHT,
    ORIGIN_BLIT,
    ORIGIN_CPU,
    ORIGIN_DISK,
    ORIGIN_HOST,    // a file that was read, or the debugger
    ORIGIN_ANCIENT, // it has not been written since the history began
    ORIGIN_UNSOUGHT,
} Origin;

typedef struct {
    int parent;      // the step that used this bit, or -1 for the display
    char role[300];  // to that: "Plane 1", "A", "Loaded by $C01234 draw+$12"
    NamedAddress at; // of its word
    unsigned bit, value;
    bool whole_word; // a colour, for which the bit only stands
    Origin origin;
    BeamPlace beam;       // of the write
    Author author;        // the instruction that wrote it, or that started the blit
    char detail[400];     // the blit's size and formula, or the instruction
    char text[900];       // all that as a sentence
    unsigned passed_over; // later writes, which left the bit as it was
    unsigned copies;      // like the parent's, between this bit and that one
    int same_as;          // an earlier step with the same writes all the way back, or -1

    BitAddress bit_address;
    Clock before, written;
} LineageStep;

typedef struct {
    PixelView pixel;
    LineageStep *items; // a parent comes before its children
    size_t count;
    bool complete;
    int64_t searched_frames;
    Clock span; // of the next quick replay
} Lineage;

bool lineage_begin(Debugger *debugger, uint32_t x, uint32_t y, Lineage *lineage, Error *error);

// Replays a stretch of the past, and returns to the present.
void lineage_advance(Debugger *debugger, Lineage *lineage);

// The step that a coder would say drew the pixel, or set its colour: where the trail of a plane
// that is set leaves the blitter, within the making of one picture. NULL if there is none.
const LineageStep *lineage_drawer(const Lineage *lineage, bool of_color);

const char *origin_name(Origin origin);

#endif
