// What becomes of the guest's writes to its disks. emulation_save_disks is here too.
#ifndef OCS_SESSION_DISK_FILES_H
#define OCS_SESSION_DISK_FILES_H

#include "session/emulation.h"

// For --save-disks: to find out only at the end would be too late.
bool disks_check_saveable(const SwapList *disks, Error *error);

// For a command that keeps no writes unless it is asked to: says that it has dropped them.
void disks_report_dropped(Emulation *emulation);

// Copies of the disks that the guest has changed. Each has its original as `image`.
typedef SwapList WrittenDisks;
WrittenDisks disks_written(Emulation *emulation);

// Keeps, in new files, those that the emulation no longer holds. Frees the list.
void disks_keep_displaced(Emulation *emulation, WrittenDisks *before);

#endif
