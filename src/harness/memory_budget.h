// Holds a budget's limits on memory.
#ifndef OCS_HARNESS_MEMORY_BUDGET_H
#define OCS_HARNESS_MEMORY_BUDGET_H

#include "debug/profile/memory_meter.h"
#include "harness/result.h"
#include "harness/test_file.h"

typedef struct {
    // Whether memory that is taken without asking counts. For an executable it is only remarked on,
    // since stored tests hold such a program to what it has from the system.
    bool is_trackmo;

    // Zero at first.
    MemoryReading most;
    int64_t frame[MEMORY_KINDS];
} MemoryPeak;

void memory_peak_frame(MemoryPeak *peak, MemoryReading reading, int64_t frame);
void memory_peak_finish(const MemoryPeak *peak, const Part *part, Result *result);

#endif
