// Reads exec's structures, which every system ROM lays out alike. A program may have ruined them.
#ifndef OCS_DEBUG_EXEC_H
#define OCS_DEBUG_EXEC_H

#include "ocsemu/ocsemu.h"

// Offsets in ExecBase, a Task and a MemChunk.
enum { EXEC_STACK_UPPER = 54, EXEC_THIS_TASK = 276 };
enum { TASK_TRAP_CODE = 50, TASK_STACK_LOWER = 58, TASK_STACK_UPPER = 62 };
enum { EXEC_CHUNK_SIZE = 4 };

enum { MOST_EXEC_REGIONS = 16 };

typedef struct {
    uint32_t first_chunk, lower, upper, free;
} ExecRegion;

typedef struct {
    ExecRegion items[MOST_EXEC_REGIONS];
    unsigned count;
} ExecRegions;

// 0 if there is no exec.
uint32_t exec_base(const ocs_machine *machine);

// The memory that exec gives out. None if there is no exec, or its list is damaged.
ExecRegions exec_regions(const ocs_machine *machine);

#endif
