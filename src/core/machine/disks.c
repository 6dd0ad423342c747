// The public face of the drives.
#include "core/machine/machine.h"
#include "core/media/disk_image.h"

ocs_error ocs_insert_disk(ocs_machine *machine, unsigned drive, const uint8_t *image, size_t size)
{
    return peripherals_insert_disk(&machine->peripherals, drive, image, size, machine->agnus.clock);
}

ocs_error ocs_eject_disk(ocs_machine *machine, unsigned drive)
{
    return peripherals_eject_disk(&machine->peripherals, drive, machine->agnus.clock);
}

bool ocs_disk_written(const ocs_machine *machine, unsigned drive)
{
    const Disk *disk = peripherals_disk(&machine->peripherals, drive);
    return disk && disk->written;
}

size_t ocs_export_disk(const ocs_machine *machine, unsigned drive, uint8_t *image, size_t capacity)
{
    const Disk *disk = peripherals_disk(&machine->peripherals, drive);
    return disk ? disk_image_save(disk, image, capacity) : 0;
}
