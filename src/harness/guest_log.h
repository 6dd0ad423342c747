// What the guest logs during a test: text to wait for, and the marks of finished pictures.
#ifndef OCS_HARNESS_GUEST_LOG_H
#define OCS_HARNESS_GUEST_LOG_H

#include "ocsemu/ocsemu.h"
#include "util/memory.h"
#include "util/text.h"

typedef struct {
    GuestText converter;
    StringBuilder fresh; // what this frame has logged
    Bytes text;          // the end of the log, in UTF-8 and with a final zero
    size_t unseen;       // how much of that came in the last frame
    bool marked;         // in the last frame
} GuestLog;

// The log must stay where it is.
void guest_log_open(GuestLog *log, ocs_machine *machine);
void guest_log_begin_frame(GuestLog *log);
void guest_log_end_frame(GuestLog *log);

// Whether the last frame logged the text, or the end of it.
bool guest_log_gained(const GuestLog *log, const char *text);

// Returns the end of the log, which the caller frees.
char *guest_log_close(GuestLog *log);

#endif
