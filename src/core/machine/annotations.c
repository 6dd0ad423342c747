#include "core/machine/host_services.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// clang-format off
enum {
    COMMAND_CLEAR, COMMAND_OUTLINE, COMMAND_BOX, COMMAND_TEXT, COMMAND_REGISTER, COMMAND_IDLE,
    COMMAND_UNREGISTER, COMMAND_LOAD, COMMAND_SAVE,
};
// The record that a command points to, by offsets.
enum {
    RECORD_ADDRESS = 0, RECORD_SIZE = 4, RECORD_NAME = 8, RECORD_KIND = 40, RECORD_FLAGS = 42,
    RECORD_WIDTH = 44, RECORD_HEIGHT = 46, RECORD_PLANES = 48,
};
// clang-format on

// Adds an item to a list of HostPort. A full list loses its oldest.
static void *append(void *items, uint32_t *count, const void *item, size_t size, uint32_t most)
{
    uint8_t *bytes = *count < most ? realloc(items, (*count + 1) * size) : items;
    if (!bytes)
        return items;
    if (*count == most)
        memmove(bytes, bytes + size, --*count * size);
    memcpy(bytes + (*count)++ * size, item, size);
    return bytes;
}

#define APPEND(list, item, most)                                                                   \
    ((list).items = append((list).items, &(list).count, item, sizeof *(list).items, most))

// ---- Names

static GuestResource read_record(const ocs_machine *machine, uint32_t record)
{
    GuestResource resource = {.address = guest_long(machine, record + RECORD_ADDRESS),
                              .size = guest_long(machine, record + RECORD_SIZE),
                              .kind = guest_word(machine, record + RECORD_KIND),
                              .flags = guest_word(machine, record + RECORD_FLAGS),
                              .width = guest_word(machine, record + RECORD_WIDTH),
                              .height = guest_word(machine, record + RECORD_HEIGHT),
                              .planes = guest_word(machine, record + RECORD_PLANES)};
    guest_string(machine, record + RECORD_NAME, resource.name, sizeof resource.name);
    return resource;
}

const GuestResource *annotations_resources(const ocs_machine *machine, size_t *count)
{
    *count = machine->host_port.resources.count;
    return machine->host_port.resources.items;
}

const GuestResource *annotations_find(const ocs_machine *machine, ResourceKind kind,
                                      const char *name)
{
    for (uint32_t i = 0; i < machine->host_port.resources.count; i++) {
        const GuestResource *resource = &machine->host_port.resources.items[i];
        if (resource->kind == kind && strcmp(resource->name, name) == 0)
            return resource;
    }
    return NULL;
}

static void register_resource(ocs_machine *machine, GuestResource resource)
{
    HostPort *port = &machine->host_port;
    const GuestResource *old = annotations_find(machine, resource.kind, resource.name);
    if (old)
        port->resources.items[old - port->resources.items] = resource;
    else if (resource.kind <= RESOURCE_COPPER_LIST)
        APPEND(port->resources, &resource, MAX_RESOURCES);
}

static void unregister_resources(HostPort *port, uint32_t address)
{
    uint32_t kept = 0;
    for (uint32_t i = 0; address && i < port->resources.count; i++)
        if (port->resources.items[i].address != address)
            port->resources.items[kept++] = port->resources.items[i];
    port->resources.count = kept;
}

// ---- The overlay

const OverlayShape *annotations_overlay(const ocs_machine *machine, size_t *count)
{
    *count = machine->host_port.overlay.count;
    return machine->host_port.overlay.items;
}

static bool hides(const OverlayShape *over, const OverlayShape *under)
{
    if (over->kind == OVERLAY_BOX && under->kind != OVERLAY_TEXT)
        return over->left <= under->left && over->top <= under->top &&
               over->right >= under->right && over->bottom >= under->bottom;
    return over->kind == under->kind && over->left == under->left && over->top == under->top &&
           over->right == under->right && over->bottom == under->bottom &&
           strcmp(over->text, under->text) == 0;
}

// A program may draw over its last shapes and never clear, so those that cannot show are dropped.
static void draw(ocs_machine *machine, OverlayKind kind, const uint32_t argument[3])
{
    OverlayShape shape = {.kind = (uint8_t)kind,
                          .left = (int16_t)(argument[0] >> 16),
                          .top = (int16_t)argument[0],
                          .rgb = argument[2] & 0xFFFFFF};
    if (kind == OVERLAY_TEXT) {
        guest_string(machine, argument[1], shape.text, sizeof shape.text);
    } else {
        shape.right = (int16_t)(argument[1] >> 16);
        shape.bottom = (int16_t)argument[1];
    }
    HostPort *port = &machine->host_port;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < port->overlay.count; i++)
        if (!hides(&shape, &port->overlay.items[i]) && kept++ != i)
            port->overlay.items[kept - 1] = port->overlay.items[i];
    port->overlay.count = kept;
    APPEND(port->overlay, &shape, MAX_OVERLAY_SHAPES);
}

