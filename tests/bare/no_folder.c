// Stands in for support/scratch.c where there is no os/: tests get no folder and no shell.
#include "support/scratch.h"

int scratch_enter(void **state)
{
    (void)state;
    return 0;
}

int scratch_leave(void **state)
{
    (void)state;
    scratch_free_kept();
    return 0;
}
