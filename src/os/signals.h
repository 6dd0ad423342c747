// Turns Ctrl-C, a closed pipe and the like into ordinary failures, so that no half-written file is
// left behind.
#ifndef OCS_HOST_SIGNALS_H
#define OCS_HOST_SIGNALS_H

#include <stdbool.h>

void signals_install(void);

// Whether the user has asked the program to end, or standard output takes no more, as after
// `| head`. Long loops poll this.
bool signals_interrupted(void);

// For a command to which Ctrl-C means "stop running": whether it came, which is then forgotten.
bool signals_take_ctrl_c(void);

// Once all is tidy, dies of the signal that came, if one did, so that a shell loop stops too.
void signals_pass_on(void);

#endif
