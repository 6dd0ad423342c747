#include "debug/profile/pictures.h"

#include <stdlib.h>

enum {
    FIRST_WAKE_FRAMES = 4, // that the main program gets, before other beats are listened to
    SAME_PLACE = 6 * SHORT_LINE,
    STEADY = 3,
    ESTABLISHED = 8, // pictures in a row
    STANDS_BACK_FRAMES = 10,
    SHORTEST_PAUSE = 10,
    PACE_REACH = 50,
    FEWEST_FOR_A_PACE = 4,
};

void rhythm_start(Rhythm *rhythm, Clock now, Clock frame_clocks)
{
    *rhythm = (Rhythm){.frame_clocks = frame_clocks,
                       .opening = {.clock = now},
                       .main_stood_back = now - STANDS_BACK_FRAMES * frame_clocks,
                       .last_wake = now - (SLOWEST_PICTURE - FIRST_WAKE_FRAMES) * frame_clocks};
}

// Interlaced fields differ by a line, so the slack grows with the time.
static bool is_whole_frames(const Rhythm *rhythm, Clock time)
{
    Clock frames = (time + rhythm->frame_clocks / 2) / rhythm->frame_clocks;
    return llabs(time - frames * rhythm->frame_clocks) <= SAME_PLACE + frames * SHORT_LINE / 2;
}

static Pulse *find_pulse(Rhythm *rhythm, uint32_t place)
{
    Pulse *oldest = rhythm->pulses;
    for (Pulse *pulse = rhythm->pulses; pulse < rhythm->pulses + KEPT_PULSES; pulse++) {
        if (pulse->last && pulse->place == place)
            return pulse;
        if (pulse->last < oldest->last)
            oldest = pulse;
    }
    *oldest = (Pulse){.place = place, .steadiness = 1};
    return oldest;
}

// A loader waits too, for the disk and for timers, but not in step with the beam.
static bool wake_counts(Rhythm *rhythm, Pulse *pulse, Beat beat)
{
    bool is_again =
        pulse->last_waited && beat.clock - pulse->last_waited < rhythm->frame_clocks / 2;
    if (beat.waited && !is_again) {
        if (pulse->last_waited && is_whole_frames(rhythm, beat.clock - pulse->last_waited))
            pulse->steadiness = MIN(pulse->steadiness + 2, 4 * STEADY);
        else if (pulse->last_waited)
            pulse->steadiness = MAX(pulse->steadiness - 1, -STEADY);
        pulse->last_waited = beat.clock;
    }
    bool takes_over = rhythm->opening.kind != BEAT_WAKE && rhythm->in_a_row >= ESTABLISHED;
    if (pulse->steadiness < (takes_over ? STEADY : 0))
        return false;
    rhythm->last_wake = beat.clock;
    return true;
}

// `pulse` is of this place, before this beat.
static Cut choose_cut(const Rhythm *rhythm, Beat beat, const Pulse *pulse)
{
    Clock before = pulse->last;
    const Beat *opening = &rhythm->opening;
    Clock time = beat.clock - opening->clock, half = rhythm->frame_clocks / 2;
    if (beat.kind != opening->kind)
        return CUT_BREAK;
    Cut whole = time > SLOWEST_PICTURE * rhythm->frame_clocks + half ? CUT_BREAK : CUT_PICTURE;
    // Some waits are passed many times a frame. But one that was not needed may follow closely.
    if (beat.place == opening->place)
        return time > 2 * half - half / 4 || beat.clock - before > half ||
                       (!opening->waited && beat.waited)
                   ? whole
                   : CUT_NONE;
    // A main loop may be written out once for each buffer. Then each place sees several swaps.
    if (beat.kind == BEAT_WAKE && rhythm->last_swap > opening->clock && time > half && before &&
        rhythm->swaps - pulse->swaps > 1 && is_whole_frames(rhythm, time))
        return whole;
    bool has_moved_on = before > opening->clock && beat.clock - before > half &&
                        time > rhythm->frame_clocks + half / 4;
    return has_moved_on || (!before && rhythm->in_a_row == 0) ? CUT_BREAK : CUT_NONE;
}

// Other beats count only in the absence of wakes.
static bool stands_in(const Rhythm *rhythm, Beat beat)
{
    bool is_for_interrupts =
        beat.clock - rhythm->main_stood_back < STANDS_BACK_FRAMES * rhythm->frame_clocks;
    return beat.clock - rhythm->last_wake > SLOWEST_PICTURE * rhythm->frame_clocks &&
           is_for_interrupts == (beat.kind == BEAT_INTERRUPT);
}

Cut rhythm_hear(Rhythm *rhythm, Beat beat)
{
    if (beat.kind == BEAT_SWAP) {
        rhythm->last_swap = beat.clock;
        rhythm->swaps++;
    }
    if (beat.kind != BEAT_WAKE && !stands_in(rhythm, beat))
        return CUT_NONE;
    Pulse *pulse = find_pulse(rhythm, beat.place);
    Pulse before = *pulse;
    pulse->last = beat.clock;
    pulse->swaps = rhythm->swaps;
    if (beat.kind == BEAT_WAKE && !wake_counts(rhythm, pulse, beat))
        return CUT_NONE;
    Cut cut = choose_cut(rhythm, beat, &before);
    if (cut != CUT_NONE) {
        rhythm->in_a_row = cut == CUT_PICTURE ? rhythm->in_a_row + 1 : 0;
        rhythm->opening = beat;
    }
    return cut;
}

// ---- Judging

// An interrupt may delay the beat by some lines.
static uint64_t frames_by_time(const TimedPicture *picture, uint64_t frame)
{
    return (cost_total(&picture->load.cpu) + frame * 3 / 4) / frame;
}

