// timer.device. Time is counted in vertical blanks, which leaves every CIA timer to the program.
// Only a DoIO that is shorter than a frame is timed more finely, by the beam.
#include "rom/devices/devices.h"

extern const void *const timer_functions[];

enum { TR_ADDREQUEST = 9, TR_GETSYSTIME, TR_SETSYSTIME };
enum { UNIT_MICROHZ, UNIT_VBLANK, MILLION = 1000000, MICROSECONDS_PER_LINE = 64 };

typedef struct {
    IORequest io;
    TimeVal time; // while it waits, `seconds` holds the ticks that are left
} TimeRequest;

const Module timer_module = {"timer.device", NT_DEVICE, timer_functions, sizeof(Library), NULL};

static uint32_t tick_length(void)
{
    return MILLION / SysBase->vblank_frequency;
}

TimeVal timer_now(void)
{
    uint32_t ticks = system()->ticks, rate = SysBase->vblank_frequency;
    return (TimeVal){ticks / rate, ticks % rate * tick_length()};
}

void timer_vertical_blank(System *state)
{
    state->ticks++;
    FOR_EACH (TimeRequest, request, &state->timers)
        if (--request->time.seconds == 0)
            io_finish_queued(&request->io, 0);
}

static void start_request(TimeRequest *request, uint32_t ticks)
{
    request->time = (TimeVal){MAX(ticks, 1), 0};
    io_queue(&request->io, &system()->timers);
}

static void wait_for_top_of_frame(void)
{
    for (unsigned before = 0, line; (line = beam_line()) >= before;)
        before = line;
}

// Programs call this with the system half taken over, so it cannot count on the interrupt.
void timer_sleep(uint32_t ticks)
{
    if (in_supervisor_mode() || !vertical_blank_is_ours()) {
        while (ticks--)
            wait_for_top_of_frame();
        return;
    }
    MsgPort port;
    port_init(&port, SysBase->this_task, SIGB_SINGLE);
    TimeRequest request = {.io.message.reply_port = &port};
    start_request(&request, ticks);
    WaitIO(&request.io);
}

static void add_request(TimeRequest *request)
{
    TimeVal time = request->time;
    bool brief = time.seconds == 0 && time.microseconds < tick_length();
    if (brief && request->io.unit == (void *)UNIT_MICROHZ && request->io.flags & IOF_QUICK) {
        wait_lines(time.microseconds / MICROSECONDS_PER_LINE + 1);
        io_finish(&request->io, 0);
        return;
    }
    start_request(request, time.seconds * SysBase->vblank_frequency +
                               (time.microseconds + tick_length() - 1) / tick_length());
}

void timer_begin_io(TimeRequest *request)
{
    switch (request->io.command) {
    case TR_ADDREQUEST: add_request(request); return;
    case TR_GETSYSTIME: request->time = timer_now(); break;
    case TR_SETSYSTIME: system()->ticks = request->time.seconds * SysBase->vblank_frequency; break;
    default: io_finish(&request->io, IOERR_NOCMD); return;
    }
    io_finish(&request->io, 0);
}

int32_t timer_abort_io(IORequest *io)
{
    return io_abort(io, &system()->timers);
}

void timer_open(IORequest *io, uint32_t unit)
{
    io->unit = (void *)unit;
    io->error = unit <= UNIT_VBLANK ? 0 : IOERR_OPENFAIL;
}

void AddTime(TimeVal *sum, const TimeVal *more)
{
    uint32_t microseconds = sum->microseconds + more->microseconds;
    *sum = (TimeVal){sum->seconds + more->seconds + microseconds / MILLION, microseconds % MILLION};
}

void SubTime(TimeVal *difference, const TimeVal *less)
{
    AddTime(difference, &(TimeVal){-less->seconds - 1, MILLION - less->microseconds});
}

// -1 if the first is later, and 1 if it is earlier.
int32_t CmpTime(const TimeVal *a, const TimeVal *b)
{
    if (a->seconds != b->seconds)
        return a->seconds > b->seconds ? -1 : 1;
    return (a->microseconds < b->microseconds) - (a->microseconds > b->microseconds);
}
