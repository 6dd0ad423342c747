// File handles. The console is the host's standard output, and has no input.
#include "rom/dos/dos.h"

// A handle that a program has made for a packet leads to one of ours, which leads to itself.
static File *file_of(Bptr handle)
{
    return handle ? FROM_BPTR(((FileHandle *)FROM_BPTR(handle))->argument) : NULL;
}

// Another handle may have made a file in RAM: longer.
static uint32_t size_of(File *file)
{
    if (file->place.volume == VOLUME_RAM)
        file->size = ram_size(&file->place);
    return file->size;
}

static bool open_on_volume(File *file, int32_t mode)
{
    const Place *place = &file->place;
    Entry entry;
    bool exists = place_examine(place, &entry), is_new = !exists || mode == MODE_NEWFILE;
    if (exists && entry.is_folder)
        return dos_fail(ERROR_OBJECT_WRONG_TYPE);
    if (!exists && mode == MODE_OLDFILE)
        return false;
    if (is_new && exists && !place_delete(place))
        return false;
    if (is_new && !(place_is_writable(place) && dos_result(ram_create(place, false))))
        return false;
    if (!is_new) {
        file->key = entry.key;
        file->size = entry.size;
    }
    return dos_result(ram_hold(place, mode == MODE_NEWFILE));
}

Bptr place_open(const Place *place, int32_t mode)
{
    File *file = AllocMem(sizeof *file, MEMF_CLEAR);
    if (!file)
        return dos_fail(ERROR_NO_FREE_STORE);
    file->place = *place;
    if (place->volume < VOLUME_CONSOLE && !open_on_volume(file, mode)) {
        FreeMem(file, sizeof *file);
        return 0;
    }
    file->handle.interactive = place->volume == VOLUME_CONSOLE ? DOS_TRUE : DOS_FALSE;
    file->handle.handler = &dos()->handlers[place->volume];
    return file->handle.argument = TO_BPTR(file);
}

Bptr Open(const char *name, int32_t mode)
{
    Place place;
    Bptr handle = place_find(name, &place) ? place_open(&place, mode) : 0;
    if (!handle)
        host_call(HOST_NO_FILE, name);
    return handle;
}

int32_t Close(Bptr handle)
{
    File *file = file_of(handle);
    if (file && TO_BPTR(file) != dos()->console) {
        ram_release(&file->place);
        FreeMem(file, sizeof *file);
    }
    return DOS_TRUE;
}

static int32_t fail_transfer(int error)
{
    dos_fail(error);
    return -1;
}

int32_t Read(Bptr handle, void *buffer, int32_t count)
{
    File *file = file_of(handle);
    if (!file)
        return fail_transfer(ERROR_OBJECT_NOT_FOUND);
    uint32_t left = size_of(file) - file->position, wanted = MIN((uint32_t)count, left);
    if (wanted && !place_file_system(&file->place)->read(file, buffer, wanted))
        return fail_transfer(ERROR_NOT_A_DOS_DISK);
    file->position += wanted;
    return wanted;
}

int32_t Write(Bptr handle, const void *buffer, int32_t count)
{
    File *file = file_of(handle);
    if (!file || count < 0)
        return fail_transfer(ERROR_OBJECT_NOT_FOUND);
    if (file->place.volume == VOLUME_CONSOLE)
        host_call(HOST_PRINT, buffer, count);
    if (file->place.volume >= VOLUME_CONSOLE)
        return count;
    int error = file->place.volume == VOLUME_RAM ? ram_write(file, buffer, count)
                                                 : ERROR_DISK_WRITE_PROTECTED;
    if (error)
        return fail_transfer(error);
    file->position += count;
    return count;
}

int32_t Seek(Bptr handle, int32_t offset, int32_t origin)
{
    File *file = file_of(handle);
    if (!file)
        return fail_transfer(ERROR_OBJECT_NOT_FOUND);
    uint32_t old = file->position, size = size_of(file), base = origin > OFFSET_CURRENT ? size : 0;
    uint32_t position = (origin == OFFSET_CURRENT ? old : base) + offset;
    if (position > size)
        return fail_transfer(ERROR_SEEK_ERROR);
    file->position = position;
    return old;
}

Bptr Input(void)
{
    return this_process() ? this_process()->input : dos()->console;
}

Bptr Output(void)
{
    return this_process() ? this_process()->output : dos()->console;
}

int32_t IsInteractive(Bptr handle)
{
    return ((FileHandle *)FROM_BPTR(handle))->interactive;
}

int32_t WaitForChar(Bptr handle, int32_t microseconds)
{
    (void)handle;
    Delay(microseconds / 20000);
    return DOS_FALSE;
}
