// The programs that the profiler is tested on.
#ifndef OCS_TESTS_DEBUG_PROFILE_GUESTS_H
#define OCS_TESTS_DEBUG_PROFILE_GUESTS_H

#include "support/scratch.h"

#define TIMINGS PROGRAMS "/timings.exe"

enum { BY_BEAM, BY_COUNTER, BY_STOP, IN_INTERRUPT, WAY_COUNT };

// The knobs of paced.s. Pictures count from 1.
typedef struct {
    uint16_t way, work_lines, heavy_at, heavy_lines, blit_rows, marks;
} Paced;

// Writes a.exe.
void save_paced(Paced knobs);

// The number of the first line of a source beside this file that holds the text.
unsigned line_with(const char *source, const char *text);

#endif
