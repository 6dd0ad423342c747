// Hands items to other threads, so that the machine can run on while they are written.
#ifndef OCS_OS_WORK_QUEUE_H
#define OCS_OS_WORK_QUEUE_H

#include "util/error.h"

typedef struct WorkQueue WorkQueue;

// Is called once for each item, on any thread, in any order, and takes the item over.
typedef bool Work(void *context, void *item, Error *error);

WorkQueue *work_queue_start(Work *work, void *context);

// If the others are all busy, it does the work itself. False once any has failed.
bool work_queue_add(WorkQueue *queue, void *item, Error *error);

// Waits for all the work, and frees the queue. NULL is allowed.
bool work_queue_finish(WorkQueue *queue, Error *error);

#endif
