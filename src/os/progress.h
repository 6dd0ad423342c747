// A progress bar on standard error, drawn only if that is a terminal and the work takes a while.
#ifndef OCS_HOST_PROGRESS_H
#define OCS_HOST_PROGRESS_H

#include "os/clock.h"

#include <stdbool.h>
#include <stdint.h>

typedef struct {
    const char *unit; // a plural, such as "frames"
    int64_t total;
    double start, next_draw;
    bool enabled, visible;
} Progress;

Progress progress_start(const char *unit, int64_t total);
void progress_update(Progress *progress, int64_t done);

// Takes the bar off the screen, at the end or to make way for other text.
void progress_clear(Progress *progress);

#endif
