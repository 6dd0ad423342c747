#include "os/progress.h"

#include "os/stream.h"

#include <inttypes.h>
#include <stdio.h>

#define ERASE_TO_LINE_END "\033[K"
#define BAR               "########################"

enum { BAR_WIDTH = sizeof BAR - 1 };
static const double redraw_seconds = 0.2;

Progress progress_start(const char *unit, int64_t total)
{
    double now = seconds_now();
    return (Progress){unit, total, now, now + redraw_seconds,
                      .enabled = stream_is_terminal(stderr)};
}

void progress_update(Progress *progress, int64_t done)
{
    fflush(stdout);
    double now = progress->enabled ? seconds_now() : 0;
    if (now < progress->next_draw || done == 0)
        return;
    double rate = (double)done / (now - progress->start);
    fprintf(stderr, "\r[%-*.*s] %" PRId64 "/%" PRId64 " %s, %.0f/s, %.0f s left" ERASE_TO_LINE_END,
            BAR_WIDTH, (int)(BAR_WIDTH * done / progress->total), BAR, done, progress->total,
            progress->unit, rate, (double)(progress->total - done) / rate);
    progress->next_draw = now + redraw_seconds;
    progress->visible = true;
}

void progress_clear(Progress *progress)
{
    if (progress->visible)
        fputs("\r" ERASE_TO_LINE_END, stderr);
    progress->visible = false;
}
