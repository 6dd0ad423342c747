// One part of a test, as it is being run: it waits for its cue, and then looks at its frames.
#ifndef OCS_HARNESS_STEP_H
#define OCS_HARNESS_STEP_H

#include "harness/checkpoint.h"
#include "harness/guest_log.h"
#include "harness/line_budget.h"
#include "harness/memory_budget.h"
#include "harness/picture_rate.h"
#include "session/emulation.h"

enum { NO_ADDRESS = -1 };

typedef enum { WAITING, SCHEDULED, OVER } Stage;

// Towards a picture-number.
typedef struct {
    int64_t count, frames_without;
    bool by_marks;
} PictureCount;

typedef struct {
    const Part *part;
    Result *result;
    Stage stage;
    int64_t first_frame; // once it is scheduled
    int64_t address;     // of the symbol that it waits for
    bool symbol_reached;

    Checkpoint checkpoint;
    PictureRate rate;
    PictureCount pictures;
    MemoryPeak peak;
    Profiler *profiler; // borrowed, for max-lines
    size_t next_event;
} Step;

// It borrows its arguments.
Step step_start(const Test *test, const Part *part, Result *result, const char *output_folder,
                bool update);

// What it needs of the frame that runs next.
bool step_has_memory_budget(const Step *step);
bool step_counts(const Step *step, int64_t frame, PictureSign sign);
bool step_needs_drawing(const Step *step, int64_t frame);

// Before a frame, and after it.
void step_give_input(Step *step, Emulation *emulation, int64_t frame, InputScript *given);
void step_look_at_frame(Step *step, const ocs_machine *machine, const GuestLog *log,
                        MemoryReading memory, int64_t frame);

// Fails it as "never reached", followed by `when`.
void step_give_up(Step *step, const char *when);

#endif
