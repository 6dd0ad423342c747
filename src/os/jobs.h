// Spreads work over this machine's cores, and over several machines.
#ifndef OCS_HOST_JOBS_H
#define OCS_HOST_JOBS_H

#include "util/option.h"

// Part `number`, from 1, of `count`. All zero is the whole.
typedef struct {
    int64_t number, count;
} Shard;

OptionParser shard_parse; // K/N
bool shard_holds(Shard shard, int64_t index);

// Calls `work` on that many threads, this one among them, or on one for each core if `jobs` is 0.
// It never starts more than there are items.
void jobs_run(int64_t jobs, size_t items, void *work(void *context), void *context);

#endif
