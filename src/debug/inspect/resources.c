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
                                guest->flags & RESOURCE_HAM, 0}};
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

typedef struct {
    const Debugger *debugger;
    Resources list;
    uint32_t width;
} Choices;

static void add_choice(Choices *choices, const char *name, PlaneLayout layout)
{
    Resource choice = {.kind = "bitmap",
                       .at = view_address(choices->debugger, layout.address),
                       .is_bitmap = true,
                       .layout = layout};
    APPEND(choice.name, "%s", name);
    LIST_APPEND(&choices->list, choice);
}

static void add_label(void *context, const char *name)
{
    enum { FEWEST_ROWS = 8, MOST_CHOICES = 200 };
    Choices *choices = context;
    const Debugger *debugger = choices->debugger;
    Meaning label = symbols_look_up(&debugger->symbols, (NameQuery){.name = name});
    uint32_t rows = MIN(label.size / (choices->width / 8), TALLEST_PLANE);
    if (label.kind == NAME_LABEL && rows >= FEWEST_ROWS &&
        label.value < debugger->machine->config.chip_size && choices->list.count < MOST_CHOICES)
        add_choice(
            choices, name,
            (PlaneLayout){
                .address = label.value, .width = choices->width, .height = rows, .planes = 1});
}

Resources view_bitmap_choices(Debugger *debugger)
{
    enum { USUAL_WIDTH = 320 };
    Choices choices = {debugger, {0}, USUAL_WIDTH};
    PlaneLayout shown;
    if (view_displayed_layout(debugger, &shown)) {
        char address[16] = "";
        APPEND(address, "$%06X", shown.address);
        add_choice(&choices, address, shown);
        choices.width = shown.width;
    }
    Resources named = view_resources(debugger);
    for (size_t i = 0; i < named.count; i++)
        LIST_APPEND(&choices.list, named.items[i]);
    free(named.items);
    symbols_list(&debugger->symbols, add_label, &choices);
    return choices.list;
}

bool bitmap_address(const Debugger *debugger, const char *name, uint32_t *address, Error *error)
{
    Resource named;
    if (view_resource(debugger, RESOURCE_BITMAP, name, &named))
        *address = named.at.address;
    else if (!expression_evaluate(debugger_scope(debugger), name, HEXADECIMAL, address, error))
        return false;
    *address &= ADDRESS_MASK;
    return true;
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

bool colors_grey_if_flat(ColorTable *view, unsigned planes)
{
    unsigned count = 1U << MIN(MAX(planes, 1), 5);
    bool is_flat = !view->is_ham || planes < 5;
    for (unsigned i = 1; i < count; i++)
        is_flat = is_flat && view->colors[i] == view->colors[0];
    for (unsigned i = 0; i < count && is_flat; i++)
        view->colors[i] = (uint16_t)(0x111 * (15 * i / MAX(count - 1, 1)));
    return is_flat;
}
