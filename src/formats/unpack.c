#include "formats/unpack.h"

#include "formats/dms.h"
#include "formats/lha_archive.h"
#include "os/file.h"
#include "util/text.h"

#include <archive.h>
#include <archive_entry.h>
#include <stdlib.h>
#include <string.h>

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
        la_ssize_t count = archive_read_data(archive, chunk, sizeof chunk);
        if (count <= 0)
            return count == 0 || fail_in_archive(archive, error);
        if (!has_room(unpacker, count, error))
            return false;
        bytes_append(bytes, chunk, count);
        unpacker->unpacked += count;
    }
}

// macOS adds a "._NAME" with each file's resource fork, mostly under __MACOSX.
static bool is_wanted(const char *name)
{
    return strncmp(path_name(name), "._", 2) != 0;
}

static bool admit_entry(Unpacker *unpacker, uint64_t size, Error *error)
{
    if (++unpacker->entries > MOST_MEMBERS)
        return FAIL(error, "holds more than %d files", MOST_MEMBERS);
    return has_room(unpacker, size, error);
}

// An archive seldom says what its names are in: the Amiga wrote ISO 8859-1, and hosts write UTF-8.
static void add_entry(Unpacker *unpacker, const char *name, Bytes bytes)
{
    const Member *outer = &unpacker->outer;
    name += strncmp(name, "./", 2) == 0 ? 2 : 0;
    char *decoded = text_is_utf8(name) ? string_copy(name) : text_from_latin1(name);
    char *path = string_format("%s/%s", outer->path, decoded);
    add_member(unpacker->members, outer->kind == FILE_GZIP ? outer->path : path, bytes,
               outer->depth + 1);
    free(path);
    free(decoded);
}

// libarchive is told that names are ISO 8859-1, so that on every host each byte comes through as
// one character. This turns them back into bytes, unless the archive has marked the name as
// Unicode.
static char *stored_name(struct archive_entry *entry)
{
    const wchar_t *wide = archive_entry_pathname_w(entry);
    wide = wide ? wide : L"?";
    char *name = text_from_wide(wide);
    size_t length = 0;
    while (wide[length] && wide[length] <= UINT8_MAX)
        length++;
    for (size_t i = 0; !wide[length] && i <= length; i++)
        name[i] = (char)wide[i];
    return name;
}

static bool read_entry(Unpacker *unpacker, struct archive *archive, struct archive_entry *entry,
                       Error *error)
{
    char *name = stored_name(entry);
    bool ok = admit_entry(unpacker, archive_entry_size(entry), error);
    if (ok && archive_entry_filetype(entry) == AE_IFREG && is_wanted(name)) {
        Bytes bytes = {0};
        ok = read_data(unpacker, archive, &bytes, error);
        add_entry(unpacker, name, bytes);
    }
    free(name);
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
        archive_read_support_format_tar(archive);
        archive_read_set_options(archive, "hdrcharset=ISO-8859-1");
    }
    bool ok = read_entries(unpacker, archive, error);
    archive_read_free(archive);
    return ok;
}

static bool open_lha(Unpacker *unpacker, Error *error)
{
    bool ok = true;
    for (Bytes rest = unpacker->outer.bytes; ok && !lha_archive_has_ended(rest);) {
        LhaEntry entry;
        ok = lha_archive_take_entry(&rest, &entry, error) &&
             admit_entry(unpacker, entry.size, error);
        if (ok && entry.path && is_wanted(entry.path)) {
            Bytes bytes;
            ok = lha_entry_unpack(&entry, &bytes, error);
            add_entry(unpacker, entry.path, bytes);
            unpacker->unpacked += bytes.size;
        }
        free(entry.path);
    }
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
    if (kind == FILE_DMS)
        return open_dms(unpacker, error);
    return is_lha_archive(unpacker->outer.bytes) ? open_lha(unpacker, error)
                                                 : open_archive(unpacker, error);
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
