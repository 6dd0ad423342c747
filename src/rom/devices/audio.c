// audio.device: shares out the channels, and plays samples on them.
#include "rom/devices/devices.h"

extern const void *const audio_functions[];

enum { ADCMD_FREE = 9, ADCMD_SETPREC, ADCMD_FINISH, ADCMD_PERVOL, ADCMD_LOCK, ADCMD_ALLOCATE = 32 };
enum { ADIOERR_NOALLOCATION = -10, ADIOERR_ALLOCFAILED = -11 };
enum { ADIOF_PERVOL = 0x10, ADIOF_SYNCCYCLE = 0x20, ADIOF_WRITEMESSAGE = 0x80 };
enum { CHANNEL_COUNT = 4, ALL_CHANNELS = 15, CHANNEL_BYTES = 16 };

typedef struct {
    IORequest io; // its unit is a set of channels
    int16_t key;
    const uint8_t *data; // a sample, or the sets of channels to choose from
    uint32_t length;
    uint16_t period, volume, cycles; // 0 cycles is for ever
} IOAudio;

typedef struct {
    List writes; // the first is playing
    Server handler;
    uint16_t number, period, cycles_begun;
    bool running, stopped;
} Channel;

typedef struct {
    Library library;
    uint8_t taken;
    int16_t last_key;
    List locks;
    Channel channels[CHANNEL_COUNT];
} Audio;

static void init(void *base)
{
    Audio *audio = base;
    NewList(&audio->locks);
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        NewList(&audio->channels[i].writes);
        audio->channels[i].number = i;
    }
}

const Module audio_module = {"audio.device", NT_DEVICE, audio_functions, sizeof(Audio), init};

static int allocate(Audio *audio, IOAudio *request)
{
    if (!request->key)
        request->key = ++audio->last_key;
    request->io.unit = NULL;
    for (uint32_t i = 0; i < request->length; i++) {
        uint32_t channels = request->data[i] & ALL_CHANNELS;
        if (!(channels & audio->taken)) {
            audio->taken |= channels;
            request->io.unit = (void *)channels;
            return 0;
        }
    }
    return request->length ? ADIOERR_ALLOCFAILED : 0;
}

// ---- Playing. Paula interrupts as it begins each cycle, and then takes the next one's address.

static IOAudio *playing(const Channel *channel)
{
    return list_is_empty(&channel->writes) ? NULL : (IOAudio *)channel->writes.head;
}

static bool in_last_cycle(const Channel *channel)
{
    const IOAudio *write = playing(channel);
    return write && write->cycles && channel->cycles_begun == write->cycles;
}

// A write that is queued in time follows without a gap.
static void load_next_cycle(const Channel *channel)
{
    const IOAudio *write = playing(channel);
    if (in_last_cycle(channel) && write->io.message.node.next->next)
        write = (IOAudio *)write->io.message.node.next;
    CUSTOM_POINTER(AUD0LCH + CHANNEL_BYTES * channel->number) = write->data;
    CUSTOM(AUD0LEN + CHANNEL_BYTES * channel->number) = write->length / 2;
}

static void set_period_and_volume(Channel *channel, const IOAudio *request)
{
    CUSTOM(AUD0PER + CHANNEL_BYTES * channel->number) = channel->period = request->period;
    CUSTOM(AUD0VOL + CHANNEL_BYTES * channel->number) = request->volume;
}

static void begin_write(Channel *channel)
{
    channel->cycles_begun = 0;
    if (playing(channel)->io.flags & ADIOF_PERVOL)
        set_period_and_volume(channel, playing(channel));
}

// With its interrupt pending, the channel rests after the word that it is playing.
static void silence(Channel *channel)
{
    CUSTOM(DMACON) = DMACON_AUD0EN << channel->number;
    if (channel->running) {
        CUSTOM(INTENA) = INT_AUD0 << channel->number;
        CUSTOM(INTREQ) = SET_BITS | INT_AUD0 << channel->number;
    }
    channel->running = false;
}

static void cycle_has_begun(void *data)
{
    Channel *channel = data;
    CUSTOM(INTREQ) = INT_AUD0 << channel->number;
    if (in_last_cycle(channel)) {
        io_finish_queued(&playing(channel)->io, 0);
        if (playing(channel))
            begin_write(channel);
    }
    if (!playing(channel)) {
        silence(channel);
        return;
    }
    channel->cycles_begun++;
    load_next_cycle(channel);
}

