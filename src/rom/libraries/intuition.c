// intuition.library, for programs that want a screen of their own or the system's out of the way.
// There is no title bar and no pointer, and only the front screen shows. A window is
// a way to draw on its whole screen and to hear of keys and mouse buttons. Alerts and requesters
// are printed.
#include "rom/devices/devices.h"
#include "rom/graphics/graphics.h"
#include "rom/libraries/libraries.h"

extern const void *const intuition_functions[], *const layers_functions[],
                                                    *const expansion_functions[];

enum {
    SCREEN_TYPE = 0xF,
    WBENCHSCREEN = 1,
    CUSTOMSCREEN = 0xF,
    CUSTOMBITMAP = 0x40,
    SCREENBEHIND = 0x80
};
enum { IDCMP_MOUSEBUTTONS = 8, IDCMP_RAWKEY = 0x400, INPUT_PRIORITY = 50 };

typedef struct Screen {
    struct Screen *next;
    struct Window *first_window;
    int16_t x, y, width, height, mouse_y, mouse_x;
    uint16_t flags;
    const char *title, *default_title;
    uint8_t borders[10];
    void *font;
    ViewPort view_port;
    RastPort rast_port;
    BitMap bitmap;
    uint8_t other_public_fields[122];
    RasInfo raster;
} Screen;
ASSERT_OFFSET(Screen, bitmap, 184);

typedef struct {
    int16_t x, y, width, height, depth;
    uint8_t pens[2];
    uint16_t modes, type;
    void *font;
    const char *title;
    void *gadgets;
    const BitMap *bitmap;
} NewScreen;

typedef struct Window {
    struct Window *next;
    int16_t x, y, width, height;
    uint8_t size_and_menu_fields[34];
    Screen *screen;
    RastPort *rast_port;
    uint8_t border_and_pointer_fields[28];
    uint32_t wanted_messages;
    MsgPort *user_port;
    uint8_t other_public_fields[46];
    RastPort own_rast_port;
} Window;
ASSERT_OFFSET(Window, user_port, 86);

typedef struct {
    int16_t x, y, width, height;
    uint8_t pens[2];
    uint32_t wanted_messages, flags;
    void *gadgets, *check_mark, *title;
    Screen *screen;
    void *bitmap;
    int16_t limits[4];
    uint16_t type;
} NewWindow;

typedef struct {
    Message message;
    uint32_t class;
    uint16_t code, qualifier;
    void *address;
    int16_t mouse[2];
    TimeVal time;
    Window *window;
    void *link;
} IntuiMessage;

typedef struct IntuitionBase {
    Library library;
    View view;
    Window *active_window;
    Screen *active_screen, *first_screen;
    uint8_t other_public_fields[16];
    Screen *workbench;
    MsgPort replies;
    Interrupt input_handler;
} IntuitionBase;
ASSERT_OFFSET(IntuitionBase, first_screen, 60);

static IntuitionBase *intuition(void)
{
    return system()->intuition;
}

// These two open, as programs expect of any ROM, but have no functions.
const Module layers_module = {"layers.library", NT_LIBRARY, layers_functions, sizeof(Library),
                              NULL};
const Module expansion_module = {"expansion.library", NT_LIBRARY, expansion_functions,
                                 sizeof(Library), NULL};

// ---- Screens

void RethinkDisplay(void)
{
    IntuitionBase *base = intuition();
    base->active_screen = base->first_screen;
    base->view.first = base->first_screen ? &base->first_screen->view_port : NULL;
    base->view.modes = 0;
    for (Screen *screen = base->first_screen; screen; screen = screen->next)
        MakeVPort(&screen->view_port);
    MrgCop(&base->view);
    LoadView(&base->view);
    WaitTOF();
}

View *ViewAddress(void)
{
    return &intuition()->view;
}

static Screen **link_to(const Screen *screen)
{
    Screen **link = &intuition()->first_screen;
    while (*link && *link != screen)
        link = &(*link)->next;
    return link;
}

static void unlink_screen(Screen *screen)
{
    if (*link_to(screen))
        *link_to(screen) = screen->next;
    screen->next = NULL;
}

void ScreenToFront(Screen *screen)
{
    unlink_screen(screen);
    screen->next = intuition()->first_screen;
    intuition()->first_screen = screen;
    RethinkDisplay();
}

void ScreenToBack(Screen *screen)
{
    unlink_screen(screen);
    *link_to(NULL) = screen;
    RethinkDisplay();
}

