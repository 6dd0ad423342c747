// Lets several observers watch one machine. They are called in the order in which they were added.
#ifndef OCS_DEBUG_OBSERVERS_H
#define OCS_DEBUG_OBSERVERS_H

#include "core/machine/observer.h"

enum { MOST_OBSERVERS = 8 };

// All zero is an empty group.
typedef struct {
    Observer members[MOST_OBSERVERS];
    unsigned count;
} ObserverGroup;

void observer_group_add(ObserverGroup *group, Observer member);
void observer_group_remove(ObserverGroup *group, const void *context);

// For machine_observe. It has only the hooks that some member has, and refers to the group.
Observer observer_group_combine(ObserverGroup *group);

#endif
