// Holds a budget's limit on the raster lines of a picture, as the profiler measures them.
#ifndef OCS_HARNESS_LINE_BUDGET_H
#define OCS_HARNESS_LINE_BUDGET_H

#include "debug/profile/profiler.h"
#include "harness/result.h"
#include "harness/test_file.h"

// Call it after the part's last frame, which was the machine's last. It needs KEEP_SHARES.
void line_budget_finish(Profiler *profiler, const Part *part, Result *result);

#endif
