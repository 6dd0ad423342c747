// Holds a budget's least picture rate.
//
// A display shows pictures only at whole frames, so the rule is in frames: any n pictures in a row
// may take n x 50 / rate frames, rounded up (60 on NTSC). At 50, 25 and 12.5 that is one, two and
// four frames for every picture, and a quick picture never makes up for a slow one.
#ifndef OCS_HARNESS_PICTURE_RATE_H
#define OCS_HARNESS_PICTURE_RATE_H

#include "debug/profile/picture_hash.h"
#include "harness/result.h"
#include "harness/test_file.h"
#include "ocsemu/ocsemu.h"

// A picture may take `frames` / `pictures` frames.
typedef struct {
    int64_t frames, pictures;
} Pace;

typedef struct {
    const Part *part;
    Pace pace;
    int64_t due; // the offset by which the next picture must come, times pace.pictures
    int64_t pictures, last_picture, longest_wait;
    int64_t late_pictures, first_late, picture_before_late; // the last two are offsets

    bool interlaced, changed_before;
    uint64_t hash, earlier_hashes[2]; // of the area: in this field so far, and in the two before
    BitmapHash bitmap, bitmap_before;
} PictureRate;

bool picture_rate_is_testable(const Part *part, bool ntsc, Error *error);
PictureRate picture_rate_start(const Part *part, bool ntsc);

// For COUNT_BITPLANES: call it from the observer at the end of each line.
void picture_rate_line(PictureRate *rate, ocs_machine *machine);

// Whether the frame that has just ended showed a new picture. Call this or the next, and not both.
bool picture_rate_sees_new(PictureRate *rate, const ocs_machine *machine, int64_t offset,
                           bool marked);

// Call it after each frame, from two before the part's first, which has offset 0. COUNT_PIXELS
// needs them drawn.
void picture_rate_frame(PictureRate *rate, const ocs_machine *machine, int64_t offset, bool marked);

// Call it after the last, which was `frame`.
void picture_rate_finish(const PictureRate *rate, int64_t frame, Result *result);

#endif
