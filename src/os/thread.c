#include "os/thread.h"

#include "util/memory.h"

#include <stdlib.h>
#include <uv.h>

struct Thread {
    uv_thread_t handle;
};

Thread *thread_start(void work(void *context), void *context)
{
    enum { STACK_SIZE = 8 << 20 }; // Linux's, which is more than Windows and macOS give
    Thread *thread = memory_allocate(sizeof *thread);
    uv_thread_options_t options = {UV_THREAD_HAS_STACK_SIZE, STACK_SIZE};
    if (uv_thread_create_ex(&thread->handle, &options, work, context) == 0)
        return thread;
    free(thread);
    return NULL;
}

void thread_join(Thread *thread)
{
    uv_thread_join(&thread->handle);
    free(thread);
}

size_t thread_core_count(void)
{
    return uv_available_parallelism();
}

struct Lock {
    uv_mutex_t mutex;
    uv_cond_t change;
};

Lock *lock_create(void)
{
    Lock *lock = memory_allocate(sizeof *lock);
    if (uv_mutex_init(&lock->mutex) != 0 || uv_cond_init(&lock->change) != 0)
        memory_exhausted();
    return lock;
}

void lock_free(Lock *lock)
{
    if (!lock)
        return;
    uv_cond_destroy(&lock->change);
    uv_mutex_destroy(&lock->mutex);
    free(lock);
}

void lock_take(Lock *lock)
{
    uv_mutex_lock(&lock->mutex);
}

void lock_release(Lock *lock)
{
    uv_mutex_unlock(&lock->mutex);
}

void lock_wait(Lock *lock)
{
    uv_cond_wait(&lock->change, &lock->mutex);
}

void lock_notify(Lock *lock)
{
    uv_cond_broadcast(&lock->change);
}
