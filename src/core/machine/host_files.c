// The volume that an executable starts from: the executable itself, and the files in its folder.
//
// The guest's spelling of a name is only ever compared with what the host has listed, so a path
// that reaches the host is made of the host's own names.
#include "core/machine/host_services.h"

#include <stdio.h>
#include <string.h>

enum { MAX_PATH = 1024, MAX_NAME = 256 };

typedef struct {
    const char *wanted;
    bool next; // the first name after `wanted`, instead of that name

    bool found;
    char name[HOST_NAME_SIZE], host_name[MAX_NAME];
    uint32_t size;
    bool is_folder, is_executable;
} Search;

void host_name_to_guest(const char *name, char guest_name[HOST_NAME_SIZE])
{
    size_t length = 0;
    for (const uint8_t *byte = (const uint8_t *)name; *byte && length + 1 < HOST_NAME_SIZE;
         byte++) {
        unsigned code = *byte;
        if ((code & 0xFE) == 0xC2 && byte[1])
            code = (code & 3) << 6 | (*++byte & 0x3F);
        else if (code >= 0x80 || code == ':' || code == '/')
            code = '_';
        guest_name[length++] = (char)code;
    }
    guest_name[length] = '\0';
}

static int fold_case(char letter)
{
    int code = (uint8_t)letter;
    bool lower = (code >= 'a' && code <= 'z') || (code >= 0xE0 && code <= 0xFE && code != 0xF7);
    return lower ? code - ('a' - 'A') : code;
}

int guest_compare_names(const char *a, const char *b)
{
    while (*a && fold_case(*a) == fold_case(*b))
        a++, b++;
    return fold_case(*a) - fold_case(*b);
}

// Of names that differ only in case, the exact one wins, and otherwise the host's order must not
// matter.
static bool is_better(const Search *search, const char *name)
{
    int order = guest_compare_names(name, search->wanted);
    if (search->next ? order <= 0 : order != 0)
        return false;
    if (!search->found)
        return true;
    order = guest_compare_names(name, search->name);
    if (order)
        return order < 0;
    if (strcmp(search->name, search->wanted) == 0 || strcmp(search->name, name) == 0)
        return false;
    return strcmp(name, search->wanted) == 0 || strcmp(name, search->name) < 0;
}

static void consider(Search *search, const char *name, const ocs_file *file)
{
    if (!is_better(search, name))
        return;
    search->found = true;
    search->size = file->size;
    search->is_folder = file->is_folder;
    search->is_executable = !file->name;
    (void)snprintf(search->name, sizeof search->name, "%s", name);
    (void)snprintf(search->host_name, sizeof search->host_name, "%s", file->name ? file->name : "");
}

static void visit(void *search, const ocs_file *file)
{
    char name[HOST_NAME_SIZE];
    host_name_to_guest(file->name, name);
    consider(search, name, file);
}

static bool search_folder(const HostPort *port, const char *host_path, Search *search)
{
    if (!*host_path && port->executable)
        consider(search, port->executable_name,
                 &(ocs_file){.size = (uint32_t)port->executable_size});
    bool settled = search->found && !search->next && strcmp(search->name, search->wanted) == 0;
    if (port->folder.list && !settled)
        port->folder.list(port->folder.context, host_path, visit, search);
    return search->found;
}

// Turns the guest's path into the host's. `last` is what the path ends at.
static bool resolve(const ocs_machine *machine, const char *path, char *host_path, Search *last)
{
    char text[HOST_PATH_SIZE];
    *last = (Search){.is_folder = true};
    *host_path = '\0';
    (void)snprintf(text, sizeof text, "%s", path);
    for (char *name = text, *end; *name; name = end) {
        end = name + strcspn(name, "/");
        if (*end)
            *end++ = '\0';
        if (!last->is_folder)
            return false;
        *last = (Search){.wanted = name};
        if (!search_folder(&machine->host_port, host_path, last))
            return false;
        last->wanted = NULL;
        size_t used = strlen(host_path), room = MAX_PATH - used;
        if (snprintf(host_path + used, room, "%s%s", used ? "/" : "", last->host_name) >= (int)room)
            return false;
    }
    return true;
}

bool host_file_find(ocs_machine *machine, uint32_t folder, uint32_t name, uint32_t info, bool next)
{
    char host_path[MAX_PATH], wanted[HOST_NAME_SIZE], path[HOST_PATH_SIZE];
    Search search;
    guest_string(machine, folder, path, sizeof path);
    if (!machine->host_port.executable || !resolve(machine, path, host_path, &search) ||
        !search.is_folder)
        return false;
    search = (Search){.wanted = guest_string(machine, name, wanted, sizeof wanted), .next = next};
    if (!search_folder(&machine->host_port, host_path, &search))
        return false;

    uint8_t numbers[HOST_FILE_NAME];
    store_be32(numbers + HOST_FILE_SIZE, search.size);
    store_be32(numbers + HOST_FILE_IS_FOLDER, search.is_folder);
    ocs_write_memory(machine, info, numbers, sizeof numbers);
    ocs_write_memory(machine, info + HOST_FILE_NAME, search.name, strlen(search.name) + 1);
    return true;
}

uint32_t host_file_read(ocs_machine *machine, const char *path, uint32_t offset, uint32_t buffer,
                        uint32_t count)
{
    const HostPort *port = &machine->host_port;
    char host_path[MAX_PATH];
    Search file;
    if (!resolve(machine, path, host_path, &file) || file.is_folder || offset >= file.size)
        return 0;
    count = MIN(MIN(count, file.size - offset), ADDRESS_MASK);
    if (file.is_executable) {
        ocs_write_memory(machine, buffer, port->executable + offset, count);
        return count;
    }

    uint8_t bytes[4096];
    uint32_t done = 0;
    for (size_t got = 1; got && done < count; done += (uint32_t)got) {
        got = port->folder.read(port->folder.context, host_path, offset + done, bytes,
                                MIN(count - done, sizeof bytes));
        ocs_write_memory(machine, buffer + done, bytes, got);
    }
    return done;
}

void ocs_set_folder(ocs_machine *machine, ocs_folder folder)
{
    machine->host_port.folder = folder;
}
