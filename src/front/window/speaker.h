// Plays the machine's sound, and keeps the machine in time with it.
//
// A field lasts as long as its samples do, by the wall clock. The sound card's clock differs a
// little, so each field is stretched or shortened to hold the queue at a steady length. No sample
// is dropped, repeated or resampled. Without a sound device the wall clock alone keeps time.
#ifndef OCS_APP_WINDOW_SPEAKER_H
#define OCS_APP_WINDOW_SPEAKER_H

#include "front/window/sdl.h"
#include "ocsemu/ocsemu.h"

typedef struct {
    SDL_AudioDeviceID device; // 0 for none
    int narrowing; // of the stereo: from 0, hard left and right as an Amiga has it, to 100, mono
    bool playing;
    double next_field_at; // in seconds_now's time
    int gaps;             // times that the queue ran dry
} Speaker;

// False if there is no sound device. The speaker can be used all the same.
bool speaker_open(Speaker *speaker, Error *error);
void speaker_close(Speaker *speaker);

void speaker_play(Speaker *speaker, ocs_sound sound);

// Says that no sound follows for now, as in a pause.
void speaker_rest(Speaker *speaker);

// Whether the next field is already due.
bool speaker_is_waiting(const Speaker *speaker);
void speaker_sleep_until_due(const Speaker *speaker);

#endif
