// The programs that the profiler is tested on.
#ifndef OCS_TESTS_DEBUG_PROFILE_GUESTS_H
#define OCS_TESTS_DEBUG_PROFILE_GUESTS_H

#include "support/scratch.h"

#include <jansson.h>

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

// Runs `ocsemu profile` for its JSON, which holds until the next call.
json_t *profile_as_json(const char *arguments);

// A member that must be there, by a path such as "own.running".
json_t *member(json_t *object, const char *path);
int64_t figure(json_t *object, const char *path);

#endif
