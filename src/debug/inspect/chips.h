// The CIAs, the sprites, the audio channels and the drives.
#ifndef OCS_DEBUG_INSPECT_CHIPS_H
#define OCS_DEBUG_INSPECT_CHIPS_H

#include "debug/inspect/registers.h"

typedef struct {
    uint8_t value;
    BitFields fields;
} ByteView;

typedef struct {
    uint8_t outputs;
    ByteView pins;
} CiaPortView;

typedef struct {
    uint16_t counter, latch;
    ByteView control;
} CiaTimerView;

typedef struct {
    const char *name;
    bool interrupting;
    CiaPortView ports[2];
    CiaTimerView timers[2];
    uint32_t tod, alarm;
    bool tod_running;
    ByteView icr, icr_mask;
    uint8_t sdr;
} CiaView;

typedef struct {
    CiaView cias[2];
} CiasView;

typedef struct {
    int x, first_line, end_line;
    uint16_t pos, ctl, data, datb;
    NamedAddress pointer;
    bool attached, armed, fetching;
} SpriteView;

typedef struct {
    bool dma;
    SpriteView sprites[SPRITE_COUNT];
} SpritesView;

typedef struct {
    const char *side, *state;
    bool dma, modulates_volume, modulates_period;
    unsigned volume, period, hertz;
    NamedAddress sample;
    unsigned words, words_left;
    uint32_t next_word;
} AudioChannelView;

typedef struct {
    AudioChannelView channels[AUDIO_CHANNELS];
} AudioView;

typedef struct {
    bool has_disk, written, motor, selected;
    unsigned cylinder, head;
} DriveView;

typedef struct {
    DriveView drives[4];
    unsigned drive_count;
    bool dma, syncs;
    const char *state;
    unsigned words_left;
    NamedAddress pointer;
    uint16_t sync_word;
} DrivesView;

CiasView view_cias(const Debugger *debugger);
SpritesView view_sprites(const Debugger *debugger);
AudioView view_audio(const Debugger *debugger);
DrivesView view_drives(const Debugger *debugger);

#endif
