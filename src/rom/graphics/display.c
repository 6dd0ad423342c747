// The library base, the system's copper lists, sprites, and sharing the blitter.
#include "rom/devices/devices.h"
#include "rom/graphics/graphics.h"

extern const void *const graphics_functions[];

enum { VPOSR_LOF = 0x8000, VPOSR_ECS = 0x2000, VPOSR_NTSC = 0x1000, BPLCON0_COLOR = 0x0200 };
enum { DISPLAY_NTSC = 1, DISPLAY_PAL = 4, CHIP_BIG_BLITS = 1, BLIT_CLEANUP = 0x4000 };
enum { SPRITES_IN_FRONT = 0x24, VIEW_START_LINE = 12 };

// The system's chip RAM. Programs restore COP1LC from `copinit`, or replace the field's list.
typedef struct {
    CopperInstruction copinit[2 * SPRITE_COUNT + 2];
    CopperInstruction blank[3];
    CopperList default_list;
    uint32_t no_sprite[2];
} ChipData;

static ChipData *chip_data(void)
{
    return (ChipData *)graphics()->copinit;
}

static void show_sprite(unsigned number, const void *data)
{
    copper_pointer(&chip_data()->copinit[2 * number], SPR0PTH + 4 * number, data);
}

// ---- Views

static void point_at_next_field(const GfxBase *base)
{
    bool short_field = base->modes & BPLCON0_LACE && !(CUSTOM(VPOSR) & VPOSR_LOF);
    CUSTOM_POINTER(COP2LCH) = base->field_lists[short_field];
}

// Counting CIA-B's clock from the top makes it tell the line.
void graphics_vertical_blank(GfxBase *base)
{
    point_at_next_field(base);
    CIA(CIAB, TODHI) = 0;
    CIA(CIAB, TODMID) = 0;
    CIA(CIAB, TODLO) = 0;
}

void LoadView(View *view)
{
    GfxBase *base = graphics();
    CopperInstruction *start = view && view->lists[0] ? view->lists[0]->start : chip_data()->blank;
    bool interlaced = view && view->modes & BPLCON0_LACE && view->lists[1];
    Disable();
    base->view = view;
    base->modes = view ? view->modes : 0;
    base->field_lists[0] = start;
    base->field_lists[1] = interlaced ? view->lists[1]->start : start;
    Enable();
    if (!vertical_blank_is_ours())
        point_at_next_field(base);
}

void WaitTOF(void)
{
    timer_sleep(1);
}

void WaitBOVP(const ViewPort *port)
{
    const View *view = graphics()->view;
    int scale = port->modes & BPLCON0_LACE ? 2 : 1;
    unsigned bottom = (view ? view->y : 0) + (port->y + port->height) / scale;
    if (beam_line() >= bottom)
        WaitTOF();
    while (beam_line() < MIN(bottom, graphics()->last_row - 1U))
        continue;
}

// ---- Sprites

typedef struct {
    uint16_t *data;
    uint16_t height;
    int16_t x, y;
    uint16_t number;
} SimpleSprite;

int32_t GetSprite(SimpleSprite *sprite, int16_t wanted)
{
    for (int number = 0; number < SPRITE_COUNT; number++) {
        if ((wanted < 0 || wanted == number) && !(graphics()->sprites_taken >> number & 1)) {
            graphics()->sprites_taken |= 1 << number;
            return sprite->number = number;
        }
    }
    sprite->number = -1;
    return -1;
}

void FreeSprite(uint16_t number)
{
    number %= SPRITE_COUNT;
    graphics()->sprites_taken &= ~(1 << number);
    show_sprite(number, chip_data()->no_sprite);
}

void MoveSprite(const ViewPort *port, SimpleSprite *sprite, int16_t x, int16_t y)
{
    const View *view = graphics()->view ? graphics()->view : &graphics()->default_view;
    sprite->x = x;
    sprite->y = y;
    if (port) {
        x = (x + port->x) >> !!(port->modes & BPLCON0_HIRES);
        y = (y + port->y) >> !!(port->modes & BPLCON0_LACE);
    }
    unsigned left = view->x + x - 1, top = view->y + y, end = top + sprite->height;
    if (!sprite->data)
        return;
    sprite->data[0] = top << 8 | (left >> 1 & 0xFF);
    sprite->data[1] =
        end << 8 | (sprite->data[1] & SPRCTL_ATTACH) | (top >> 6 & 4) | (end >> 7 & 2) | (left & 1);
}

