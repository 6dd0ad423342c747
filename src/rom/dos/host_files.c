// The executable's folder on the host, read through the host port.
#include "rom/dos/dos.h"

static bool examine(const Place *place, Entry *entry)
{
    *entry = (Entry){.is_folder = true, .name = "Host"};
    if (!*place->path)
        return true;
    Place folder = *place;
    path_remove_last_name(folder.path);
    return host_call(HOST_FIND_FILE, folder.path, path_last_name(place->path), entry);
}

static bool next(const Place *folder, Entry *entry)
{
    return host_call(HOST_NEXT_FILE, folder->path, entry->name, entry);
}

static bool read(File *file, uint8_t *to, uint32_t count)
{
    return host_call(HOST_READ_FILE, file->place.path, file->position, to, count) == count;
}

const FileSystem host_file_system = {examine, next, read, NULL};
