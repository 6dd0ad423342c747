// The memory that exec has as free.
#ifndef OCS_DEBUG_HAZARDS_FREE_LIST_H
#define OCS_DEBUG_HAZARDS_FREE_LIST_H

#include "debug/hazards/span.h"

enum { MOST_FREE_SPANS = 256 };

typedef struct {
    Span spans[MOST_FREE_SPANS]; // in order of address
    unsigned count;
} FreeList;

// Leaves out a region whose list is damaged or in the middle of a change. False if it had to, or
// if there is no exec.
bool free_list_read(FreeList *list, const ocs_machine *machine);

// Whether the address is free. `around` gets the stretch for which the answer is the same.
bool free_list_holds(const FreeList *list, uint32_t address, Span *around);

#endif
