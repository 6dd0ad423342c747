#include "debug/inspect/resources.h"

#include <stdlib.h>
#include <string.h>

static Resource describe_resource(const Debugger *debugger, const GuestResource *guest)
{
    static const char *const kinds[] = {"bitmap", "palette", "copper list"};
    uint32_t address = guest->address & ADDRESS_MASK;
    Resource view = {.kind = guest->kind < COUNT_OF(kinds) ? kinds[guest->kind] : "unknown",
                     .at = view_address(debugger, address),
                     .size = guest->size,
                     .is_bitmap = guest->kind == RESOURCE_BITMAP,
                     .is_palette = guest->kind == RESOURCE_PALETTE,
                     .layout = {address, guest->width, guest->height, guest->planes,
                                guest->flags & RESOURCE_INTERLEAVED, guest->flags & RESOURCE_MASKED,
                                guest->flags & RESOURCE_HAM}};
    char *name = text_from_latin1(guest->name);
    APPEND(view.name, "%s", name);
    text_make_printable(view.name);
    free(name);
    return view;
}

Resources view_resources(const Debugger *debugger)
{
    Resources view;
    const GuestResource *guests = annotations_resources(debugger->machine, &view.count);
    view.items = memory_allocate(view.count * sizeof *view.items);
    for (size_t i = 0; i < view.count; i++)
        view.items[i] = describe_resource(debugger, &guests[i]);
    return view;
}

bool view_resource(const Debugger *debugger, ResourceKind kind, const char *name, Resource *view)
{
    size_t count;
    const GuestResource *guests = annotations_resources(debugger->machine, &count);
    for (size_t i = 0; i < count; i++) {
        *view = describe_resource(debugger, &guests[i]);
        if (guests[i].kind == kind && strcmp(view->name, name) == 0)
            return true;
    }
    return false;
}

bool view_colors(const Debugger *debugger, const char *palette, bool is_ham, ColorTable *view,
                 Error *error)
{
    Resource named = {0};
    if (palette[0] && !view_resource(debugger, RESOURCE_PALETTE, palette, &named))
        return FAIL(error, "the program has registered no palette called '%s'", palette);
    view->is_ham = is_ham;
    for (uint32_t i = 0; i < COLOR_COUNT; i++) {
        uint32_t address = i < named.layout.width ? named.at.address : CUSTOM_START + COLOR00;
        view->colors[i] = peek_memory(debugger->machine, address + 2 * i, 2) & 0xFFF;
    }
    return true;
}
