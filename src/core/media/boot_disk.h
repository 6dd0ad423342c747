// Makes a bootable OFS disk whose startup-sequence runs one executable, for ROMs that can only
// start a program from a disk.
#ifndef OCS_MEDIA_BOOT_DISK_H
#define OCS_MEDIA_BOOT_DISK_H

#include "core/base/base.h"
#include "core/base/file_system.h"

enum {
    BOOT_DISK_BYTES = FS_BLOCKS * FS_BLOCK_BYTES,
    // All but the boot blocks, root, bitmap, the script's three blocks and 24 lists of blocks.
    BOOT_DISK_CAPACITY = (FS_BLOCKS - 7 - 24) * FS_OFS_DATA_BYTES,
};

// `adf` has BOOT_DISK_BYTES, and `size` is at most BOOT_DISK_CAPACITY.
void boot_disk_make(uint8_t *adf, const uint8_t *executable, size_t size);

// Sets the checksum in the first 1,024 bytes of a disk.
void boot_block_seal(uint8_t *boot_block);

#endif
