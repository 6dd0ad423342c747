// Disk image files: ADF, and both versions of extended ADF.
//
// An ADF may stop anywhere, down to a bare boot block: the rest of its 80 cylinders is zeros. It
// may also have up to 84 cylinders, and stray bytes after its last sector.
#ifndef OCS_MEDIA_DISK_IMAGE_H
#define OCS_MEDIA_DISK_IMAGE_H

#include "core/media/disk.h"
#include "ocsemu/ocsemu.h"

// On failure the disk is as it was.
ocs_error disk_image_load(Disk *disk, const uint8_t *image, size_t size);

// Makes an ADF if that loses nothing, and otherwise an extended ADF. Returns the size, and writes
// the image only if it fits.
size_t disk_image_save(const Disk *disk, uint8_t *image, size_t capacity);

#endif
