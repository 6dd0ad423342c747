// Blits: decoded, as they go on, and as a frame's list.
#ifndef OCS_DEBUG_INSPECT_BLIT_H
#define OCS_DEBUG_INSPECT_BLIT_H

#include "debug/inspect/place.h"

// In the order A, B, C, D, which is not that of their registers.
typedef struct {
    const char *name;
    BlitterChannel channel;
    uint16_t enable; // in BLTCON0
} BlitChannelName;

extern const BlitChannelName blit_channels[CHANNEL_COUNT];

// What a blit is set to do.
typedef struct {
    char uses[CHANNEL_COUNT + 1]; // "A-CD"
    uint8_t minterm;
    bool is_line, descending;
    unsigned width, height; // in words and rows. A line has `height` dots
    char text[80];          // "4 words x 6 rows, ascending"
} BlitJob;

typedef struct {
    const char *name;
    bool on;
    uint16_t data;
    unsigned shift; // of A and B
    int modulo;
    NamedAddress pointer;
} BlitChannelView;

// What a channel moved in the slot that has just passed.
typedef struct {
    const char *channel; // or NULL
    bool wrote;
    uint16_t value;
    NamedAddress at;
} BlitAccess;

typedef struct {
    bool running, held;   // while its DMA is off
    uint32_t done, total; // words, or dots
    char text[120];       // "4 of 24 words done, next is row 1, word 0"
    BlitAccess access;
} BlitProgress;

// The blit that is running, or else the registers as they are.
typedef struct {
    BlitJob job;
    char formula[48];
    BlitChannelView channels[CHANNEL_COUNT];
    uint16_t first_word_mask, last_word_mask;
    int error_term; // of a line
    bool priority, zero;
    BlitProgress progress;
    Author starter;
} BlitterView;

typedef struct {
    BlitJob job;
    BeamPlace start, end;
    bool ended;
    uint32_t taken, waited; // slots
    uint32_t destination;
    Author starter;
} LoggedBlit;

typedef struct {
    int64_t frame;
    LoggedBlit *items;
    size_t count;
    uint32_t taken, waited;
} BlitLog;

BlitJob view_blit_job(const Blitter *blitter);
BlitterView view_blitter(const Debugger *debugger);

// Of a frame that the bus trace remembers. `with_overlap` adds one that began in the frame before.
BlitLog view_blits_of_frame(Debugger *debugger, int64_t frame, bool with_overlap);

// The blits that have started in this frame, or in the last if there are none yet.
BlitLog view_blit_log(Debugger *debugger);

#endif
