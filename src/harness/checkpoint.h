// Holds a checkpoint's frames and sound against its goldens, or writes them as the new ones.
#ifndef OCS_HARNESS_CHECKPOINT_H
#define OCS_HARNESS_CHECKPOINT_H

#include "formats/picture.h"
#include "harness/result.h"
#include "harness/test_file.h"
#include "ocsemu/ocsemu.h"

typedef struct {
    const Part *part;
    Result *result;
    const char *golden_folder, *output_folder;
    bool updating;

    // Zero at first.
    int64_t first_frame, pictures, written, failures, last_failure;
    size_t failure_note; // the first failure of a run stands for them all
    bool cannot_write;   // which is said once, and not for each frame
    bool lacks_golden;
    Picture expected, actual; // kept for their memory
    Bytes samples;
} Checkpoint;

// Call it after each of the part's frames.
void checkpoint_frame(Checkpoint *checkpoint, const ocs_machine *machine, int64_t offset,
                      int64_t frame);

// Call it after the last, which was `frame`.
void checkpoint_finish(Checkpoint *checkpoint, int64_t frame);
void checkpoint_free(Checkpoint *checkpoint);

#endif
