// What a coder should know of a finished profile.
#ifndef OCS_DEBUG_PROFILE_SUMMARY_H
#define OCS_DEBUG_PROFILE_SUMMARY_H

#include "debug/profile/profiler.h"

enum { MOST_GROWTHS = 3 };

// A routine's own clocks in one picture, and in those around it.
typedef struct {
    const Routine *routine;
    bool of_blits; // that it started
    uint64_t clocks, usual;
} Growth;

typedef struct {
    const TimedPicture *picture;
    uint64_t usual; // clocks that its neighbours use
    unsigned growth_count;
    Growth growths[MOST_GROWTHS]; // the greatest first
} PictureStory;

// Pictures in a row at one pace, or else a time without any.
typedef struct {
    int64_t first_frame, last_frame;
    size_t pictures, late;
    uint32_t pace;
    bool never_waits;
    double rate;          // pictures a second
    uint64_t usual, most; // used clocks of the median picture, and of the fullest
    Load load;
    const Routine *hottest; // or NULL
} Stretch;

typedef struct {
    int64_t first_frame, last_frame;
    double frames;               // with parts of frames
    size_t pictures;             // whole ones
    const TimedPicture *usual;   // the median by how full its frames are, or NULL
    PictureStory worst;          // if there are pictures
    uint64_t usual_frame;        // clocks that the median frame uses
    const FrameProfile *fullest; // or NULL
    TABLE_OF(PictureStory) late;
    TABLE_OF(Stretch) stretches; // without the few frames between two
    BlitCost blits;
} ProfileSummary;

// These refer to the profiler, which must have KEEP_SHARES.
ProfileSummary profile_summary(const Profiler *profiler);
void profile_summary_free(ProfileSummary *summary);
PictureStory picture_story(const Profiler *profiler, size_t which);

// The one with the most time of its own in those pictures, on the chip that is their limit, or
// NULL.
const Routine *hottest_routine(const Profiler *profiler, PictureRange range);

static inline bool blitter_is_limit(const Load *load)
{
    return 2 * load_blitter_bound(load) > load->used;
}

#endif
