// Cuts a run into pictures, and tells which are late.
//
// A picture is one round of the program: from one beat to the next of the same kind and place. The
// beat is the main program's coming out of its wait for the frame. Where it has none, it is the
// interrupt that does the work or, if the program never waits, the swap of the display's buffers.
//
// Its pace is the number of frames that the pictures around it take. It is late if it takes more,
// and was not merely waiting, unless a queue of buffers hid a small overrun. So an effect that runs
// at 25 Hz throughout is never late.
#ifndef OCS_DEBUG_PROFILE_PICTURES_H
#define OCS_DEBUG_PROFILE_PICTURES_H

#include "debug/profile/cost.h"
#include "debug/symbols/files/tables.h"

enum {
    SLOWEST_PICTURE = 25,   // frames. What takes longer is a pause, as for loading
    MOST_PENDING_SWAPS = 2, // a picture reaches the screen during one of the next so many
};

typedef enum { BEAT_NONE, BEAT_WAKE, BEAT_INTERRUPT, BEAT_SWAP } BeatKind;

// A routine's own time in a picture.
typedef struct {
    uint32_t routine;
    uint32_t cpu, blitter; // without its waits; and of the blits that it started
} Share;

typedef struct {
    int64_t frame, last_frame; // in which it began, and in which its work ended
    Clock start;
    Load load;
    uint64_t used;  // as the load's, but without the main program if interrupts make the picture
    int vpos;       // where it began
    uint32_t place; // of the beat
    uint32_t frames, pace;  // that it took, and that it should have
    uint32_t swaps;         // of the display
    uint32_t longest_shown; // frames, of the buffers that those swaps took away
    uint8_t beat;           // a BeatKind. With none, it is only what lay between pictures
    bool late;
    size_t first_share, share_count;
} TimedPicture;

typedef struct {
    BeatKind kind;
    uint32_t place; // a site
    Clock clock;
    bool waited; // a wait that is not needed beats too
} Beat;

// What is known of a place that has beaten.
typedef struct {
    uint32_t place;
    Clock last, last_waited;
    uint32_t swaps; // the rhythm's, at its last
    int steadiness; // grows when it comes at the same place on the screen again
} Pulse;

enum { KEPT_PULSES = 16 };

typedef struct {
    Clock frame_clocks;
    Beat opening;      // of the picture in progress
    unsigned in_a_row; // whole pictures up to it
    Clock last_wake, last_swap;
    uint32_t swaps;
    Clock main_stood_back; // when it last rested or loaded, or interrupts did much of the work
    Pulse pulses[KEPT_PULSES];
} Rhythm;

typedef enum {
    CUT_NONE,
    CUT_PICTURE,
    CUT_BREAK, // a picture begins, but what ends is none
} Cut;

void rhythm_start(Rhythm *rhythm, Clock now, Clock frame_clocks);

Cut rhythm_hear(Rhythm *rhythm, Beat beat);

// Sets a picture's pace and `late` by those around it, which have their `frames`.
void picture_judge(TimedPicture *pictures, size_t count, size_t which, Clock frame_clocks);
uint32_t picture_frames(const TimedPicture *picture, Clock frame_clocks);

// Not if the program did next to nothing before and now much for long: it is setting something up.
// Nor if the display went on at its slow pace: then beats were missed.
bool is_one_picture(const TimedPicture *picture, const TimedPicture *before, Clock frame_clocks);

// The nearest pictures of the same effect, on one side or the other. They end at `end`.
typedef struct {
    size_t first, end;
} PictureRange;

PictureRange pictures_around(const TimedPicture *pictures, size_t count, size_t which,
                             size_t reach);

// The frames that it has for its work. One that keeps no pace has what it takes.
static inline uint32_t picture_room(const TimedPicture *picture)
{
    return picture->beat == BEAT_SWAP && !picture->late ? picture->frames : picture->pace;
}

// A late one is worse than any that is not. Otherwise it is the fuller of its frames.
bool picture_is_worse(const TimedPicture *picture, const TimedPicture *other);

#endif