// ---- Idle marks

// Each start or stop is a level: a routine that waits may be called from one that already does.
static void mark_idle(GuestRequests *requests, bool starts)
{
    requests->idle_marks += starts && !requests->idle;
    if (starts)
        requests->idle += requests->idle < MAX_IDLE_DEPTH;
    else
        requests->idle -= requests->idle > 0;
}

// ---- Files

const SavedFile *annotations_saved_files(const ocs_machine *machine, size_t *count)
{
    *count = machine->host_port.saved.count;
    return machine->host_port.saved.items;
}

bool saved_file_name_is_plain(const char *name)
{
    for (const char *letter = name; *letter; letter++)
        if ((*letter & 0x7F) < ' ' || strchr("/\\:*?\"<>|\177", *letter))
            return false;
    return *name && *name != '.';
}

static SavedFile *find_saved(const HostPort *port, const char *name)
{
    for (uint32_t i = 0; i < port->saved.count; i++)
        if (guest_compare_names(port->saved.items[i].name, name) == 0)
            return &port->saved.items[i];
    return NULL;
}

static uint32_t load(ocs_machine *machine, GuestResource file)
{
    const SavedFile *saved = find_saved(&machine->host_port, file.name);
    if (saved) {
        ocs_write_memory(machine, file.address, saved->bytes, saved->size);
        return saved->size;
    }
    char path[HOST_PATH_SIZE];
    (void)snprintf(path, sizeof path, ANNOTATION_FOLDER "/%s", file.name);
    bool plain = saved_file_name_is_plain(file.name);
    return plain ? host_file_read(machine, path, 0, file.address, UINT32_MAX) : 0;
}

// Gives NULL, or why not.
static const char *save(ocs_machine *machine, GuestResource file)
{
    HostPort *port = &machine->host_port;
    if (!saved_file_name_is_plain(file.name))
        return "its name is not that of a plain file";
    SavedFile *old = find_saved(port, file.name), fresh = {.size = file.size};
    uint64_t total = file.size;
    for (uint32_t i = 0; i < port->saved.count; i++)
        total += &port->saved.items[i] == old ? 0 : port->saved.items[i].size;
    if (total > MAX_SAVED_BYTES || (!old && port->saved.count == MAX_SAVED_FILES))
        return "a run may save 1,024 files, and 16M in all";
    if (!old) {
        memcpy(fresh.name, file.name, sizeof fresh.name);
        fresh.size = 0;
        APPEND(port->saved, &fresh, MAX_SAVED_FILES);
        old = find_saved(port, file.name);
    }
    uint8_t *bytes = old ? realloc(old->bytes, file.size + 1) : NULL;
    if (!bytes)
        return ocs_error_text(OCS_ERROR_NO_MEMORY);
    old->bytes = bytes;
    old->size = file.size;
    ocs_read_memory(machine, file.address, bytes, file.size);
    return NULL;
}

// The call gives the guest no result, so a failure is logged.
static void save_or_say_why(ocs_machine *machine, GuestResource file)
{
    const char *cause = save(machine, file);
    char line[HOST_NOTE_SIZE];
    if (cause && snprintf(line, sizeof line, "\"%s\" is not saved: %s\n", file.name, cause) > 0)
        machine_log(machine, line, strlen(line));
}

bool annotations_call(ocs_machine *machine, uint32_t command, const uint32_t argument[3])
{
    HostPort *port = &machine->host_port;
    uint8_t size[4];
    switch (command) {
    case COMMAND_CLEAR: port->overlay.count = 0; break;
    case COMMAND_OUTLINE: draw(machine, OVERLAY_OUTLINE, argument); break;
    case COMMAND_BOX: draw(machine, OVERLAY_BOX, argument); break;
    case COMMAND_TEXT: draw(machine, OVERLAY_TEXT, argument); break;
    case COMMAND_REGISTER: register_resource(machine, read_record(machine, argument[0])); break;
    case COMMAND_IDLE: mark_idle(&port->requests, argument[0]); break;
    case COMMAND_UNREGISTER: unregister_resources(port, argument[0]); break;
    case COMMAND_LOAD:
        store_be32(size, load(machine, read_record(machine, argument[0])));
        ocs_write_memory(machine, argument[0] + RECORD_SIZE, size, sizeof size);
        break;
    case COMMAND_SAVE: save_or_say_why(machine, read_record(machine, argument[0])); break;
    default: return false;
    }
    return true;
}
