// A finished profile as text, for `ocsemu profile` and the console. Each adds to a text.
#ifndef OCS_FRONT_PROFILE_PAGE_H
#define OCS_FRONT_PROFILE_PAGE_H

#include "debug/profile/profiler.h"

// The profiler must have KEEP_SHARES.
void profile_write_page(const Profiler *profiler, StringBuilder *text);

// Every source that ran, with each line's cost and count; and the hot code that has no source.
void profile_write_listing(const Profiler *profiler, StringBuilder *text);

#endif