uint32_t CloseScreen(Screen *screen)
{
    if (!screen || screen == intuition()->workbench)
        return true;
    unlink_screen(screen);
    RethinkDisplay();
    for (unsigned i = 0; i < screen->bitmap.depth && !(screen->flags & CUSTOMBITMAP); i++)
        FreeRaster(screen->bitmap.planes[i], screen->width, screen->height);
    FreeVPortCopLists(&screen->view_port);
    FreeColorMap(screen->view_port.color_map);
    FreeVec(screen);
    return true;
}

static bool allocate_planes(Screen *screen, unsigned depth)
{
    InitBitMap(&screen->bitmap, MIN(depth, MAX_PLANES), screen->width, screen->height);
    for (unsigned i = 0; i < screen->bitmap.depth; i++)
        if (!(screen->bitmap.planes[i] = AllocRaster(screen->width, screen->height)))
            return false;
    SetRast(&screen->rast_port, 0);
    return true;
}

static Screen *make_screen(const NewScreen *wanted)
{
    Screen *screen = AllocVec(sizeof *screen, MEMF_CLEAR);
    if (!screen)
        return NULL;
    screen->y = wanted->y;
    screen->width = wanted->width > 0 ? wanted->width : 320 << !!(wanted->modes & BPLCON0_HIRES);
    screen->height =
        wanted->height > 0 ? wanted->height : graphics()->rows << !!(wanted->modes & BPLCON0_LACE);
    screen->flags = wanted->type;
    screen->title = screen->default_title = wanted->title;
    screen->raster.bitmap = &screen->bitmap;
    screen->view_port = (ViewPort){.color_map = GetColorMap(COLOR_COUNT),
                                   .width = screen->width,
                                   .height = screen->height,
                                   .y = screen->y,
                                   .modes = wanted->modes,
                                   .raster = &screen->raster};
    InitRastPort(&screen->rast_port);
    screen->rast_port.bitmap = &screen->bitmap;
    if (wanted->type & CUSTOMBITMAP) {
        screen->bitmap = *wanted->bitmap;
    } else if (!allocate_planes(screen, wanted->depth)) {
        CloseScreen(screen);
        return NULL;
    }
    return screen;
}

Screen *OpenScreen(const NewScreen *wanted)
{
    Screen *screen = make_screen(wanted);
    if (screen)
        (wanted->type & SCREENBEHIND ? ScreenToBack : ScreenToFront)(screen);
    return screen;
}

// ---- Windows

static void collect_replies(void)
{
    for (Message *message; (message = GetMsg(&intuition()->replies));)
        FreeVec(message);
}

static uint32_t message_class(const InputEvent *event)
{
    if (event->class == IECLASS_RAWKEY)
        return IDCMP_RAWKEY;
    return event->class == IECLASS_RAWMOUSE && event->code != IECODE_NOBUTTON ? IDCMP_MOUSEBUTTONS
                                                                              : 0;
}

// Called from tables.S as an input handler.
InputEvent *intuition_hear(InputEvent *event)
{
    collect_replies();
    Window *window = intuition()->active_window;
    uint32_t class =
        window && window->user_port ? message_class(event) & window->wanted_messages : 0;
    IntuiMessage *message = class ? AllocVec(sizeof *message, MEMF_PUBLIC) : NULL;
    if (message) {
        *message = (IntuiMessage){.message.reply_port = &intuition()->replies,
                                  .class = class,
                                  .code = event->code,
                                  .qualifier = event->qualifier,
                                  .time = event->time,
                                  .window = window};
        PutMsg(window->user_port, &message->message);
    }
    return event;
}

void intuition_input_handler(void);

void ModifyIDCMP(Window *window, uint32_t wanted)
{
    Interrupt *handler = &intuition()->input_handler;
    window->wanted_messages = wanted;
    if (wanted && !window->user_port)
        window->user_port = CreateMsgPort();
    if (wanted && !handler->code) {
        *handler = (Interrupt){{.priority = INPUT_PRIORITY}, NULL, intuition_input_handler};
        input_add_handler(module_base(&input_module), handler);
    }
}

void ActivateWindow(Window *window)
{
    intuition()->active_window = window;
}

Window *OpenWindow(const NewWindow *wanted)
{
    if ((wanted->type & SCREEN_TYPE) != CUSTOMSCREEN)
        stop_unsupported(intuition_module.name, "OpenWindow on the Workbench screen");
    if (wanted->x || wanted->y)
        stop_unsupported(intuition_module.name, "OpenWindow away from the screen's corner");
    Window *window = AllocVec(sizeof *window, MEMF_CLEAR);
    if (!window)
        return NULL;
    window->width = wanted->width;
    window->height = wanted->height;
    window->screen = wanted->screen;
    window->own_rast_port = wanted->screen->rast_port;
    window->rast_port = &window->own_rast_port;
    ModifyIDCMP(window, wanted->wanted_messages);
    ActivateWindow(window);
    return window;
}

