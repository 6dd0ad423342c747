// RAM:, a flat list of files and folders by their whole paths. A file is a chain of the pieces in
// which it was written. Keys count up, in the order of the list.
#include "rom/dos/dos.h"

enum { LEAST_PIECE = 1024 };

typedef struct Piece {
    struct Piece *next;
    uint32_t capacity;
    uint8_t bytes[];
} Piece;

typedef struct {
    Node node;
    bool is_folder;
    int16_t holders; // handles and locks; -1 for one that is alone
    uint32_t key, size, protection, date[3];
    Piece *pieces;
    char *path, *comment; // from AllocVec; the comment may be NULL
} RamFile;

static RamFile *find(const char *path)
{
    FOR_EACH (RamFile, file, &dos()->ram_files)
        if (same_name(file->path, path))
            return file;
    return NULL;
}

static char *copy_of(const char *text)
{
    char *copy = AllocVec(strlen(text) + 1, MEMF_ANY);
    return copy ? memcpy(copy, text, strlen(text) + 1) : NULL;
}

// Gives the rest of the path if it is the folder's own, or lies anywhere below that, or else NULL.
static const char *rest_within(const char *path, const char *folder)
{
    for (; *folder; path++, folder++)
        if (to_upper(*path) != to_upper(*folder))
            return NULL;
    return !*path || *path == '/' ? path : NULL;
}

static bool describe(const RamFile *file, Entry *entry)
{
    *entry = (Entry){.size = file->size, .is_folder = file->is_folder, .key = file->key};
    append_text(entry->name, sizeof entry->name, path_last_name(file->path));
    return true;
}

static bool examine(const Place *place, Entry *entry)
{
    const RamFile *file = find(place->path);
    *entry = (Entry){.is_folder = true, .name = "RAM Disk"};
    return file ? describe(file, entry) : !*place->path;
}

static bool next(const Place *folder, Entry *entry)
{
    uint32_t passed = *entry->name ? entry->key : 0; // which may have been deleted since
    FOR_EACH (RamFile, file, &dos()->ram_files) {
        char parent[HOST_PATH_SIZE] = "";
        append_text(parent, sizeof parent, file->path);
        path_remove_last_name(parent);
        if (file->key > passed && same_name(parent, folder->path))
            return describe(file, entry);
    }
    return false;
}

// Copies between the file and memory. A write adds pieces as it needs them.
static bool transfer(const File *handle, uint8_t *memory, uint32_t count, bool write)
{
    RamFile *file = find(handle->place.path);
    if (!file)
        return false;
    uint32_t skip = handle->position;
    for (Piece **link = &file->pieces; count; link = &(*link)->next) {
        uint32_t wanted = MAX(count, LEAST_PIECE);
        if (!*link && write && (*link = AllocVec(sizeof(Piece) + wanted, MEMF_ANY)))
            **link = (Piece){NULL, wanted};
        Piece *piece = *link;
        if (!piece)
            return false;
        uint32_t start = MIN(skip, piece->capacity), part = MIN(count, piece->capacity - start);
        uint8_t *stored = piece->bytes + start;
        memcpy(write ? stored : memory, write ? memory : stored, part);
        memory += part, count -= part, skip -= start;
    }
    return true;
}

static bool read(File *file, uint8_t *to, uint32_t count)
{
    return transfer(file, to, count, false);
}

static void annotate(Volume volume, FileInfoBlock *info)
{
    (void)volume;
    FOR_EACH (RamFile, file, &dos()->ram_files) {
        if (file->key != info->key)
            continue;
        info->protection = file->protection;
        memcpy(info->date, file->date, sizeof info->date);
        append_text(info->comment, sizeof info->comment, file->comment ? file->comment : "");
    }
}

const FileSystem ram_file_system = {examine, next, read, annotate};

uint32_t ram_size(const Place *place)
{
    const RamFile *file = find(place->path);
    return file ? file->size : 0;
}

int ram_write(File *file, const uint8_t *from, uint32_t count)
{
    if (!transfer(file, (uint8_t *)from, count, true))
        return ERROR_NO_FREE_STORE;
    RamFile *stored = find(file->place.path);
    stored->size = MAX(stored->size, file->position + count);
    return 0;
}

// ---- Use

int ram_hold(const Place *place, bool alone)
{
    RamFile *file = place->volume == VOLUME_RAM ? find(place->path) : NULL;
    if (!file)
        return 0;
    if (file->holders < 0 || (alone && file->holders))
        return ERROR_OBJECT_IN_USE;
    file->holders = alone ? -1 : file->holders + 1;
    return 0;
}

