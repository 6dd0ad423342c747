// The first task: brings up the chips as Kickstart 1.3 leaves them, and starts the host's
// executable or the boot block of the disk in drive 0.
#include "rom/devices/devices.h"
#include "rom/dos/dos.h"
#include "rom/graphics/graphics.h"
#include "rom/libraries/libraries.h"

// dos.library is not among them: programs tell a boot block from a CLI by whether it opens.
// clang-format off
const Module *const rom_modules[] = {
    &graphics_module, &trackdisk_module, &timer_module, &ciaa_module, &ciab_module,
    &input_module, &keyboard_module, &audio_module, &disk_module, &misc_module, &potgo_module,
    &intuition_module, &mathffp_module, &layers_module, &expansion_module, NULL,
};
// clang-format on

enum { BOOT_BLOCK_BYTES = 1024, DISK_POLL_TICKS = 10 };

// Boot blocks that unpack to fixed addresses count on where Kickstart 1.3 puts them.
enum { BOOT_BLOCK_WITH_SLOW_RAM = 0x1558, BOOT_BLOCK_WITHOUT = 0x5C40 };

typedef struct {
    uint32_t id, checksum, root;
    uint8_t code[BOOT_BLOCK_BYTES - 12];
} BootBlock;

static void vertical_blank(void *data)
{
    System *state = data;
    graphics_vertical_blank(state->graphics);
    timer_vertical_blank(state);
    if (state->trackdisk)
        trackdisk_vertical_blank(state->trackdisk);
    if (state->input)
        input_vertical_blank(state->input);
    task_count_time_slice();
}

static void start_system(void)
{
    System *state = system();
    module_base(&expansion_module); // old programs find graphics two links after exec
    module_base(&graphics_module);
    module_base(&ciaa_module);
    module_base(&ciab_module);
    keyboard_init();
    floppy_init();
    server_add(&state->vertical_blank, INTB_VERTB, 10, vertical_blank, state);
    CUSTOM(DMACON) =
        SET_BITS | DMACON_DMAEN | DMACON_BPLEN | DMACON_COPEN | DMACON_BLTEN | DMACON_DSKEN;
    Enable();
}

// The sum of all longs, with each carry added in, must have every bit set.
static uint32_t right_checksum(const BootBlock *block)
{
    uint32_t sum = 0;
    for (const uint32_t *word = &block->id; word < (const uint32_t *)(block + 1); word++) {
        if (word != &block->checksum) {
            sum += *word;
            sum += sum < *word;
        }
    }
    return ~sum;
}

static int command(IOStdReq *request, uint16_t number, uint32_t length)
{
    request->io.command = number;
    request->length = length;
    return DoIO(&request->io);
}

static bool read_boot_block(IOStdReq *request, BootBlock *block)
{
    request->data = block;
    request->offset = 0;
    int error = command(request, CMD_READ, sizeof *block);
    if (error)
        host_call(HOST_CANNOT_START,
                  error == TDERR_DISK_CHANGED ? START_NO_DISK : START_UNREADABLE);
    else if ((block->id & ~0xFF) != FS_DOS_ID)
        host_call(HOST_CANNOT_START, START_NOT_DOS);
    else if (block->checksum != right_checksum(block))
        host_call(HOST_CANNOT_START, START_BAD_CHECKSUM, right_checksum(block));
    else
        return true;
    return false;
}

static void wait_for_another_disk(IOStdReq *request)
{
    command(request, TD_MOTOR, 0);
    command(request, TD_CHANGENUM, 0);
    for (uint32_t before = request->actual; request->actual == before;) {
        timer_sleep(DISK_POLL_TICKS);
        command(request, TD_CHANGENUM, 0);
    }
}

// A boot block gets an open request in A1. If it returns, D0 is 0 and A0 is the code to go on with.
static const void *run_boot_block(void)
{
    void *place = (void *)(SysBase->slow_end ? BOOT_BLOCK_WITH_SLOW_RAM : BOOT_BLOCK_WITHOUT);
    BootBlock *block = AllocAbs(sizeof *block, place);
    if (!block)
        block = AllocMem(sizeof *block, MEMF_CHIP);
    IOExtTD *extended = AllocMem(sizeof *extended, MEMF_CLEAR);
    extended->most_changes = UINT32_MAX; // a boot block may use the ETD_ commands as it finds it
    IOStdReq *request = &extended->request;
    request->io.message.reply_port = CreateMsgPort();
    OpenDevice(trackdisk_module.name, 0, &request->io, 0);
    while (!read_boot_block(request, block))
        wait_for_another_disk(request);

    void *exit;
    Registers registers = {.a1 = request, .a4 = block, .a6 = SysBase};
    uint32_t result = start_program(
        &(Launch){.code = block->code, .registers = &registers, .exit = &exit, .hand_over = true});
    if (result)
        stop_unable_to_start(START_BOOT_FAILED, (void *)result);
    if (registers.a0 != dos_resident.init)
        command(request, TD_MOTOR, 0);
    FreeMem(block, sizeof *block);
    return registers.a0;
}

NORETURN void boot(void)
{
    start_system();
    exec_run_cool_capture();
    char name[HOST_NAME_SIZE];
    if (host_call(HOST_EXECUTABLE, name))
        dos_boot_executable(name);
    const void *next = run_boot_block();
    dos_finish(call_guest(next, &(Registers){.a0 = next, .a6 = SysBase}));
}