void CloseWindow(Window *window)
{
    if (!window)
        return;
    if (intuition()->active_window == window)
        ActivateWindow(NULL);
    for (Message *message; window->user_port && (message = GetMsg(window->user_port));)
        FreeVec(message);
    DeleteMsgPort(window->user_port);
    FreeVec(window);
}

ViewPort *ViewPortAddress(const Window *window)
{
    return &window->screen->view_port;
}

// ---- Messages to the user. Nobody can answer, so each gives the answer "no".

static void print_line(const char *text)
{
    host_call(HOST_PRINT, text, strlen(text));
    host_call(HOST_PRINT, "\n", 1);
}

// Each line is a position of three bytes, the text, and a byte that says whether another follows.
uint32_t DisplayAlert(const char *lines)
{
    do {
        print_line(lines + 3);
        lines += 3 + strlen(lines + 3) + 1;
    } while (*lines++);
    return false;
}

typedef struct IntuiText {
    uint8_t pen, background, mode, pad;
    int16_t x, y;
    void *font;
    const char *text;
    const struct IntuiText *next;
} IntuiText;

uint32_t AutoRequest(const IntuiText *body)
{
    for (; body; body = body->next)
        print_line(body->text);
    return false;
}

void PrintIText(const RastPort *port, const IntuiText *line, int16_t x, int16_t y)
{
    for (RastPort own = *port; line; line = line->next) {
        own.pen = line->pen;
        own.background = line->background;
        own.mode = line->mode;
        own.x = x + line->x;
        own.y = y + line->y + own.text_baseline;
        Text(&own, (const uint8_t *)line->text, strlen(line->text));
    }
}

// ---- Odds and ends

typedef struct Remember {
    struct Remember *next;
    uint32_t size;
    void *memory;
} Remember;

void *AllocRemember(Remember **list, uint32_t size, uint32_t requirements)
{
    void *memory = AllocMem(size, requirements);
    Remember *note = memory ? AllocMem(sizeof *note, MEMF_PUBLIC) : NULL;
    if (!note) {
        if (memory)
            FreeMem(memory, size);
        return NULL;
    }
    *note = (Remember){*list, size, memory};
    *list = note;
    return memory;
}

void FreeRemember(Remember **list, uint16_t memory_too)
{
    for (Remember *note; (note = *list); FreeMem(note, sizeof *note)) {
        *list = note->next;
        if (memory_too)
            FreeMem(note->memory, note->size);
    }
}

void CurrentTime(uint32_t *seconds, uint32_t *microseconds)
{
    TimeVal now = timer_now();
    *seconds = now.seconds;
    *microseconds = now.microseconds;
}

// There are no preferences but the font's height, and SetPrefs changes nothing that shows.
void *GetPrefs(uint8_t *preferences, uint16_t size)
{
    memset(preferences, 0, size);
    if (size)
        *preferences = graphics()->default_font->height;
    return preferences;
}

// ---- Starting

// Demos reach for the Workbench screen and the CLI's window, to close them or change their colours.
// So both exist, without bitplanes and out of sight until they are drawn on.
static void init(void *library)
{
    IntuitionBase *base = system()->intuition = library;
    InitView(&base->view);
    port_init(&base->replies, NULL, 0);
    Screen *screen =
        make_screen(&(NewScreen){.modes = BPLCON0_HIRES | MODE_HIDDEN, .type = WBENCHSCREEN});
    base->workbench = base->active_screen = base->first_screen = screen;
    if (screen)
        screen->first_window = OpenWindow(&(NewWindow){.screen = screen, .type = CUSTOMSCREEN});
}

void intuition_supply_planes(const BitMap *bitmap)
{
    enum { DEPTH = 2 };
    Screen *screen = intuition() ? intuition()->workbench : NULL;
    if (!screen || bitmap != &screen->bitmap)
        return;
    uint32_t size = bitmap->bytes_per_row * bitmap->rows;
    uint8_t *planes = AllocMem(DEPTH * size, MEMF_CHIP | MEMF_CLEAR);
    if (!planes)
        stop_unsupported(intuition_module.name, "a Workbench screen when chip RAM is full");
    for (unsigned i = 0; i < DEPTH; i++)
        screen->bitmap.planes[i] = planes + i * size;
    screen->bitmap.depth = DEPTH;
    screen->view_port.modes &= ~MODE_HIDDEN;
    if (graphics()->view == &graphics()->default_view || graphics()->view == ViewAddress())
        RethinkDisplay();
}

Screen *OpenWorkBench(void)
{
    return intuition()->workbench;
}

const Module intuition_module = {"intuition.library", NT_LIBRARY, intuition_functions,
                                 sizeof(IntuitionBase), init};
