// Denise turns bitplane and sprite words into pixels. She only consumes data, so she runs late.
//
// Writes are noted with the position at which they show, and a line is worked out in spans when it
// ends, or when CLXDAT is read:
//
//     shifters.c    when each word of bitplane data starts to show
//     sprites.c     the same for sprites; their priorities
//     chunky.c      planar to chunky
//     collisions.c  CLXDAT
//     rows.c        a line like one that has been drawn is not drawn again
//     painter.c     playfields, half-brite and HAM to RGB. This alone is skipped when nobody looks
//
// A position `x` counts hires pixels from Agnus's hpos 0, so it is 4 x hpos, and twice the
// coordinate that DIWSTRT and the sprites use. Denise's line begins in the horizontal blank, at
// hpos $12, and runs on into Agnus's next.
#ifndef OCS_DENISE_DENISE_H
#define OCS_DENISE_DENISE_H

#include "core/base/base.h"

enum {
    PLANE_COUNT = 6,
    SPRITE_COUNT = 8,
    DENISE_FIRST_HPOS = 0x12,
    DENISE_LONGEST_LINE = 228,
    DENISE_FIELD_LEFT = 2 * 0x5C,
    DENISE_FIELD_RIGHT = 2 * 0x1D4,
    DENISE_ROW_BYTES = 3 * (DENISE_FIELD_RIGHT - DENISE_FIELD_LEFT),
    DENISE_LINE_PIXELS = 1024, // the longest line, and the tail of a word that starts at its end
    DENISE_NOWHERE = INT16_MAX,
    DENISE_MAX_LOADS = 512,   // each of a line's slots can load the odd and the even planes
    DENISE_MAX_CHANGES = 256, // one for each slot
};

// Sixteen pixels enter the shift registers of some planes.
typedef struct {
    uint16_t words[PLANE_COUNT];
    int16_t x;
    uint8_t planes; // a bit for each plane that is loaded
    uint8_t hires;
} PlaneLoad;

typedef struct {
    uint16_t bpldat[PLANE_COUNT];
    uint16_t latched[PLANE_COUNT]; // BPLxDAT as it was at the last write to BPL1DAT
    uint16_t bplcon0, bplcon1;
    int16_t load_hpos[2]; // when the odd and even planes take `latched`, or DENISE_NOWHERE
    int16_t first_latch_x;
    uint16_t load_count;
    PlaneLoad loads[DENISE_MAX_LOADS];
} Shifters;

typedef struct {
    uint16_t pos, ctl, data, datb;
    int16_t x; // its comparator has run up to here
    uint8_t armed;
} Sprite;

typedef struct {
    Sprite sprite[SPRITE_COUNT];
    uint32_t used_blocks;                    // which groups of 16 `pixels` may hold any
    uint16_t pixels[DENISE_LINE_PIXELS / 2]; // for each lores pixel, two bits of each sprite
} Sprites;

// A register write that the spans have yet to reach.
typedef struct {
    int16_t x;
    uint16_t reg, value;
} DeniseChange;

// Two RGB24 pixels and two spare bytes, ready to be stored.
typedef uint64_t Shade;

// What the host wants left out of the picture. The guest still sees it collide.
typedef struct {
    uint8_t planes, sprites; // a bit for each
} HiddenLayers;

// All that decides a whole line, packed. It is all zero for a row that is not known.
typedef struct {
    uint64_t control, window, counts;
    uint64_t digest[2]; // of its colours, loads, changes and sprite pixels
} LineSetting;

enum { ROW_MOST_LOADS = 127, ROW_MOST_CHANGES = 128 }; // a line with more is not remembered

// Random bits, as many as there are to digest.
typedef struct {
    uint64_t color[32 / 4], loads[ROW_MOST_LOADS * sizeof(PlaneLoad) / 8];
    uint64_t changes[ROW_MOST_CHANGES * sizeof(DeniseChange) / 8];
    uint64_t sprite_pixels[DENISE_LINE_PIXELS / 8];
} RowKeys;

// A row of a field, and what it was drawn from. The row above it comes before it in memory.
typedef struct Row {
    uint8_t *rgb;
    const struct Row *twin; // in the other field
    const RowKeys *keys;
    uint16_t clxdat_after;
    uint8_t window_open_after;
    LineSetting setting;
} Row;

// Call it when anything but Denise has drawn in the row.
static inline void row_forget(Row *row)
{
    row->setting = (LineSetting){0};
}

