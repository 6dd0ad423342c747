// What the parts behind the host port share. See host_port.h.
#ifndef OCS_MACHINE_HOST_SERVICES_H
#define OCS_MACHINE_HOST_SERVICES_H

#include "core/machine/machine.h"

// ---- host_port.c

uint16_t guest_word(const ocs_machine *machine, uint32_t address);
uint32_t guest_long(const ocs_machine *machine, uint32_t address);
char *guest_string(const ocs_machine *machine, uint32_t address, char *text, size_t size);
void guest_print(ocs_machine *machine, uint32_t address, uint32_t length);

// ---- debug_calls.c

enum { UAE_TRAP = 0xF0FF60, UAE_TRAP_CALL = 0xF0FF80 };
uint16_t uae_trap_read(uint32_t address);
uint32_t uae_trap_call(ocs_machine *machine, uint32_t arguments);

// ---- annotations.c

bool annotations_call(ocs_machine *machine, uint32_t command, const uint32_t argument[3]);

// ---- system_faults.c

void system_note_caller(ocs_machine *machine, uint32_t stack_pointer);
uint32_t system_caller(const ocs_machine *machine); // 0 if unknown
void system_note_leniency(ocs_machine *machine, uint32_t leniency, uint32_t first, uint32_t second);
void system_note_later_call(ocs_machine *machine, uint32_t library, uint32_t function,
                            uint32_t caller);
void system_note_allocation(ocs_machine *machine, uint32_t address, uint32_t size, bool taken);

// ---- guest_faults.c. The arguments are those of the calls in rom/host_calls.h.

void fault_crash(ocs_machine *machine, uint32_t vector, uint32_t frame);
void fault_alert(ocs_machine *machine, uint32_t code, uint32_t caller);
void fault_missing_call(ocs_machine *machine, uint32_t library, uint32_t function, uint32_t offset,
                        uint32_t caller);
void fault_cannot_start(ocs_machine *machine, uint32_t failure, uint32_t detail);
void fault_exit(ocs_machine *machine, int32_t return_code);
void fault_note_memory(ocs_machine *machine, uint32_t size, uint32_t requirements);
void fault_note_library(ocs_machine *machine, uint32_t name, uint32_t version);
void fault_note_file(ocs_machine *machine, uint32_t name);

// ---- host_files.c

// Turns a host file name into the guest's: ISO 8859-1, without the path separators.
void host_name_to_guest(const char *name, char guest_name[HOST_NAME_SIZE]);
int guest_compare_names(const char *a, const char *b); // in either case
bool host_file_find(ocs_machine *machine, uint32_t folder, uint32_t name, uint32_t info, bool next);
uint32_t host_file_read(ocs_machine *machine, const char *path, uint32_t offset, uint32_t buffer,
                        uint32_t count);

#endif
