// Paula's four audio channels, each the five-state machine of the hardware manual.
//
// A channel runs late, when it is given a word, written to or asked for its DMA request. Only a
// channel that is about to interrupt has a deadline.
#ifndef OCS_PAULA_AUDIO_H
#define OCS_PAULA_AUDIO_H

#include "core/base/base.h"

enum { AUDIO_CHANNELS = 4 };

typedef enum {
    AUDIO_IDLE,        // 000
    AUDIO_FIRST_FETCH, // 001: waits for a word that it will discard
    AUDIO_FIRST_WORD,  // 101
    AUDIO_HIGH_BYTE,   // 010
    AUDIO_LOW_BYTE,    // 011
} AudioState;

typedef struct {
    Clock period_end; // CLOCK_NEVER unless a byte is playing
    uint16_t audlen, audper, audvol, auddat;
    uint16_t words_left;
    uint16_t buffer; // the word that is playing
    int16_t output;
    uint8_t volume;
    uint8_t state;
    bool block_ended; // interrupts when the next word starts to play
    bool reload;      // Agnus is yet to hear that the pointer starts over
} AudioChannel;

typedef struct {
    AudioChannel channels[AUDIO_CHANNELS];
    Clock deadline;
    uint8_t dma_on, requests; // a bit for each channel
} Audio;

struct Paula;

void audio_reset(struct Paula *paula, Clock now);

// Runs everything before `now`: a DMA slot at `now` comes ahead of a period that ends with it.
void audio_run(struct Paula *paula, Clock now);

void audio_write(struct Paula *paula, unsigned reg, uint16_t value, Clock now);
void audio_set_dma(struct Paula *paula, unsigned channels, Clock now);
bool audio_deliver(struct Paula *paula, unsigned n, uint16_t word, Clock now);

#endif
