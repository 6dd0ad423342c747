#include "core/base/registers.h"
#include "core/paula/paula.h"

enum {
    MAX_VOLUME = 64,
    // Below this period the two bytes of a word alternate at over 100 kHz: only their mean is
    // heard.
    LOWEST_AUDIBLE_PERIOD = 16,
    ADKCON_MODULATION = 0x00FF,
};

static Clock period_of(const AudioChannel *channel)
{
    return channel->audper ? channel->audper : 0x10000;
}

static bool has_dma(const Paula *paula, unsigned n)
{
    return paula->audio.dma_on >> n & 1;
}

static bool modulates(const Paula *paula, unsigned n, unsigned what)
{
    return paula->adkcon >> n & what;
}

static bool interrupt_is_pending(const Paula *paula, unsigned n, Clock at)
{
    return interrupts_state_at(&paula->interrupts, at)->intreq & INT_AUD0 << n;
}

static void interrupt(Paula *paula, unsigned n, Clock at)
{
    paula_request_interrupt(paula, INT_AUD0 << n, at + 1);
}

static void set_volume(AudioChannel *channel, uint16_t value)
{
    channel->audvol = MIN(value & 0x7F, MAX_VOLUME);
}

// ---- The state machine

// AUDxDAT has been used up: the next word must come from Agnus, or else from the CPU.
static void ask_for_word(Paula *paula, unsigned n, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    if (!has_dma(paula, n)) {
        interrupt(paula, n, at);
        return;
    }
    paula->audio.requests |= 1 << n;
    if (channel->block_ended)
        interrupt(paula, n, at);
    channel->block_ended = false;
}

static int level_of(const AudioChannel *channel)
{
    int high = (int8_t)(channel->buffer >> 8) * channel->volume;
    int low = (int8_t)channel->buffer * channel->volume;
    if (period_of(channel) < LOWEST_AUDIBLE_PERIOD)
        return (high + low) / 2;
    return channel->state == AUDIO_HIGH_BYTE ? high : low;
}

static void play_byte(Paula *paula, unsigned n, AudioState state, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    channel->state = state;
    channel->period_end = at + period_of(channel);
    int level = modulates(paula, n, ADKCON_USE0V1 | ADKCON_USE0P1) ? 0 : level_of(channel);
    if (paula->links.mixer && level != channel->output)
        mixer_set_level(paula->links.mixer, n, level, at);
    channel->output = (int16_t)level;
}

static void start_word(Paula *paula, unsigned n, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    channel->volume = (uint8_t)channel->audvol;
    if (!modulates(paula, n, ADKCON_USE0V1))
        channel->buffer = channel->auddat;
    else if (n + 1 < AUDIO_CHANNELS)
        set_volume(channel + 1, channel->auddat);
    play_byte(paula, n, AUDIO_HIGH_BYTE, at);
}

// A channel that modulates only the period takes its word halfway, and not at the start.
static bool takes_word_at_start(const Paula *paula, unsigned n)
{
    return !modulates(paula, n, ADKCON_USE0P1) || modulates(paula, n, ADKCON_USE0V1);
}

static void end_high_byte(Paula *paula, unsigned n, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    if (modulates(paula, n, ADKCON_USE0P1)) {
        if (n + 1 < AUDIO_CHANNELS)
            channel[1].audper = channel->auddat;
        ask_for_word(paula, n, at);
    }
    play_byte(paula, n, AUDIO_LOW_BYTE, at);
}

// Only here does a channel notice that its DMA is off (dma_off_and_on_within_a_word_carries_on).
static void end_low_byte(Paula *paula, unsigned n, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    if (!has_dma(paula, n) && interrupt_is_pending(paula, n, at)) {
        channel->state = AUDIO_IDLE;
        channel->period_end = CLOCK_NEVER;
        channel->block_ended = false;
        return;
    }
    start_word(paula, n, at);
    if (takes_word_at_start(paula, n))
        ask_for_word(paula, n, at);
}

static void end_period(Paula *paula, unsigned n)
{
    const AudioChannel *channel = &paula->audio.channels[n];
    if (channel->state == AUDIO_HIGH_BYTE)
        end_high_byte(paula, n, channel->period_end);
    else
        end_low_byte(paula, n, channel->period_end);
}

static void start_dma(Paula *paula, unsigned n)
{
    AudioChannel *channel = &paula->audio.channels[n];
    channel->words_left = channel->audlen;
    channel->state = AUDIO_FIRST_FETCH;
    paula->audio.requests |= 1 << n;
}

// A length of 0 wraps, and so means 65,536.
static void count_word(AudioChannel *channel)
{
    if (channel->words_left != 1) {
        channel->words_left--;
        return;
    }
    channel->words_left = channel->audlen;
    channel->reload = channel->block_ended = true;
}