// Derived from the state, and from what the host wants drawn.
typedef struct {
    uint8_t *row; // where this line's RGB goes, or NULL
    Row *record;  // of that row
    int window_start, window_stop;
    Shade shades[64 + 48];    // the palette, its half-brite copy, then HAM's three ramps
    Shade ham_keep[4];        // by HAM control code: what stays of the pixel before
    Shade last_shade;         // the colour that HAM holds
    uint8_t shade_of[64];     // by the planes' bits, in the present mode
    uint8_t sprites_over[64]; // by the planes' bits: how many sprite pairs show in front
    uint8_t is_plain;         // shade_of changes nothing
    uint8_t has_hires;
    uint8_t hidden_planes;
    uint16_t hidden_sprite_bits;
    uint16_t loads_expanded;
    uint8_t pixels[DENISE_LINE_PIXELS]; // the planes' bits at each hires pixel
} Canvas;

typedef struct {
    Clock origin; // hpos 0 of the line
    int16_t vpos;
    int16_t x; // the spans have come this far, and the registers below are as they stand there
    uint16_t color[32];
    uint16_t bplcon0, bplcon2, diwstrt, diwstop, clxcon, clxdat;
    uint8_t attached; // a bit for each sprite pair
    uint8_t window_open;
    uint16_t change_count, changes_done;
    DeniseChange changes[DENISE_MAX_CHANGES];
    Shifters shifters;
    Sprites sprites;

    Canvas canvas;
} Denise;

void denise_reset(Denise *denise, Clock line_start);

// Builds the canvas anew from the state. The rest of the line is drawn in `row`, if any.
void denise_rebuild_canvas(Denise *denise, Row *row);

// Until the canvas is next rebuilt.
void denise_hide(Denise *denise, HiddenLayers hidden);

// `now` is the slot of the write. Agnus delivers all earlier bitplane words first.
void denise_write(Denise *denise, unsigned reg, uint16_t value, Clock now);

// The same for a sprite, which does not need the bitplane words first.
void denise_write_sprite(Denise *denise, unsigned reg, uint16_t value, Clock now);

void denise_insert_change(Denise *denise, DeniseChange change);

// And for a colour, which shows at once, and so is mostly the latest change.
static inline void denise_write_color(Denise *denise, unsigned reg, uint16_t value, Clock now)
{
    DeniseChange change = {(int16_t)(4 * (now - denise->origin)), (uint16_t)reg, value};
    size_t count = denise->change_count;
    if (LIKELY(count - 1 < DENISE_MAX_CHANGES - 1 && denise->changes[count - 1].x <= change.x)) {
        denise->changes[count] = change;
        denise->change_count++;
    } else {
        denise_insert_change(denise, change);
    }
}

// What a write to BPL1DAT sets off: all six data registers are passed on to the shifters.
void denise_latch_planes(Denise *denise, Clock now);

typedef struct {
    uint16_t word[8]; // by plane, and padded to the size of a PlaneLoad
} PlaneWords;

// Writes to the first `planes` of BPLxDAT, again and again at a steady pace.
typedef struct {
    const PlaneWords *words;
    unsigned count, planes;
    int clocks_apart;
} PlaneRounds;

// The same as making each write, which machine_cuts_test holds. They follow a latch at `before`.
void denise_latch_rounds(Denise *denise, PlaneRounds rounds, Clock before);

// Works out the line as far as the beam has come.
void denise_run(Denise *denise, Clock now);
uint16_t denise_read_clxdat(Denise *denise, Clock now);

// Finishes the line, and begins the one whose hpos 0 is `line_start`, to be drawn in `row` if any.
// The painter borrows the two bytes past the row's end.
void denise_next_line(Denise *denise, Clock line_start, int vpos, Row *row);

// By then her next line must have begun. Only a write to VHPOSW can hold it up for so long.
static inline Clock denise_line_limit(const Denise *denise)
{
    return denise->origin + DENISE_LONGEST_LINE + DENISE_FIRST_HPOS;
}

// Denise's counter runs from 2 to $1C7, so it wraps one colour clock after Agnus's.
enum { COUNTER_FIRST = 2, COUNTER_END = 0x1C8, LINE_FIRST_X = 4 * DENISE_FIRST_HPOS };

// In the first lines no strobe resets the counter, and it runs through all its nine bits.
enum { FREE_RUNNING_LINES = 9 };

// Where on this line Denise's own counter equals a window or sprite coordinate.
static inline int denise_x_of(const Denise *denise, unsigned coordinate)
{
    enum { COUNTER_PERIOD = COUNTER_END - COUNTER_FIRST };
    if (UNLIKELY(denise->vpos < FREE_RUNNING_LINES)) {
        unsigned at_first_x = LINE_FIRST_X / 2 + denise->vpos * COUNTER_PERIOD;
        return LINE_FIRST_X + 2 * (int)((coordinate - at_first_x) % 512);
    }
    if (coordinate < COUNTER_FIRST || coordinate >= COUNTER_END)
        return DENISE_NOWHERE;
    return 2 * (int)(coordinate < LINE_FIRST_X / 2 ? coordinate + COUNTER_PERIOD : coordinate);
}

#endif
