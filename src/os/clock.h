// The host's time.
#ifndef OCS_OS_CLOCK_H
#define OCS_OS_CLOCK_H

// From an arbitrary start, and never turned back.
double seconds_now(void);

void sleep_milliseconds(unsigned count);

#endif
