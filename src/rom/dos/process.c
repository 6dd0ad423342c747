// The library base, processes, and how AmigaDOS starts and ends.
#include "rom/devices/devices.h"
#include "rom/dos/dos.h"
#include "rom/graphics/graphics.h"
#include "rom/libraries/libraries.h"

extern const void *const dos_functions[];

enum { DEFAULT_STACK = 4096, SUPERVISOR_STACK = 6144, TICKS_PER_SECOND = 50 };

static void init(void *base)
{
    enum { ROOT_INFO = 6 };
    DosBase *library = system()->dos = base;
    library->root = library->root_node;
    library->root_node[ROOT_INFO] = TO_BPTR(library->info_node);
    for (MsgPort *port = library->handlers; port < library->handlers + VOLUME_COUNT; port++) {
        port_init(port, (Task *)dos_answer_packets, 0);
        port->flags = PA_CALL;
    }
    NewList(&library->assigns);
    NewList(&library->cache);
    InitSemaphore(&library->cache_lock);
    NewList(&library->ram_files);
    library->console = Open("*", MODE_NEWFILE);
}

const Module dos_module = {"dos.library", NT_LIBRARY, dos_functions, sizeof(DosBase), init};
_Static_assert(offsetof(DosBase, info_node) % 4 == 0, "a BCPL pointer leads here");
_Static_assert(offsetof(Process, segments) % 4 == 0, "a BCPL pointer leads here");

Process *this_process(void)
{
    Task *task = SysBase->this_task;
    return task->node.type == NT_PROCESS ? (Process *)task : NULL;
}

static int32_t *error_place(void)
{
    return this_process() ? &this_process()->error : &dos()->task_error;
}

uint32_t dos_fail(int error)
{
    *error_place() = error;
    return 0;
}

int32_t dos_result(int error)
{
    return error ? (int32_t)dos_fail(error) : DOS_TRUE;
}

int32_t IoErr(void)
{
    return *error_place();
}

// ---- Processes

static void become_process(Process *process)
{
    process->task.node.type = NT_PROCESS;
    port_init(&process->port, &process->task, SIGB_DOS);
    process->segments[0] = COUNT_OF(process->segments) - 1;
    process->segment_array = TO_BPTR(process->segments);
    process->stack_size =
        (uint8_t *)process->task.stack_upper - (uint8_t *)process->task.stack_lower;
    process->stack_base = TO_BPTR(process->task.stack_lower);
    process->input = process->output = dos()->console;
    process->console = &dos()->handlers[VOLUME_CONSOLE];
    process->file_system = &dos()->handlers[dos()->boot_volume];
}

Process *process_create(const char *name, int priority, uint32_t stack_size)
{
    enum { NAME_SIZE = 32 };
    Process *process = (Process *)task_allocate(NULL, priority, sizeof *process + NAME_SIZE,
                                                (stack_size + 3) & ~3);
    if (!process)
        return NULL;
    char *own_name = (char *)(process + 1);
    append_text(own_name, NAME_SIZE, name ? name : "");
    process->task.node.name = own_name;
    become_process(process);
    process->current_dir = this_process() ? DupLock(this_process()->current_dir) : 0;
    return process;
}

static void end_process(void)
{
    Forbid();
    if (--dos()->processes == 0 && dos()->first_process)
        Signal(dos()->first_process, 1 << SIGB_DOS);
    RemTask(NULL);
}

void process_start(Process *process, const void *code)
{
    dos()->processes++;
    AddTask(&process->task, code, end_process);
}

bool process_give_cli(Process *process)
{
    Cli *cli = AllocMem(sizeof *cli, MEMF_CLEAR);
    if (!cli)
        return false;
    cli->set_name = cli->prompt = cli->command_file = TO_BPTR(cli->empty_string);
    cli->command_name = TO_BPTR(cli->name);
    cli->fail_level = RETURN_ERROR;
    cli->standard_input = cli->current_input = process->input;
    cli->standard_output = cli->current_output = process->output;
    cli->default_stack = DEFAULT_STACK / 4;
    process->cli = TO_BPTR(cli);
    process->number = 1 + dos()->processes;
    return true;
}

