// The page at $F00000, and the built-in ROM's calls through it.
#include "core/machine/host_services.h"

#include <stdlib.h>
#include <string.h>

enum { SP = 15, SEGMENT_HEADER_BYTES = 8, MAX_PRINT_BYTES = 1 << 20 };

void host_port_reset(ocs_machine *machine)
{
    HostPort *port = &machine->host_port;
    memset(port, 0, offsetof(HostPort, resources));
    port->resources.count = port->overlay.count = 0;
}

void host_port_free_annotations(HostPort *port)
{
    for (uint32_t i = 0; i < port->saved.count; i++)
        free(port->saved.items[i].bytes);
    free(port->saved.items);
    free(port->overlay.items);
    free(port->resources.items);
    memset(&port->resources, 0, offsetof(HostPort, executable) - offsetof(HostPort, resources));
}

void host_port_destroy(ocs_machine *machine)
{
    ocs_unload_executable(machine);
    host_port_free_annotations(&machine->host_port);
}

uint16_t guest_word(const ocs_machine *machine, uint32_t address)
{
    uint8_t bytes[2];
    ocs_read_memory(machine, address, bytes, sizeof bytes);
    return load_be16(bytes);
}

uint32_t guest_long(const ocs_machine *machine, uint32_t address)
{
    return (uint32_t)guest_word(machine, address) << 16 | guest_word(machine, address + 2);
}

char *guest_string(const ocs_machine *machine, uint32_t address, char *text, size_t size)
{
    ocs_read_memory(machine, address, text, size - 1);
    text[size - 1] = '\0';
    memset(text + strlen(text), 0, size - strlen(text));
    return text;
}

void guest_print(ocs_machine *machine, uint32_t address, uint32_t length)
{
    char text[256];
    length = MIN(length, MAX_PRINT_BYTES);
    for (uint32_t done = 0; done < length; done += sizeof text) {
        size_t count = MIN(length - done, sizeof text);
        ocs_read_memory(machine, address + done, text, count);
        machine_log(machine, text, count);
    }
}

// A segment is its size, a BCPL pointer to the next, and the hunk. The list points at the pointer.
static void track_hunks(ocs_machine *machine, uint32_t segment)
{
    HostPort *port = &machine->host_port;
    port->hunk_count = 0;
    for (; segment && port->hunk_count < MAX_TRACKED_HUNKS; port->hunk_count++) {
        uint32_t link = segment << 2, size = guest_long(machine, link - 4);
        port->hunks[port->hunk_count] = (LoadedHunk){link + 4, size - SEGMENT_HEADER_BYTES};
        segment = guest_long(machine, link);
    }
    port->programs_started++;
    port->began = true;
    port->refusal[0] = '\0';
}

static bool give_executable_name(ocs_machine *machine, uint32_t buffer)
{
    const HostPort *port = &machine->host_port;
    if (port->executable)
        ocs_write_memory(machine, buffer, port->executable_name, strlen(port->executable_name) + 1);
    return port->executable;
}

// A program from a disk has no volume on the host.
static uint32_t read_file(ocs_machine *machine, const uint32_t arg[4])
{
    char path[HOST_PATH_SIZE];
    guest_string(machine, arg[0], path, sizeof path);
    return machine->host_port.executable ? host_file_read(machine, path, arg[1], arg[2], arg[3])
                                         : 0;
}

static uint32_t serve(ocs_machine *machine, uint16_t call, const uint32_t arg[4])
{
    switch (call) {
    case HOST_PRINT: guest_print(machine, arg[0], arg[1]); break;
    case HOST_CRASH: fault_crash(machine, arg[0], arg[1]); break;
    case HOST_ALERT: fault_alert(machine, arg[0], arg[1]); break;
    case HOST_MISSING_CALL: fault_missing_call(machine, arg[0], arg[1], arg[2], arg[3]); break;
    case HOST_CANNOT_START: fault_cannot_start(machine, arg[0], arg[1]); break;
    case HOST_EXIT: fault_exit(machine, (int32_t)arg[0]); break;
    case HOST_NO_MEMORY: fault_note_memory(machine, arg[0], arg[1]); break;
    case HOST_NO_LIBRARY: fault_note_library(machine, arg[0], arg[1]); break;
    case HOST_NO_FILE: fault_note_file(machine, arg[0]); break;
    case HOST_SEGMENTS: track_hunks(machine, arg[0]); break;
    case HOST_EXECUTABLE: return give_executable_name(machine, arg[0]);
    case HOST_FIND_FILE: return host_file_find(machine, arg[0], arg[1], arg[2], false);
    case HOST_NEXT_FILE: return host_file_find(machine, arg[0], arg[1], arg[2], true);
    case HOST_READ_FILE: return read_file(machine, arg);
    case HOST_DOS_BOOTS: machine->host_port.began = false; break;
    case HOST_LENIENCY: system_note_leniency(machine, arg[0], arg[1], arg[2]); break;
    case HOST_ALLOCATED: system_note_allocation(machine, arg[0], arg[1], true); break;
    case HOST_FREED: system_note_allocation(machine, arg[0], arg[1], false); break;
    case HOST_LATER_CALL: system_note_later_call(machine, arg[0], arg[1], arg[2]); break;
    default: return 0;
    }
    return 1;
}

static void call_from_rom(ocs_machine *machine, uint16_t call)
{
    if (call == HOST_HAND_OVER) {
        machine->host_port.began = true;
        machine_hand_over(machine);
        return;
    }
    if (call == HOST_CALLED) {
        system_note_caller(machine, machine->cpu.r[SP]);
        return;
    }
    uint32_t arguments[4];
    for (unsigned i = 0; i < COUNT_OF(arguments); i++)
        arguments[i] = guest_long(machine, machine->cpu.r[SP] + 8 + 4 * i);
    machine->cpu.r[0] = serve(machine, call, arguments);
    if (machine->status != OCS_RUNNING && machine->awaits_program)
        machine_hand_over(machine); // there will be no program, but frames must begin
}

uint16_t host_port_read(ocs_machine *machine, uint32_t address)
{
    return machine->config.debug_trap ? uae_trap_read(address) : 0;
}

// Only the code that is meant to may write here: a stray write by a program does nothing.
void host_port_write(ocs_machine *machine, uint32_t address, uint16_t value)
{
    PageKind writer = machine->memory.kind[page_of(machine->cpu.instruction_pc)];
    if (address == HOST_CALL_ADDRESS && writer == PAGE_ROM && !machine->config.rom)
        call_from_rom(machine, value);
    else if (address == UAE_TRAP_CALL && writer == PAGE_HOST_PORT)
        machine->cpu.r[0] = uae_trap_call(machine, machine->cpu.r[SP] + 8);
}
