// Creating and resetting a machine, and what it reports.
#include "core/machine/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

ocs_config ocs_default_config(void)
{
    return (ocs_config){
        .chip_size = 512 * 1024, .slow_size = 512 * 1024, .drives = 1, .debug_trap = true};
}

static void log_serial_byte(void *machine, uint8_t byte)
{
    machine_log(machine, (const char *)&byte, 1);
}

static void connect_serial_port(ocs_machine *machine)
{
    machine->paula.links.serial_output = log_serial_byte;
    machine->paula.links.serial_context = machine;
}

static ocs_error build(ocs_machine *machine, const ocs_config *config)
{
    machine->config = *config;
    for (size_t i = 0; i < COUNT_OF(config->reserved); i++)
        if (config->reserved[i])
            return OCS_ERROR_CONFIG_TOO_NEW;
    if (config->agnus > OCS_AGNUS_8372A)
        return OCS_ERROR_AGNUS;
    if (config->drives < 1 || config->drives > OCS_MAX_DRIVES)
        return OCS_ERROR_DRIVE_COUNT;
    ocs_error error = memory_init(&machine->memory, config);
    if (error)
        return error;
    machine->config.rom = config->rom ? machine->memory.rom : NULL;
    machine->config.ext_rom = machine->memory.ext_rom;
    machine->wait.since = CLOCK_NEVER;
    if (!screen_init(&machine->screen) ||
        !peripherals_init(&machine->peripherals, &machine->paula, config))
        return OCS_ERROR_NO_MEMORY;
    connect_serial_port(machine);
    AgnusWiring wiring = {machine->memory.chip, seed_agnus_reach(config) - 2,
                          seed_agnus(config),   &machine->denise,
                          &machine->paula,      NULL};
    agnus_init(&machine->agnus, wiring, config->ntsc);
    ocs_reset(machine);
    return OCS_OK;
}

void machine_rewire(ocs_machine *machine)
{
    machine->agnus.wiring.denise = &machine->denise;
    machine->agnus.wiring.paula = &machine->paula;
    agnus_derive(&machine->agnus);
    peripherals_rewire(&machine->peripherals, &machine->paula);
    connect_serial_port(machine);
    machine->observed = machine->agnus.clock;
    machine->paula.level_changed = true;
    machine->agnus.probe.events = 0;
    machine->instruction_wanted = false;
    memory_map(machine);
    machine_observe(machine, machine->observer);
}

ocs_error ocs_create(const ocs_config *config, ocs_machine **machine)
{
    *machine = calloc(1, sizeof **machine);
    ocs_error error = *machine ? build(*machine, config) : OCS_ERROR_NO_MEMORY;
    if (error) {
        ocs_destroy(*machine);
        *machine = NULL;
    }
    return error;
}

void ocs_destroy(ocs_machine *machine)
{
    if (!machine)
        return;
    host_port_destroy(machine);
    peripherals_free(&machine->peripherals);
    screen_free(&machine->screen);
    free(machine->marks);
    memory_free(&machine->memory);
    free(machine);
}

void machine_reset_chips(ocs_machine *machine)
{
    peripherals_reset(&machine->peripherals, machine->agnus.clock);
    agnus_reset(&machine->agnus);
    machine->memory.overlay = true;
    machine->memory.fast_configured = 0;
    memory_map(machine);
    machine_plan(machine);
}

void ocs_reset(ocs_machine *machine)
{
    machine->status = OCS_RUNNING;
    machine->status_text[0] = '\0';
    machine->frame = 0;
    machine->hand_over = HAND_OVER_NONE;
    machine->awaits_program = !machine->config.rom;
    machine_reset_chips(machine);
    host_port_reset(machine);
    machine_restart_cpu(machine, true);
}

void machine_report(ocs_machine *machine, ocs_status status, const char *format, ...)
{
    if (machine->status != OCS_RUNNING)
        return;
    machine->status = (uint8_t)status;
    machine_want_instruction(machine);
    va_list arguments;
    va_start(arguments, format);
    // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): version 14 overlooks the va_start
    vsnprintf(machine->status_text, sizeof machine->status_text, format, arguments);
    va_end(arguments);
}

ocs_status ocs_current_status(const ocs_machine *machine)
{
    return machine->status;
}

int32_t ocs_return_code(const ocs_machine *machine)
{
    return machine->host_port.return_code;
}

bool ocs_program_started(const ocs_machine *machine)
{
    return !machine->awaits_program;
}

bool ocs_guest_wants_quit(const ocs_machine *machine)
{
    return machine->host_port.requests.quit;
}

bool ocs_guest_is_idle(const ocs_machine *machine)
{
    return machine->host_port.requests.idle;
}

bool ocs_take_debugger_call(ocs_machine *machine)
{
    bool called = machine->host_port.requests.debugger;
    machine->host_port.requests.debugger = false;
    return called;
}

const char *ocs_status_text(const ocs_machine *machine)
{
    return machine->status_text;
}

void ocs_set_log(ocs_machine *machine, ocs_log_function *log, void *context)
{
    machine->log = log;
    machine->log_context = context;
}

void machine_log(ocs_machine *machine, const char *text, size_t length)
{
    if (machine->log)
        machine->log(machine->log_context, text, length);
}

const char *ocs_error_text(ocs_error error)
{
    switch (error) {
    case OCS_OK: return "no error";
    case OCS_ERROR_NO_MEMORY: return "the host is out of memory";
    case OCS_ERROR_CHIP_SIZE: return "chip RAM must be 512K or 1M";
    case OCS_ERROR_SLOW_SIZE: return "slow RAM must be 0 to 1536K, in steps of 256K";
    case OCS_ERROR_FAST_SIZE: return "fast RAM must be 0 to 8M, in steps of 64K";
    case OCS_ERROR_DRIVE_COUNT: return "the number of drives must be 1 or 2";
    case OCS_ERROR_AGNUS: return "Agnus must be the 8371 or the 8372A";
    case OCS_ERROR_ROM:
        return "not a system ROM: it must be a plain image of 256K or 512K, or a smaller power of "
               "two, that begins with a reset vector";
    case OCS_ERROR_EXT_ROM:
        return "not an extension ROM: it must be 512K, or a smaller power of two";
    case OCS_ERROR_NO_DRIVE: return "the machine has no such drive";
    case OCS_ERROR_DISK: return "the disk image is empty";
    case OCS_ERROR_DISK_TOO_BIG:
        return "the disk image is larger than 84 double-density cylinders, which an A500 can read";
    case OCS_ERROR_DISK_DAMAGED: return "the extended ADF is cut short or damaged";
    case OCS_ERROR_EXECUTABLE: return "the executable is damaged";
    case OCS_ERROR_TOO_BIG: return "the program is too big for this machine";
    case OCS_ERROR_NOT_RAM: return "not all of the range is RAM";
    case OCS_ERROR_NOT_A_STATE: return "not an ocsemu save state";
    case OCS_ERROR_STATE_TOO_NEW: return "the save state is from a later version of ocsemu";
    case OCS_ERROR_STATE_DAMAGED: return "the save state is cut short or damaged";
    case OCS_ERROR_CONFIG_TOO_NEW:
        return "the configuration's reserved part is not zero, as for a later version of ocsemu";
    }
    return "unknown error";
}
