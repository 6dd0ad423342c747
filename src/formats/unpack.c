#include "formats/unpack.h"

#include "formats/dms.h"
#include "os/file.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>
#include <sys/types.h>

enum { MOST_MEMBERS = 20000, MOST_DEPTH = 4 };

typedef struct {
    MemberList *members;
    Member outer;    // the one being opened
    size_t unpacked; // bytes and entries so far, over all levels
    size_t entries;
} Unpacker;

static void add_member(MemberList *members, const char *path, Bytes bytes, int depth)
{
    Member member = {string_copy(path), bytes, file_kind(bytes), depth};
    LIST_APPEND(members, member);
}

static bool has_room(const Unpacker *unpacker, uint64_t size, Error *error)
{
    return size <= FILE_SIZE_LIMIT - unpacker->unpacked ||
           FAIL(error, "unpacks to more than " FILE_SIZE_LIMIT_TEXT);
}

static bool fail_in_archive(struct archive *archive, Error *error)
{
    const char *reason = archive_error_string(archive);
    return FAIL(error, "cannot unpack it: %s", reason ? reason : "it is damaged");
}

static bool read_data(Unpacker *unpacker, struct archive *archive, Bytes *bytes, Error *error)
{
    for (;;) {
        uint8_t chunk[1 << 16];
        ssize_t count = archive_read_data(archive, chunk, sizeof chunk);
        if (count <= 0)
            return count == 0 || fail_in_archive(archive, error);
        if (!has_room(unpacker, count, error))
            return false;
        bytes_append(bytes, chunk, count);
        unpacker->unpacked += count;
    }
}

// macOS adds a "._NAME" with each file's resource fork, mostly under __MACOSX.
static bool is_wanted(struct archive_entry *entry, const char *name)
{
    return archive_entry_filetype(entry) == AE_IFREG && strncmp(path_name(name), "._", 2) != 0;
}

static bool read_entry(Unpacker *unpacker, struct archive *archive, struct archive_entry *entry,
                       Error *error)
{
    const Member *outer = &unpacker->outer;
    const char *name = archive_entry_pathname(entry) ? archive_entry_pathname(entry) : "?";
    if (++unpacker->entries > MOST_MEMBERS)
        return FAIL(error, "holds more than %d files", MOST_MEMBERS);
    if (!has_room(unpacker, archive_entry_size(entry), error))
        return false;
    if (!is_wanted(entry, name))
        return true;

    Bytes bytes = {0};
    bool ok = read_data(unpacker, archive, &bytes, error);
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    char *path = string_format("%s/%s", outer->path, name);
    add_member(unpacker->members, outer->kind == FILE_GZIP ? outer->path : path, bytes,
               outer->depth + 1);
    free(path);
    return ok;
}

static bool read_entries(Unpacker *unpacker, struct archive *archive, Error *error)
{
    Bytes packed = unpacker->outer.bytes;
    if (archive_read_open_memory(archive, packed.data, packed.size) < ARCHIVE_WARN)
        return fail_in_archive(archive, error);
    for (;;) {
        struct archive_entry *entry;
        int result = archive_read_next_header(archive, &entry);
        if (result == ARCHIVE_EOF)
            return true;
        if (result != ARCHIVE_OK && result != ARCHIVE_WARN)
            return fail_in_archive(archive, error);
        if (!read_entry(unpacker, archive, entry, error))
            return false;
    }
}

static bool open_archive(Unpacker *unpacker, Error *error)
{
    struct archive *archive = archive_read_new();
    if (unpacker->outer.kind == FILE_GZIP) {
        archive_read_support_filter_gzip(archive);
        archive_read_support_format_raw(archive);
        archive_read_support_format_empty(archive);
    } else {
        archive_read_support_format_zip(archive);
        archive_read_support_format_lha(archive);
        archive_read_support_format_tar(archive);
    }
    bool ok = read_entries(unpacker, archive, error);
    archive_read_free(archive);
    return ok;
}

static bool open_dms(Unpacker *unpacker, Error *error)
{
    Bytes image;
    if (!dms_unpack(unpacker->outer.bytes, &image, error))
        return false;
    add_member(unpacker->members, unpacker->outer.path, image, unpacker->outer.depth + 1);
    bool ok = has_room(unpacker, image.size, error);
    unpacker->unpacked += image.size;
    return ok;
}

static bool open_member(Unpacker *unpacker, Error *error)
{
    FileKind kind = unpacker->outer.kind;
    if (kind != FILE_ARCHIVE && kind != FILE_GZIP && kind != FILE_DMS)
        return true;
    if (unpacker->outer.depth == MOST_DEPTH)
        return FAIL(error, "archives are nested more than %d deep", MOST_DEPTH);
    return kind == FILE_DMS ? open_dms(unpacker, error) : open_archive(unpacker, error);
}

bool unpack_file(const char *path, MemberList *members, Error *error)
{
    *members = (MemberList){0};
    Bytes bytes;
    if (!file_read(path, &bytes, error))
        return false;
    add_member(members, path, bytes, 0);

    Unpacker unpacker = {.members = members};
    for (size_t i = 0; i < members->count; i++) {
        unpacker.outer = members->items[i];
        if (!open_member(&unpacker, error))
            return FAIL(error, "%s: %s", unpacker.outer.path, error->text);
    }
    return true;
}

void member_list_free(MemberList *members)
{
    for (size_t i = 0; i < members->count; i++) {
        free(members->items[i].path);
        bytes_free(&members->items[i].bytes);
    }
    free(members->items);
    *members = (MemberList){0};
}