void ChangeSprite(const ViewPort *port, SimpleSprite *sprite, uint16_t *data)
{
    sprite->data = data;
    MoveSprite(port, sprite, sprite->x, sprite->y);
    show_sprite(sprite->number % SPRITE_COUNT, data);
}

// ---- The blitter. Queued blits run from its interrupt while no task owns it.

static void resume_queue(void)
{
    if (!graphics()->first_blit || graphics()->blit_owner)
        return;
    CUSTOM(INTENA) = SET_BITS | INT_BLIT;
    if (!(CUSTOM(DMACONR) & DMACON_BBUSY))
        CUSTOM(INTREQ) = SET_BITS | INT_BLIT;
}

// A node's function starts one blit at each call, and gives 0 with the last.
static void serve_queue(void)
{
    GfxBase *base = graphics();
    BlitNode *node = base->first_blit;
    CUSTOM(INTREQ) = INT_BLIT;
    CUSTOM(INTENA) = INT_BLIT;
    if (!node || base->blit_owner)
        return;
    WaitBlit();
    Registers registers = {.a0 = (void *)CUSTOM_BASE, .a1 = node};
    if (call_guest(node->function, &registers) == 0) {
        base->first_blit = node->next;
        if (node->status & BLIT_CLEANUP) {
            WaitBlit();
            call_guest(node->cleanup, &(Registers){.a0 = (void *)CUSTOM_BASE, .a1 = node});
        }
    }
    resume_queue();
}

void QBlit(BlitNode *node)
{
    GfxBase *base = graphics();
    Disable();
    node->next = NULL;
    *(base->first_blit ? &base->last_blit->next : &base->first_blit) = node;
    base->last_blit = node;
    resume_queue();
    Enable();
}

// The caller waits for the beam, instead of the queue.
void QBSBlit(BlitNode *node)
{
    while (beam_line() < MIN(node->beam_line, graphics()->last_row - 1U))
        continue;
    QBlit(node);
}

void OwnBlitter(void)
{
    GfxBase *base = graphics();
    Forbid();
    if (base->blit_owner == SysBase->this_task)
        host_call(HOST_LENIENCY, MISUSE_OWN_TWICE);
    while (base->blit_owner && base->blit_owner != SysBase->this_task)
        WaitTOF();
    base->blit_owner = SysBase->this_task;
    base->blit_lock = 0;
    Permit();
}

void DisownBlitter(void)
{
    if (!graphics()->blit_owner)
        host_call(HOST_LENIENCY, MISUSE_DISOWN_UNOWNED);
    graphics()->blit_owner = NULL;
    graphics()->blit_lock = -1;
    resume_queue();
}

// ---- Starting

static void describe_display(GfxBase *base)
{
    bool ntsc = CUSTOM(VPOSR) & VPOSR_NTSC;
    SysBase->vblank_frequency = SysBase->power_frequency = base->vblank = ntsc ? 60 : 50;
    base->display_flags = ntsc ? DISPLAY_NTSC : DISPLAY_PAL;
    base->last_row = ntsc ? 261 : 311;
    base->rows = ntsc ? 200 : 256;
    base->last_column = 455;
    base->first_column = 113;
    base->columns = 640;
    base->line_microseconds = ntsc ? 16285 : 16384; // in 256ths
    base->chip_revision = CUSTOM(VPOSR) & VPOSR_ECS ? CHIP_BIG_BLITS : 0;
    base->bplcon0 = BPLCON0_COLOR;
}

