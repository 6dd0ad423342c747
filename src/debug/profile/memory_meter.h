// How much memory a program uses: its hunks, what it has from exec, and what it takes without
// asking.
//
// exec's lists are read whenever the CPU leaves the ROM. So a peak inside a frame counts, the lists
// are never half updated, and a program that has thrown the system out is not misread. Memory is
// taken when the CPU, the blitter or the disk writes to it while it is free. Once a program does
// that, what it overwrites of the system's counts too.
#ifndef OCS_DEBUG_PROFILE_MEMORY_METER_H
#define OCS_DEBUG_PROFILE_MEMORY_METER_H

#include "core/machine/observer.h"

typedef enum { MEMORY_CHIP, MEMORY_ALL, MEMORY_KINDS } MemoryKind;

typedef struct {
    bool known; // not before a program has started under an exec
    int64_t bytes[MEMORY_KINDS], unasked[MEMORY_KINDS]; // the second is part of the first
} MemoryReading;

typedef struct MemoryMeter MemoryMeter;

// It must observe the machine from before the program starts.
MemoryMeter *memory_meter_create(ocs_machine *machine);
void memory_meter_free(MemoryMeter *meter);
Observer memory_meter_observer(MemoryMeter *meter);

// The most that was in use since the last call.
MemoryReading memory_meter_take_peak(MemoryMeter *meter);

#endif
