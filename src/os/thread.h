// Threads, and locks for what they share.
#ifndef OCS_OS_THREAD_H
#define OCS_OS_THREAD_H

#include <stddef.h>

typedef struct Thread Thread;

// NULL if the host allows no more.
Thread *thread_start(void work(void *context), void *context);

// Waits for its end, and frees it.
void thread_join(Thread *thread);

size_t thread_core_count(void);

typedef struct Lock Lock;

Lock *lock_create(void);
void lock_free(Lock *lock); // NULL is allowed
void lock_take(Lock *lock);
void lock_release(Lock *lock);

// Lets go of the lock until another thread calls lock_notify. It may also return for no reason.
void lock_wait(Lock *lock);
void lock_notify(Lock *lock);

#endif