// Programs leave out of their own lists whatever the system had already set.
static void set_display_registers(void)
{
    static const CopperInstruction settings[] = {
        {BPLCON0, BPLCON0_COLOR},
        {BPLCON1, 0},
        {BPLCON2, SPRITES_IN_FRONT},
        {BPL1MOD, 0},
        {BPL2MOD, 0},
        {DIWSTRT, 0x2C81},
        {DIWSTOP, 0x2CC1},
        {DDFSTRT, 0x38},
        {DDFSTOP, 0xD0},
        {COPCON, 0},
        {BLTAFWM, 0xFFFF},
        {BLTALWM, 0xFFFF},
    };
    for (size_t i = 0; i < COUNT_OF(settings); i++)
        CUSTOM(settings[i].target) = settings[i].value;
    for (unsigned i = 0; i < COLOR_COUNT; i++)
        CUSTOM(COLOR00 + 2 * i) = 0;
    for (unsigned i = 0; i < SPRITE_COUNT; i++)
        CUSTOM(SPR0CTL + 8 * i) = 0;
    CUSTOM(VPOSW) = CUSTOM(VPOSR) | VPOSR_LOF;
}

static void build_lists(GfxBase *base)
{
    ChipData *chip = AllocMem(sizeof *chip, MEMF_CHIP | MEMF_CLEAR);
    base->copinit = chip->copinit;
    for (unsigned i = 0; i < SPRITE_COUNT; i++)
        show_sprite(i, chip->no_sprite);
    chip->copinit[2 * SPRITE_COUNT] = COPPER_WAIT(VIEW_START_LINE);
    chip->copinit[2 * SPRITE_COUNT + 1] = (CopperInstruction){COPJMP2, 0};
    chip->blank[0] = (CopperInstruction){BPLCON0, BPLCON0_COLOR};
    chip->blank[1] = chip->blank[2] = COPPER_END;
    chip->default_list = (CopperList){NULL, chip->blank, COUNT_OF(chip->blank)};

    InitView(&base->default_view);
    base->default_view.lists[0] = &chip->default_list;
    LoadView(&base->default_view);
    CUSTOM_POINTER(COP1LCH) = chip->copinit;
    CUSTOM(COPJMP1) = 0;
}

// Demos search the CLI's copper list for its colours and its first and last line, to fade it out.
// This one has that shape, but spends no memory on bitplanes. Small intros draw in its pens.
void graphics_show_cli(void)
{
    static const CopperInstruction list[] = {
        {0x2B01, 0xFFFE},     {COLOR00, 0},         {COLOR00 + 2, 0xFFF},
        {COLOR00 + 4, 0x002}, {COLOR00 + 6, 0xF80}, {BPLCON0, BPLCON0_COLOR},
        {0xFFDF, 0xFFFE},     {0x2C01, 0xFFFE},     {BPLCON0, BPLCON0_COLOR},
        {0xFFFF, 0xFFFE},
    };
    CopperInstruction *copy = AllocMem(sizeof list, MEMF_CHIP);
    if (!copy)
        return;
    chip_data()->default_list = (CopperList){NULL, memcpy(copy, list, sizeof list), COUNT_OF(list)};
    LoadView(graphics()->view);
    for (const CopperInstruction *color = &list[1]; color->target != BPLCON0; color++)
        CUSTOM(color->target) = color->value;
    CUSTOM(DMACON) = SET_BITS | DMACON_SPREN;
}

// By default a program starts above the line where the CLI's list sets its colours. On a real
// machine it mostly starts below, so that the colours it sets at once are not undone. Interrupts
// must be off.
void graphics_skip_next_field(void)
{
    CUSTOM_POINTER(COP2LCH) = chip_data()->blank;
}

// Small programs take GfxBase from the blitter interrupt's data.
static void init(void *library)
{
    GfxBase *base = system()->graphics = library;
    base->blit_lock = -1;
    base->sprites_taken = 1; // the mouse pointer's
    NewList(&base->blit_waiters);
    NewList(&base->frame_waiters);
    describe_display(base);
    set_display_registers();
    build_lists(base);
    fonts_init(base);
    base->blit_server = (Interrupt){{.type = NT_INTERRUPT}, base, serve_queue};
    SetIntVector(INTB_BLIT, &base->blit_server);
}

const Module graphics_module = {"graphics.library", NT_LIBRARY, graphics_functions, sizeof(GfxBase),
                                init};
