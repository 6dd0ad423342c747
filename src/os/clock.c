#include "os/clock.h"

#include <uv.h>

double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}

void sleep_milliseconds(unsigned count)
{
    uv_sleep(count);
}
