// What a program has said through UAE call 88.
#include "core/machine/state/stream.h"

#include <stdlib.h>

// Streams a count. On loading it gives zeroed room for that many, and one more.
static void *stream_room(Stream *stream, void *items, uint32_t *count, size_t size, uint32_t most)
{
    RANGED(*count, 0, most);
    if (stream->mode != STREAM_LOAD)
        return items;
    items = calloc(*count + 1, size);
    stream_require(stream, items);
    *count = items ? *count : 0;
    return items;
}

#define LIST(list, most)                                                                           \
    ((list).items = stream_room(stream, (list).items, &(list).count, sizeof *(list).items, most))
#define TEXT(text) stream_bytes(stream, text, sizeof(text) - 1)

static void stream_resource(Stream *stream, GuestResource *resource)
{
    TEXT(resource->name);
    FIELD(resource->address);
    FIELD(resource->size);
    RANGED(resource->kind, RESOURCE_BITMAP, RESOURCE_COPPER_LIST);
    FIELD(resource->flags);
    FIELD(resource->width);
    FIELD(resource->height);
    FIELD(resource->planes);
}

static void stream_shape(Stream *stream, OverlayShape *shape)
{
    RANGED(shape->kind, OVERLAY_OUTLINE, OVERLAY_TEXT);
    FIELD(shape->left);
    FIELD(shape->top);
    FIELD(shape->right);
    FIELD(shape->bottom);
    RANGED(shape->rgb, 0, 0xFFFFFF);
    if (shape->kind == OVERLAY_TEXT)
        TEXT(shape->text);
}

void stream_annotations(Stream *stream, HostPort *port)
{
    if (stream->mode == STREAM_LOAD)
        host_port_free_annotations(port);
    LIST(port->resources, MAX_RESOURCES);
    for (uint32_t i = 0; i < port->resources.count; i++)
        stream_resource(stream, &port->resources.items[i]);
    LIST(port->overlay, MAX_OVERLAY_SHAPES);
    for (uint32_t i = 0; i < port->overlay.count; i++)
        stream_shape(stream, &port->overlay.items[i]);
    LIST(port->saved, MAX_SAVED_FILES);
    for (uint32_t i = 0, room = MAX_SAVED_BYTES; i < port->saved.count; i++) {
        SavedFile *file = &port->saved.items[i];
        TEXT(file->name);
        stream_require(stream, saved_file_name_is_plain(file->name));
        file->bytes = stream_room(stream, file->bytes, &file->size, 1, room);
        stream_bytes(stream, file->bytes, file->size);
        room -= file->size;
    }
}
