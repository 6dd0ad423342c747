// A function with a stack of its own, which can be left and re-entered at any depth.
#ifndef OCS_MACHINE_COROUTINE_H
#define OCS_MACHINE_COROUTINE_H

typedef struct Coroutine Coroutine;
typedef void CoroutineBody(void *argument); // must not return

Coroutine *coroutine_create(void); // NULL if memory runs out
void coroutine_destroy(Coroutine *coroutine);

// Drops whatever is on the stack. The next resume calls body(argument).
void coroutine_start(Coroutine *coroutine, CoroutineBody *body, void *argument);

void coroutine_resume(Coroutine *coroutine); // returns when the body yields
void coroutine_yield(Coroutine *coroutine);

#endif