static void receive_dma_word(Paula *paula, unsigned n, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    switch (channel->state) {
    case AUDIO_FIRST_FETCH:
        interrupt(paula, n, at);
        paula->audio.requests |= 1 << n;
        channel->reload = true;
        channel->words_left -= channel->words_left != 1;
        channel->state = AUDIO_FIRST_WORD;
        break;
    case AUDIO_FIRST_WORD:
        start_word(paula, n, at);
        paula->audio.requests |= takes_word_at_start(paula, n) << n;
        break;
    default: count_word(channel); break;
    }
}

static void write_auddat(Paula *paula, unsigned n, uint16_t word, Clock at)
{
    AudioChannel *channel = &paula->audio.channels[n];
    channel->auddat = word;
    if (has_dma(paula, n)) {
        receive_dma_word(paula, n, at);
    } else if (channel->state == AUDIO_IDLE && !interrupt_is_pending(paula, n, at)) {
        start_word(paula, n, at);
        interrupt(paula, n, at);
    }
}

// ---- Running

static void update_deadline(Audio *audio)
{
    audio->deadline = CLOCK_NEVER;
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++)
        if (audio->channels[n].block_ended || !(audio->dma_on >> n & 1))
            audio->deadline = MIN(audio->deadline, audio->channels[n].period_end + 1);
}

// Until it is given another word, a channel with DMA repeats the one that it has just started.
// Players set a period of 1 to stop a note quickly, so these repeats must not cost anything.
static void skip_inaudible_repeats(Paula *paula, unsigned n, Clock now)
{
    AudioChannel *channel = &paula->audio.channels[n];
    Clock period = period_of(channel);
    if (period < LOWEST_AUDIBLE_PERIOD && channel->state == AUDIO_HIGH_BYTE && has_dma(paula, n) &&
        channel->period_end < now)
        channel->period_end += (now - channel->period_end) / (2 * period) * (2 * period);
}

static void run_alone(Paula *paula, unsigned n, Clock now)
{
    while (paula->audio.channels[n].period_end < now) {
        end_period(paula, n);
        skip_inaudible_repeats(paula, n, now);
    }
}

// A modulator writes to the next channel's registers, so the order among channels matters.
static void run_in_step(Paula *paula, Clock now)
{
    const AudioChannel *channels = paula->audio.channels;
    for (;;) {
        unsigned first = 0;
        for (unsigned n = 1; n < AUDIO_CHANNELS; n++)
            if (channels[n].period_end < channels[first].period_end)
                first = n;
        if (channels[first].period_end >= now)
            return;
        end_period(paula, first);
    }
}

void audio_run(Paula *paula, Clock now)
{
    if (UNLIKELY(paula->adkcon & ADKCON_MODULATION))
        run_in_step(paula, now);
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++)
        run_alone(paula, n, now);
    if (paula->audio.deadline <= now)
        update_deadline(&paula->audio);
}

void audio_reset(Paula *paula, Clock now)
{
    paula->audio = (Audio){.deadline = CLOCK_NEVER};
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++) {
        paula->audio.channels[n].period_end = CLOCK_NEVER;
        if (paula->links.mixer)
            mixer_set_level(paula->links.mixer, n, 0, now);
    }
}

void audio_write(Paula *paula, unsigned reg, uint16_t value, Clock now)
{
    unsigned n = (reg - AUD0LCH) / 16;
    AudioChannel *channel = &paula->audio.channels[n];
    audio_run(paula, now + 1);
    switch (reg - 16 * n) {
    case AUD0LEN: channel->audlen = value; break;
    case AUD0PER: channel->audper = value; break;
    case AUD0VOL: set_volume(channel, value); break;
    case AUD0DAT: write_auddat(paula, n, value, now); break;
    default: break;
    }
    update_deadline(&paula->audio);
}

void audio_set_dma(Paula *paula, unsigned channels, Clock now)
{
    if (channels == paula->audio.dma_on)
        return;
    audio_run(paula, now);
    paula->audio.dma_on = (uint8_t)channels;
    for (unsigned n = 0; n < AUDIO_CHANNELS; n++) {
        AudioChannel *channel = &paula->audio.channels[n];
        if (!has_dma(paula, n) && channel->state < AUDIO_HIGH_BYTE)
            channel->state = AUDIO_IDLE;
        else if (channel->state == AUDIO_IDLE)
            start_dma(paula, n);
    }
    update_deadline(&paula->audio);
}

bool audio_deliver(Paula *paula, unsigned n, uint16_t word, Clock now)
{
    AudioChannel *channel = &paula->audio.channels[n];
    if (paula->adkcon & ADKCON_MODULATION || paula->audio.deadline <= now)
        audio_run(paula, now);
    else
        run_alone(paula, n, now);
    write_auddat(paula, n, word, now);
    if (channel->block_ended || !has_dma(paula, n))
        update_deadline(&paula->audio);

    bool reload = channel->reload;
    channel->reload = false;
    return reload;
}
