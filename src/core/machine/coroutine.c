#include "core/machine/coroutine.h"

#include <stdint.h>
#include <stdlib.h>
#include <ucontext.h>

#if defined(__has_feature)
#if __has_feature(address_sanitizer)
#define WITH_ASAN
#endif
#elif defined(__SANITIZE_ADDRESS__)
#define WITH_ASAN
#endif

// AddressSanitizer must be told of each change of stack.
#ifdef WITH_ASAN
#include <sanitizer/asan_interface.h>
#define LEAVE_STACK(saved, bottom, size) __sanitizer_start_switch_fiber(saved, bottom, size)
#define ENTER_STACK(saved, bottom, size) __sanitizer_finish_switch_fiber(saved, bottom, size)
#define FORGET_FRAMES(stack, size)       __asan_unpoison_memory_region(stack, size)
#else
#define LEAVE_STACK(saved, bottom, size) ((void)(saved))
#define ENTER_STACK(saved, bottom, size) ((void)(saved))
#define FORGET_FRAMES(stack, size)       ((void)(stack))
#endif

enum { STACK_SIZE = 512 * 1024 }; // the host's callbacks run on it too

struct Coroutine {
    ucontext_t inside, outside;
    CoroutineBody *body;
    void *argument;
    void *stack;
    const void *outer_stack;
    size_t outer_stack_size;
};

Coroutine *coroutine_create(void)
{
    Coroutine *coroutine = calloc(1, sizeof *coroutine);
    if (coroutine && !(coroutine->stack = malloc(STACK_SIZE))) {
        free(coroutine);
        return NULL;
    }
    return coroutine;
}

void coroutine_destroy(Coroutine *coroutine)
{
    if (coroutine)
        free(coroutine->stack);
    free(coroutine);
}

// makecontext passes only ints.
static void enter(unsigned high, unsigned low)
{
    // NOLINTNEXTLINE(performance-no-int-to-ptr): see above
    Coroutine *coroutine = (Coroutine *)(uintptr_t)((uint64_t)high << 32 | low);
    ENTER_STACK(NULL, &coroutine->outer_stack, &coroutine->outer_stack_size);
    coroutine->body(coroutine->argument);
}

void coroutine_start(Coroutine *coroutine, CoroutineBody *body, void *argument)
{
    uint64_t address = (uintptr_t)coroutine;
    coroutine->body = body;
    coroutine->argument = argument;
    FORGET_FRAMES(coroutine->stack, STACK_SIZE);
    getcontext(&coroutine->inside);
    coroutine->inside.uc_stack = (stack_t){.ss_sp = coroutine->stack, .ss_size = STACK_SIZE};
    makecontext(&coroutine->inside, (void (*)(void))enter, 2, (unsigned)(address >> 32),
                (unsigned)address);
}

// As swapcontext, which AddressSanitizer warns of on standard error.
static void switch_context(ucontext_t *from, const ucontext_t *to)
{
    volatile int came_back = 0;
    getcontext(from);
    if (came_back)
        return;
    came_back = 1;
    setcontext(to);
}

void coroutine_resume(Coroutine *coroutine)
{
    void *saved = NULL;
    LEAVE_STACK(&saved, coroutine->stack, STACK_SIZE);
    switch_context(&coroutine->outside, &coroutine->inside);
    ENTER_STACK(saved, NULL, NULL);
}

void coroutine_yield(Coroutine *coroutine)
{
    void *saved = NULL;
    LEAVE_STACK(&saved, coroutine->outer_stack, coroutine->outer_stack_size);
    switch_context(&coroutine->inside, &coroutine->outside);
    ENTER_STACK(saved, &coroutine->outer_stack, &coroutine->outer_stack_size);
}
