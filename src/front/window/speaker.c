#include "front/window/speaker.h"

#include "core/base/base.h"
#include "os/clock.h"

enum {
    PAIR_BYTES = 2 * sizeof(int16_t),
    PAIRS_PER_MS = OCS_SAMPLE_RATE / 1000,
    DEVICE_BUFFER_PAIRS = 1024,
    STEADY_QUEUE_PAIRS = 60 * PAIRS_PER_MS,
    STALLED_QUEUE_PAIRS = 4 * STEADY_QUEUE_PAIRS,
    CORRECTION_FIELDS = 32, // over which an error in the queue's length is made good
};

// The machine makes up for a shorter hiccup by running fast, and forgets a longer one.
static const double most_seconds_late = 0.1;

bool speaker_open(Speaker *speaker, Error *error)
{
    SDL_AudioSpec format = {
        .freq = OCS_SAMPLE_RATE,
        .format = AUDIO_S16SYS,
        .channels = 2,
        .samples = DEVICE_BUFFER_PAIRS,
    };
    *speaker = (Speaker){0};
    if (sdl.InitSubSystem(SDL_INIT_AUDIO) == 0)
        speaker->device = sdl.OpenAudioDevice(NULL, false, &format, NULL, 0);
    if (!speaker->device)
        return FAIL(error, "running without sound: %s", sdl.GetError());
    sdl.PauseAudioDevice(speaker->device, false);
    return true;
}

void speaker_close(Speaker *speaker)
{
    if (speaker->device)
        sdl.CloseAudioDevice(speaker->device);
    *speaker = (Speaker){0};
}

// Each side takes a share of the other: half of it for mono.
static void queue_narrowed(const Speaker *speaker, ocs_sound sound)
{
    int16_t chunk[2 * DEVICE_BUFFER_PAIRS];
    for (size_t done = 0; done < 2 * sound.count; done += COUNT_OF(chunk)) {
        size_t count = MIN(2 * sound.count - done, COUNT_OF(chunk));
        const int16_t *samples = sound.samples + done;
        for (size_t i = 0; i < count; i++)
            chunk[i] =
                (int16_t)(samples[i] + (samples[i ^ 1] - samples[i]) * speaker->narrowing / 200);
        sdl.QueueAudio(speaker->device, chunk, count * sizeof *chunk);
    }
}

// Returns by how many pairs the queue was too long.
static int enqueue(Speaker *speaker, ocs_sound sound)
{
    int queued = (int)(sdl.GetQueuedAudioSize(speaker->device) / PAIR_BYTES);
    if (queued > STALLED_QUEUE_PAIRS)
        return 0;
    if (queued == 0) {
        const int16_t silence[2 * STEADY_QUEUE_PAIRS] = {0};
        sdl.QueueAudio(speaker->device, silence, sizeof silence);
        queued = STEADY_QUEUE_PAIRS;
        speaker->gaps += speaker->playing;
        speaker->next_field_at = seconds_now();
    }
    queue_narrowed(speaker, sound);
    return queued - STEADY_QUEUE_PAIRS;
}

void speaker_play(Speaker *speaker, ocs_sound sound)
{
    double now = seconds_now();
    if (!speaker->playing || now > speaker->next_field_at + most_seconds_late)
        speaker->next_field_at = now;
    double surplus = speaker->device ? enqueue(speaker, sound) : 0;
    speaker->next_field_at += ((double)sound.count + surplus / CORRECTION_FIELDS) / OCS_SAMPLE_RATE;
    speaker->playing = true;
}

void speaker_rest(Speaker *speaker)
{
    speaker->playing = false;
}

bool speaker_is_waiting(const Speaker *speaker)
{
    return seconds_now() >= speaker->next_field_at;
}

void speaker_sleep_until_due(const Speaker *speaker)
{
    double seconds = speaker->next_field_at - seconds_now();
    sdl.Delay((uint32_t)(MAX(seconds, 0) * 1000));
}
