// From the names that programs use to places: devices, volume names, assigns and paths.
#include "rom/devices/devices.h"
#include "rom/dos/dos.h"

enum { DISK_POLL_TICKS = 25 };

typedef struct {
    Node node;
    char name[FS_NAME_LIMIT + 1];
    Place place;
} Assign;

// ---- Paths

const char *path_last_name(const char *path)
{
    const char *name = path;
    for (; *path; path++)
        if (*path == '/' || *path == ':')
            name = path + 1;
    return name;
}

void path_remove_last_name(char *path)
{
    size_t start = path_last_name(path) - path;
    path[start ? start - 1 : 0] = 0;
}

const char *path_take_name(const char *path, char *name)
{
    size_t length = 0;
    for (; *path && *path != '/'; path++)
        if (length + 1 < HOST_NAME_SIZE)
            name[length++] = *path;
    name[length] = 0;
    return *path ? path + 1 : path;
}

// An empty name means the parent, and the root has none.
bool place_follow(Place *place, const char *path)
{
    while (*path) {
        char name[HOST_NAME_SIZE];
        path = path_take_name(path, name);
        if (!*name && !*place->path)
            return dos_fail(ERROR_OBJECT_NOT_FOUND);
        if (strlen(place->path) + strlen(name) + 2 > sizeof place->path)
            return dos_fail(ERROR_INVALID_COMPONENT_NAME);
        if (!*name)
            path_remove_last_name(place->path);
        else if (*place->path)
            append_text(place->path, sizeof place->path, "/");
        append_text(place->path, sizeof place->path, name);
    }
    return true;
}

// ---- Volumes

const FileSystem *place_file_system(const Place *place)
{
    if (place->volume == VOLUME_HOST)
        return &host_file_system;
    return place->volume == VOLUME_RAM ? &ram_file_system : &floppy_file_system;
}

bool place_examine(const Place *place, Entry *entry)
{
    if (place->volume <= VOLUME_RAM && place_file_system(place)->examine(place, entry))
        return true;
    return dos_fail(ERROR_OBJECT_NOT_FOUND);
}

static bool at_root(Place *place, Volume volume)
{
    place->volume = volume;
    *place->path = 0;
    return true;
}

static Assign *find_assign(const char *name)
{
    FOR_EACH (Assign, assign, &dos()->assigns)
        if (same_name(assign->name, name))
            return assign;
    return NULL;
}

bool dos_assign(const char *name, const Place *place)
{
    Assign *assign = AllocMem(sizeof *assign, MEMF_CLEAR);
    if (!assign)
        return false;
    for (size_t i = 0; i < FS_NAME_LIMIT && name[i] && name[i] != ':'; i++)
        assign->name[i] = name[i];
    assign->place = *place;
    AddHead(&dos()->assigns, &assign->node);
    return true;
}

static bool find_standard_name(const char *name, Place *place)
{
    static const char *const folders[] = {"C", "S", "L", "LIBS", "DEVS", "FONTS"};
    static const struct {
        const char *name;
        Volume volume;
    } devices[] = {{"RAM", VOLUME_RAM},     {"T", VOLUME_RAM},          {"NIL", VOLUME_NIL},
                   {"CON", VOLUME_CONSOLE}, {"RAW", VOLUME_CONSOLE},    {"NEWCON", VOLUME_CONSOLE},
                   {"SER", VOLUME_CONSOLE}, {"CONSOLE", VOLUME_CONSOLE}};
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        if (same_name(name, devices[i].name))
            return at_root(place, devices[i].volume);
    for (size_t i = 0; i < COUNT_OF(folders); i++)
        if (same_name(name, folders[i]))
            return at_root(place, dos()->boot_volume) && place_follow(place, name);
    if (same_name(name, "PROGDIR"))
        host_call(HOST_LENIENCY, LATER_PROGDIR);
    else if (!same_name(name, "SYS"))
        return false;
    return at_root(place, dos()->boot_volume);
}

static bool find_disk(const char *name, Place *place)
{
    for (Volume drive = VOLUME_DF0; drive <= VOLUME_DF1; drive++) {
        Entry root;
        const char device[] = {'D', 'F', '0' + drive, 0};
        at_root(place, drive);
        if (place_examine(place, &root) && (same_name(name, device) || same_name(name, root.name)))
            return true;
    }
    return false;
}

static bool is_drive_name(const char *name)
{
    return strlen(name) == 3 && to_upper(name[0]) == 'D' && name[2] >= '0' && name[2] <= '9';
}

static bool wait_for_disk(const char *name, Place *place)
{
    char request[FS_NAME_LIMIT + 32];
    format_text(request, "Please insert volume %s\n", name);
    host_call(HOST_PRINT, request, strlen(request));
    while (!find_disk(name, place))
        timer_sleep(DISK_POLL_TICKS);
    return true;
}

// To an executable, its folder stands in for whichever disk it thinks it is on.
static bool find_volume(const char *name, Place *place)
{
    const Assign *assign = find_assign(name);
    if (assign)
        *place = assign->place;
    if (assign || find_standard_name(name, place) || find_disk(name, place))
        return true;
    if (dos()->boot_volume == VOLUME_HOST)
        return at_root(place, VOLUME_HOST);
    if (this_process() && this_process()->window != -1 && !is_drive_name(name))
        return wait_for_disk(name, place);
    return dos_fail(ERROR_DEVICE_NOT_MOUNTED);
}

bool place_find(const char *name, Place *place)
{
    const Place *current = this_process() ? lock_place(this_process()->current_dir) : NULL;
    if (current)
        *place = *current;
    else
        at_root(place, dos()->boot_volume);
    if (same_text(name, "*"))
        return at_root(place, VOLUME_CONSOLE);

    size_t length = 0;
    while (name[length] && name[length] != ':')
        length++;
    if (!name[length])
        return place_follow(place, name);

    char volume[FS_NAME_LIMIT + 2] = "";
    append_text(volume, MIN(length + 1, sizeof volume), name);
    if (length == 0)
        at_root(place, place->volume);
    else if (!find_volume(volume, place))
        return false;
    return place->volume >= VOLUME_CONSOLE || place_follow(place, name + length + 1);
}