void ram_release(const Place *place)
{
    RamFile *file = place->volume == VOLUME_RAM ? find(place->path) : NULL;
    if (file)
        file->holders = MAX(file->holders - 1, 0);
}

// ---- Changes

static int check_parent(const Place *place)
{
    Place parent = *place;
    path_remove_last_name(parent.path);
    const RamFile *folder = find(parent.path);
    if (folder)
        return folder->is_folder ? 0 : ERROR_OBJECT_WRONG_TYPE;
    return *parent.path ? ERROR_OBJECT_NOT_FOUND : 0;
}

int ram_create(const Place *place, bool is_folder)
{
    int error = !*place->path || find(place->path) ? ERROR_OBJECT_EXISTS : check_parent(place);
    if (error)
        return error;
    RamFile *file = AllocVec(sizeof *file, MEMF_CLEAR);
    if (!file || !(file->path = copy_of(place->path))) {
        FreeVec(file);
        return ERROR_NO_FREE_STORE;
    }
    file->is_folder = is_folder;
    file->key = ++dos()->last_ram_key;
    DateStamp(file->date);
    publish(&dos()->ram_files, &file->node);
    return 0;
}

int ram_delete(const Place *place)
{
    enum { FIBF_DELETE = 1 };
    RamFile *file = find(place->path);
    if (!file)
        return ERROR_OBJECT_NOT_FOUND;
    FOR_EACH (RamFile, other, &dos()->ram_files)
        if (other != file && rest_within(other->path, file->path))
            return ERROR_DIRECTORY_NOT_EMPTY;
    if (file->holders || file->protection & FIBF_DELETE)
        return file->holders ? ERROR_OBJECT_IN_USE : ERROR_DELETE_PROTECTED;
    withdraw(&file->node);
    for (Piece *piece = file->pieces, *after; piece; piece = after) {
        after = piece->next;
        FreeVec(piece);
    }
    FreeVec(file->comment);
    FreeVec(file->path);
    FreeVec(file);
    return 0;
}

// Handles and locks know their files by path, so what is in use cannot move. The new paths are all
// made first, and wait in the nodes' names, so that a failure changes nothing.
static int move_with_contents(const char *from, const char *to)
{
    int error = 0;
    FOR_EACH (RamFile, file, &dos()->ram_files) {
        const char *rest = rest_within(file->path, from);
        if (!rest || error)
            continue;
        size_t size = strlen(to) + strlen(rest) + 1;
        char *path = AllocVec(size, MEMF_CLEAR);
        file->node.name = path;
        if (file->holders || size > HOST_PATH_SIZE || !path) {
            error = path ? ERROR_INVALID_COMPONENT_NAME : ERROR_NO_FREE_STORE;
            error = file->holders ? ERROR_OBJECT_IN_USE : error;
            continue;
        }
        append_text(path, size, to);
        append_text(path, size, rest);
    }
    FOR_EACH (RamFile, file, &dos()->ram_files) {
        char *unwanted = (char *)file->node.name;
        if (unwanted && !error) {
            unwanted = file->path;
            file->path = (char *)file->node.name;
        }
        file->node.name = NULL;
        FreeVec(unwanted);
    }
    return error;
}

int ram_rename(const Place *from, const Place *to)
{
    const RamFile *file = find(from->path), *in_the_way = find(to->path);
    if (!file)
        return ERROR_OBJECT_NOT_FOUND;
    if (!*to->path || (in_the_way && in_the_way != file))
        return ERROR_OBJECT_EXISTS;
    if (!in_the_way && rest_within(to->path, from->path))
        return ERROR_OBJECT_IN_USE; // into itself
    int error = check_parent(to);
    return error ? error : move_with_contents(from->path, to->path);
}

int ram_set_protection(const Place *place, uint32_t bits)
{
    RamFile *file = find(place->path);
    if (file)
        file->protection = bits;
    return file ? 0 : ERROR_OBJECT_NOT_FOUND;
}

int ram_set_comment(const Place *place, const char *comment)
{
    RamFile *file = find(place->path);
    if (!file || strlen(comment) >= COMMENT_SIZE)
        return file ? ERROR_COMMENT_TOO_BIG : ERROR_OBJECT_NOT_FOUND;
    char *copy = copy_of(comment);
    if (!copy)
        return ERROR_NO_FREE_STORE;
    FreeVec(file->comment);
    file->comment = copy;
    return 0;
}
