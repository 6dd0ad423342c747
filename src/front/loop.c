#include "front/loop.h"

#include "os/channel.h"
#include "os/signals.h"

#include <assert.h>
#include <stdio.h>

enum { IDLE_MS = 20 };

void loop_add(Loop *loop, Face *face)
{
    assert(loop->count < MOST_FACES);
    if (!face)
        return;
    face->loop = loop;
    loop->faces[loop->count++] = face;
}

void face_close(Face *face)
{
    if (face && face->close)
        face->close(face);
}

void loop_tell_stop(Loop *loop)
{
    for (size_t i = 0; i < loop->count; i++)
        if (loop->faces[i]->stopped)
            loop->faces[i]->stopped(loop->faces[i]);
}

static void tick(Loop *loop)
{
    if (!debugger_is_running(loop->debugger))
        return;
    debugger_tick(loop->debugger);
    if (!debugger_is_running(loop->debugger))
        loop_tell_stop(loop);
}

static void interrupt(Loop *loop)
{
    debugger_interrupt(loop->debugger);
    tick(loop);
}

static bool survives_signal(Loop *loop)
{
    bool was_running = debugger_is_running(loop->debugger);
    interrupt(loop);
    for (size_t i = 0; i < loop->count; i++)
        if (loop->faces[i]->takes_ctrl_c &&
            loop->faces[i]->takes_ctrl_c(loop->faces[i], was_running))
            return signals_take_ctrl_c();
    return false;
}

static bool goes_on(Loop *loop)
{
    bool held = false;
    for (size_t i = 0; i < loop->count; i++)
        held |= loop->faces[i]->holds_loop;
    return held && !loop->quitting && (!signals_interrupted() || survives_signal(loop));
}

void loop_run(Loop *loop)
{
    for (bool busy = true; goes_on(loop);) {
        fflush(stdout);
        channels_wait(busy ? 0 : IDLE_MS);
        busy = false;
        for (size_t i = 0; i < loop->count && !loop->quitting; i++)
            busy |= loop->faces[i]->poll(loop->faces[i]);
        busy |= debugger_is_running(loop->debugger);
        if (!loop->quitting)
            tick(loop);
    }
    interrupt(loop);
}