static void run_segments(void)
{
    Process *process = this_process();
    const Bptr *segment = FROM_BPTR(process->segments[3]);
    start_program(&(Launch){.code = segment + 1,
                            .registers = &(Registers){.a6 = SysBase},
                            .stack_size = process->stack_size,
                            .exit = &process->return_address});
}

MsgPort *CreateProc(const char *name, int32_t priority, Bptr segments, uint32_t stack_size)
{
    enum { LAUNCH_STACK = 512 };
    Process *process = process_create(name, priority, stack_size + LAUNCH_STACK);
    if (!process)
        return (MsgPort *)dos_fail(ERROR_NO_FREE_STORE);
    process->segments[3] = segments;
    process->stack_size = stack_size;
    process_start(process, run_segments);
    return &process->port;
}

void Exit(int32_t code)
{
    leave_program(code, this_process()->return_address);
}

// ---- Time

void Delay(int32_t ticks)
{
    if (ticks > 0)
        timer_sleep(ticks * SysBase->vblank_frequency / TICKS_PER_SECOND);
}

uint32_t *DateStamp(uint32_t *stamp)
{
    TimeVal now = timer_now();
    uint32_t minutes = now.seconds / 60;
    stamp[0] = minutes / (24 * 60);
    stamp[1] = minutes % (24 * 60);
    stamp[2] =
        now.seconds % 60 * TICKS_PER_SECOND + now.microseconds / (1000000 / TICKS_PER_SECOND);
    return stamp;
}

// ---- Starting and ending

// A program may leave processes behind, which are then the real program.
void dos_finish(int32_t return_code)
{
    trackdisk_rest();
    if (dos()) {
        dos()->first_process = SysBase->this_task;
        while (dos()->processes)
            Wait(1 << SIGB_DOS);
    }
    host_call(HOST_EXIT, return_code);
    for (;;)
        Wait(0);
}

// Trackmos need the memory more, so the supervisor stack gets its usual size only now.
static void grow_supervisor_stack(void)
{
    uint8_t *lower = (uint8_t *)SysBase->stack_upper - SUPERVISOR_STACK;
    AllocAbs((uint8_t *)SysBase->stack_lower - lower, lower);
}

// Small programs find libraries by walking the list, so those that they expect are made now.
static void start_dos(Volume boot_volume)
{
    grow_supervisor_stack();
    module_base(&layers_module);
    module_base(&intuition_module);
    module_base(&mathffp_module);
    module_base(&dos_module);
    dos()->boot_volume = boot_volume;
    Process *process = (Process *)SysBase->this_task;
    become_process(process);
    process_give_cli(process);
    process->task.node.name = "Initial CLI";
    graphics_show_cli();
}

void dos_boot_executable(const char *name)
{
    start_dos(VOLUME_HOST);
    dos_finish(shell_run_executable(name));
}

static void boot_from_disk(void)
{
    static const char script[] = "S:startup-sequence";
    Entry entry;
    host_call(HOST_DOS_BOOTS);
    start_dos(VOLUME_DF0);
    if (!dos_exists("SYS:", &entry))
        stop_unable_to_start(START_NO_FILE_SYSTEM, NULL);
    if (!dos_exists(script, &entry))
        stop_unable_to_start(START_NO_SCRIPT, NULL);
    dos_finish(shell_run_script(script, true));
}

const Resident dos_resident = {.match_word = RESIDENT_MATCH_WORD,
                               .match_tag = &dos_resident,
                               .end = &dos_resident + 1,
                               .version = SYSTEM_VERSION,
                               .type = NT_LIBRARY,
                               .name = "dos.library",
                               .id = "dos.library",
                               .init = boot_from_disk};