uint32_t picture_frames(const TimedPicture *picture, Clock frame_clocks)
{
    uint64_t frame = (uint64_t)frame_clocks, by_time = frames_by_time(picture, frame);
    uint64_t by_use = (picture->used + frame - SAME_PLACE) / frame;
    return (uint32_t)MAX(MAX(by_time, by_use), 1);
}

bool is_one_picture(const TimedPicture *picture, const TimedPicture *before, Clock frame_clocks)
{
    bool is_pause = picture->frames >= before->frames + SHORTEST_PAUSE &&
                    before->used < (uint64_t)frame_clocks / 10;
    bool is_several = before->beat && before->frames > 1 && before->swaps == 1 &&
                      picture->swaps > 1 && picture->swaps * before->frames >= picture->frames;
    bool went_on = picture->swaps > MOST_PENDING_SWAPS && picture->swaps < picture->frames;
    return !is_pause && !is_several && !went_on;
}

PictureRange pictures_around(const TimedPicture *pictures, size_t count, size_t which, size_t reach)
{
    PictureRange range = {which, which + 1};
    while (range.first > 0 && which - range.first < reach && pictures[range.first - 1].beat)
        range.first--;
    while (range.end < count && range.end - which <= reach && pictures[range.end].beat)
        range.end++;
    return range;
}

// The fewest frames within which that many of the pictures stay.
static uint32_t frames_for(const TimedPicture *pictures, PictureRange range, size_t percent)
{
    size_t counts[SLOWEST_PICTURE + 1] = {0}, within = 0;
    for (size_t i = range.first; i < range.end; i++)
        counts[MIN(pictures[i].frames, SLOWEST_PICTURE)]++;
    uint32_t frames = 0;
    while (100 * within < percent * (range.end - range.first))
        within += counts[++frames];
    return frames;
}

// It fits its frames, but has grown, and so has come too late for the line that it waits for.
static bool missed_its_line(const TimedPicture *pictures, PictureRange range, size_t which,
                            uint64_t room)
{
    const TimedPicture *picture = &pictures[which];
    uint64_t used = picture->used, usual = 0;
    for (size_t i = MAX(range.first + 2, which) - 2; i < MIN(range.end, which + 3); i++)
        if (pictures[i].frames <= picture->pace)
            usual = MAX(usual, pictures[i].used);
    return picture->frames == picture->pace + 1 && used > room / 4 && used > usual * 9 / 8;
}

// The median keeps the edge between two effects. But where a quarter on each side are quicker, that
// is the pace, and it is often missed.
static uint32_t pace_in(const TimedPicture *pictures, PictureRange range, size_t which)
{
    // What does not wait for the beam drifts against it, and so gives or takes a frame.
    if (pictures[which].beat == BEAT_SWAP)
        return frames_for(pictures, range, 85);
    uint32_t before = frames_for(pictures, (PictureRange){range.first, which + 1}, 25);
    uint32_t after = frames_for(pictures, (PictureRange){which, range.end}, 25);
    return MIN(frames_for(pictures, range, 50), MAX(before, after));
}

// An effect may go on at its pace after it has changed its way of waiting.
static PictureRange across_short_breaks(const TimedPicture *pictures, size_t count, size_t which)
{
    PictureRange range = {which, which + 1};
    while (range.first > 0 && which - range.first < PACE_REACH &&
           (pictures[range.first - 1].beat || pictures[range.first - 1].frames < SHORTEST_PAUSE))
        range.first--;
    while (range.end < count && range.end - which <= PACE_REACH &&
           (pictures[range.end].beat || pictures[range.end].frames < SHORTEST_PAUSE))
        range.end++;
    return range;
}

// Whether a buffer was soon shown for too long, with this the fullest picture on its way.
static bool stalled_display(const TimedPicture *pictures, PictureRange range, size_t which)
{
    const TimedPicture *picture = &pictures[which];
    bool is_fuller_than_last = which == range.first || picture->used > picture[-1].used;
    if (which + 1 < range.end && is_fuller_than_last && picture[1].longest_shown > picture->pace)
        return true;
    return which + 2 < range.end && picture->used >= picture[1].used &&
           picture[2].longest_shown > picture->pace;
}

void picture_judge(TimedPicture *pictures, size_t count, size_t which, Clock frame_clocks)
{
    TimedPicture *picture = &pictures[which];
    if (!picture->beat)
        return;
    PictureRange range = pictures_around(pictures, count, which, PACE_REACH);
    picture->pace = pace_in(pictures, range, which);
    if (picture->frames > picture->pace &&
        picture->frames <= pace_in(pictures, across_short_breaks(pictures, count, which), which))
        picture->pace = picture->frames;
    uint64_t room = picture->pace * (uint64_t)frame_clocks, used = picture->used;
    bool was_busy = picture->beat == BEAT_SWAP
                        ? used > (picture->frames - 1) * (uint64_t)frame_clocks
                        : used > room * 9 / 10 || missed_its_line(pictures, range, which, room);
    bool is_near_swaps = picture->swaps || (which > range.first && picture[-1].swaps);
    if (is_near_swaps && frames_by_time(picture, (uint64_t)frame_clocks) <= picture->pace)
        picture->late = used > room && stalled_display(pictures, range, which);
    else
        picture->late = picture->frames > picture->pace && was_busy;
    picture->late &= range.end - range.first >= FEWEST_FOR_A_PACE;
}

bool picture_is_worse(const TimedPicture *picture, const TimedPicture *other)
{
    if (picture->late != other->late)
        return picture->late;
    return picture->used * other->pace > other->used * picture->pace;
}
