#include "os/work_queue.h"

#include "core/base/base.h"
#include "os/thread.h"
#include "util/memory.h"

#include <stdlib.h>

enum { MOST_THREADS = 8 };

struct WorkQueue {
    Work *work;
    void *context;
    Thread *threads[MOST_THREADS];
    size_t thread_count;

    Lock *lock; // over the rest
    void *waiting[2 * MOST_THREADS];
    size_t first, count;
    bool is_closed, has_failed;
    Error failure; // the first
};

// Is entered and left with the lock.
static void work_on(WorkQueue *queue, void *item)
{
    Error error;
    lock_release(queue->lock);
    bool ok = queue->work(queue->context, item, &error);
    lock_take(queue->lock);
    if (!ok && !queue->has_failed)
        queue->failure = error;
    queue->has_failed |= !ok;
}

static void serve(void *context)
{
    WorkQueue *queue = context;
    lock_take(queue->lock);
    while (queue->count > 0 || !queue->is_closed) {
        if (queue->count == 0) {
            lock_wait(queue->lock);
            continue;
        }
        queue->count--;
        work_on(queue, queue->waiting[queue->first++ % COUNT_OF(queue->waiting)]);
    }
    lock_release(queue->lock);
}

WorkQueue *work_queue_start(Work *work, void *context)
{
    WorkQueue *queue = memory_allocate(sizeof *queue);
    *queue = (WorkQueue){work, context, .lock = lock_create()};
    size_t wanted = MIN(thread_core_count() - 1, MOST_THREADS);
    while (queue->thread_count < wanted &&
           (queue->threads[queue->thread_count] = thread_start(serve, queue)))
        queue->thread_count++;
    return queue;
}

bool work_queue_add(WorkQueue *queue, void *item, Error *error)
{
    lock_take(queue->lock);
    if (queue->count < 2 * queue->thread_count) {
        queue->waiting[(queue->first + queue->count++) % COUNT_OF(queue->waiting)] = item;
        lock_notify(queue->lock);
    } else {
        work_on(queue, item);
    }
    bool ok = !queue->has_failed || FAIL(error, "%s", queue->failure.text);
    lock_release(queue->lock);
    return ok;
}

bool work_queue_finish(WorkQueue *queue, Error *error)
{
    if (!queue)
        return true;
    lock_take(queue->lock);
    queue->is_closed = true;
    lock_notify(queue->lock);
    lock_release(queue->lock);
    while (queue->thread_count > 0)
        thread_join(queue->threads[--queue->thread_count]);
    bool ok = !queue->has_failed || FAIL(error, "%s", queue->failure.text);
    lock_free(queue->lock);
    free(queue);
    return ok;
}