// Brings the hardware into line with the queue. Interrupts must be off.
static void play(Channel *channel)
{
    enum { CLOCKS_PER_LINE = 227, INTB_AUD0 = 7 };
    if (!playing(channel) || channel->stopped)
        return;
    if (channel->running) {
        load_next_cycle(channel);
        return;
    }
    if (channel->period)
        wait_lines(2 * channel->period / CLOCKS_PER_LINE + 2);
    server_init(&channel->handler, 0, cycle_has_begun, channel);
    SetIntVector(INTB_AUD0 + channel->number, &channel->handler.interrupt);
    begin_write(channel);
    load_next_cycle(channel);
    channel->running = true;
    CUSTOM(INTREQ) = INT_AUD0 << channel->number;
    CUSTOM(INTENA) = SET_BITS | INT_AUD0 << channel->number;
    CUSTOM(DMACON) = SET_BITS | DMACON_AUD0EN << channel->number;
}

static void flush(Channel *channel)
{
    silence(channel);
    while (playing(channel))
        io_finish_queued(&playing(channel)->io, IOERR_ABORTED);
}

// ---- Commands

static void command_channel(Channel *channel, const IOAudio *request)
{
    switch (request->io.command) {
    case ADCMD_FREE:
    case CMD_RESET: channel->stopped = false; // fall through
    case CMD_FLUSH: flush(channel); break;
    case CMD_STOP:
        channel->stopped = true;
        silence(channel);
        break;
    case CMD_START: channel->stopped = false; break;
    case ADCMD_PERVOL: set_period_and_volume(channel, request); break;
    default: // ADCMD_FINISH
        silence(channel);
        if (playing(channel))
            io_finish_queued(&playing(channel)->io, 0);
    }
    play(channel);
}

static void command_channels(Audio *audio, const IOAudio *request)
{
    Disable();
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        if (!((uint32_t)request->io.unit >> i & 1))
            continue;
        if (request->io.flags & ADIOF_SYNCCYCLE && audio->channels[i].running &&
            (request->io.command == ADCMD_PERVOL || request->io.command == ADCMD_FINISH))
            stop_unsupported(audio_module.name, "ADIOF_SYNCCYCLE");
        command_channel(&audio->channels[i], request);
    }
    Enable();
}

// A write goes to the lowest of its channels.
static bool queue_write(Audio *audio, IOAudio *request)
{
    if (request->io.flags & ADIOF_WRITEMESSAGE)
        stop_unsupported(audio_module.name, "ADIOF_WRITEMESSAGE");
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        if (((uint32_t)request->io.unit & audio->taken) >> i & 1) {
            Disable();
            request->io.unit = (void *)(1 << i);
            io_queue(&request->io, &audio->channels[i].writes);
            play(&audio->channels[i]);
            Enable();
            return true;
        }
    }
    return false;
}

// A lock is answered when its channels are free again.
uint32_t audio_free(IOAudio *request)
{
    Audio *audio = (Audio *)request->io.device;
    command_channels(audio, &(IOAudio){.io = {.unit = request->io.unit, .command = ADCMD_FREE}});
    audio->taken &= ~(uint32_t)request->io.unit;
    FOR_EACH (IOAudio, lock, &audio->locks)
        if (!((uint32_t)lock->io.unit & audio->taken))
            io_finish_queued(&lock->io, 0);
    return 0;
}

void audio_begin_io(IOAudio *request)
{
    Audio *audio = (Audio *)request->io.device;
    int error = 0;
    switch (request->io.command) {
    case ADCMD_ALLOCATE: error = allocate(audio, request); break;
    case ADCMD_FREE: audio_free(request); break;
    case ADCMD_LOCK: io_queue(&request->io, &audio->locks); return;
    case CMD_WRITE:
        if (queue_write(audio, request))
            return;
        error = ADIOERR_NOALLOCATION;
        break;
    case CMD_RESET:
    case CMD_FLUSH:
    case CMD_STOP:
    case CMD_START:
    case ADCMD_PERVOL:
    case ADCMD_FINISH: command_channels(audio, request); break;
    case CMD_CLEAR:
    case CMD_UPDATE:
    case ADCMD_SETPREC: break; // no channel is ever stolen
    default: io_unsupported(&request->io);
    }
    io_finish(&request->io, error);
}

int32_t audio_abort_io(IOAudio *request)
{
    Audio *audio = (Audio *)request->io.device;
    Disable();
    io_abort(&request->io, &audio->locks);
    for (unsigned i = 0; i < CHANNEL_COUNT; i++) {
        Channel *channel = &audio->channels[i];
        if (playing(channel) == request)
            silence(channel);
        io_abort(&request->io, &channel->writes);
        play(channel);
    }
    Enable();
    return 0;
}

void audio_open(IOAudio *request)
{
    request->io.error = allocate((Audio *)request->io.device, request);
}
