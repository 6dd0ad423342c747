// Puts into words why the built-in ROM has stopped.
#include "core/machine/host_services.h"

#include <stdio.h>
#include <string.h>

enum { MEMF_CHIP = 2, NAME_SIZE = 64, FIRST_AGA_VERSION = 39, FIRST_LATER_VERSION = 35 };

// ---- What the ROM had to refuse. A program that gives up seldom says why, so the last refusal
// is told along with its end.

enum { REFUSAL_FRAMES = 250 };

#define NOTE_REFUSAL(machine, ...)                                                                 \
    ((machine)->host_port.refusal_frame = (machine)->frame,                                        \
     (void)snprintf((machine)->host_port.refusal, HOST_NOTE_SIZE, "; " __VA_ARGS__))

static const char *recent_refusal(const ocs_machine *machine)
{
    const HostPort *port = &machine->host_port;
    return machine->frame - port->refusal_frame < REFUSAL_FRAMES ? port->refusal : "";
}

void fault_note_memory(ocs_machine *machine, uint32_t size, uint32_t requirements)
{
    const char *advice = "--fast 8M gives more";
    if (requirements & MEMF_CHIP)
        advice = machine->config.chip_size < 1 << 20 ? "--chip 1M gives more" : "no A500 has more";
    NOTE_REFUSAL(machine, "there was no room for %u bytes in %sRAM (%s)", size,
                 requirements & MEMF_CHIP ? "chip " : "", advice);
}

// In its ROM or on its Workbench disk, and on neither of 1.3's.
static bool came_with_kickstart_2(const char *name)
{
    static const char *const names[] = {
        "utility.library",     "gadtools.library",   "keymap.library",
        "workbench.library",   "asl.library",        "iffparse.library",
        "commodities.library", "rexxsyslib.library", "mathieeesingbas.library",
        "locale.library",      "datatypes.library",  "lowlevel.library",
    };
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (strcmp(name, names[i]) == 0)
            return true;
    return false;
}

void fault_note_library(ocs_machine *machine, uint32_t name, uint32_t version)
{
    char text[NAME_SIZE];
    char wanted[24] = "";
    guest_string(machine, name, text, 32);
    if (version)
        (void)snprintf(wanted, sizeof wanted, " version %u", version);
    bool later = version >= FIRST_LATER_VERSION || came_with_kickstart_2(text);
    if (version >= FIRST_AGA_VERSION)
        NOTE_REFUSAL(machine, "it wanted %.32s version %u, which came with the AGA machines", text,
                     version);
    else if (later)
        NOTE_REFUSAL(machine, "it needs Kickstart 2 or later (use --rom): it wanted %.32s%s", text,
                     wanted);
    else
        NOTE_REFUSAL(machine, "it wanted %.32s, which the built-in ROM lacks (use --rom)", text);
}

void fault_note_file(ocs_machine *machine, uint32_t name)
{
    char text[NAME_SIZE];
    guest_string(machine, name, text, sizeof text);
    NOTE_REFUSAL(machine, "it could not open \"%s\"", text);
}

// ---- Crashes

typedef struct {
    uint16_t mask, bits;
    const char *name;
} Opcode;

static const char *later_instruction(uint16_t opcode)
{
    static const Opcode later[] = {
        {0xFFC0, 0x4C00, "a 32-bit multiplication"},
        {0xFFC0, 0x4C40, "a 32-bit division"},
        {0xFFF8, 0x49C0, "EXTB.L"},
        {0xFFF8, 0x4808, "LINK.L"},
        {0xF8C0, 0xE8C0, "a bit-field instruction"},
        {0xF0FF, 0x60FF, "a branch with a 32-bit offset"},
        {0xF0F8, 0x50F8, "TRAPcc"},
        {0xF9C0, 0x00C0, "CMP2 or CHK2"},
        {0xF9C0, 0x08C0, "CAS"},
        {0xF1C0, 0x4100, "CHK.L"},
        {0xF1F0, 0x8140, "PACK"},
        {0xF1F0, 0x8180, "UNPK"},
        {0xFF38, 0x4A08, "TST of an address register"},
        {0xFF38, 0x4A38, "TST of a constant or relative to the PC"},
        {0xFF3E, 0x0C3A, "CMPI relative to the PC"},
        {0xFFFE, 0x4E7A, "MOVEC"},
        {0xFFFF, 0x4E74, "RTD"},
        {0xFFC0, 0x42C0, "MOVE from CCR"},
        {0xFF00, 0x0E00, "MOVES"},
        {0xFE00, 0xF200, "a floating-point instruction"},
    };
    enum { ILLEGAL = 0x4AFC };
    for (size_t i = 0; i < COUNT_OF(later) && opcode != ILLEGAL; i++)
        if ((opcode & later[i].mask) == later[i].bits)
            return later[i].name;
    return NULL;
}

static bool report_later_instruction(ocs_machine *machine, uint16_t opcode, uint32_t pc)
{
    const char *name = later_instruction(opcode);
    if (name)
        machine_report(machine, OCS_CRASHED,
                       "the program needs a 68020 or later, and an A500 has a 68000: %s ($%04X) at "
                       "PC $%06X",
                       name, opcode, pc);
    return name;
}

// The frame holds the kind of access, its address, the opcode, SR and a PC near the instruction's.
static void report_address_error(ocs_machine *machine, uint32_t frame)
{
    enum { WAS_READ = 0x10, SPACE = 3, PROGRAM_SPACE = 2 };
    uint16_t access = guest_word(machine, frame), opcode = guest_word(machine, frame + 6);
    uint32_t address = guest_long(machine, frame + 2) & ADDRESS_MASK;
    uint32_t pc = machine->host_port.exception_pc & ADDRESS_MASK;
    if ((opcode & 0xF0FF) == 0x60FF && report_later_instruction(machine, opcode, pc))
        return;
    const char *kind = access & WAS_READ ? "a word read from" : "a word written to";
    machine_report(machine, OCS_CRASHED,
                   "the program crashed: address error at PC $%06X, %s the odd address $%06X%s", pc,
                   (access & SPACE) == PROGRAM_SPACE ? "a jump to" : kind, address,
                   recent_refusal(machine));
}

static void name_exception(uint32_t vector, uint16_t opcode, char *text, size_t size)
{
    static const char *const names[] = {
        [M68K_VECTOR_ILLEGAL] = "illegal instruction $%04X",
        [M68K_VECTOR_ZERO_DIVIDE] = "division by zero",
        [M68K_VECTOR_CHK] = "CHK out of bounds",
        [M68K_VECTOR_TRAPV] = "TRAPV on overflow",
        [M68K_VECTOR_PRIVILEGE] = "privilege violation",
        [M68K_VECTOR_TRACE] = "trace exception",
        [M68K_VECTOR_LINE_A] = "line A instruction $%04X",
        [M68K_VECTOR_LINE_F] = "line F instruction $%04X",
    };
    if (vector < COUNT_OF(names) && names[vector])
        (void)snprintf(text, size, names[vector], opcode);
    else if (vector >= M68K_VECTOR_TRAP_0)
        (void)snprintf(text, size, "TRAP #%u without a handler", vector - M68K_VECTOR_TRAP_0);
    else
        (void)snprintf(text, size, "exception %u", vector);
}

void fault_crash(ocs_machine *machine, uint32_t vector, uint32_t frame)
{
    if (vector == M68K_VECTOR_ADDRESS_ERROR) {
        report_address_error(machine, frame);
        return;
    }
    uint32_t pc = machine->host_port.exception_pc & ADDRESS_MASK;
    uint16_t opcode = guest_word(machine, pc);
    bool unknown = vector == M68K_VECTOR_ILLEGAL || vector == M68K_VECTOR_LINE_F;
    if (unknown && report_later_instruction(machine, opcode, pc))
        return;
    char name[NAME_SIZE];
    name_exception(vector, opcode, name, sizeof name);
    machine_report(machine, OCS_CRASHED, "the program crashed: %s at PC $%06X%s", name, pc,
                   recent_refusal(machine));
}

void fault_alert(ocs_machine *machine, uint32_t code, uint32_t caller)
{
    enum { DEAD_END_BIT = 31 };
    char text[NAME_SIZE];
    int length = snprintf(text, sizeof text, "alert $%08X at PC $%06X\n", code, caller);
    if (code >> DEAD_END_BIT)
        machine_report(machine, OCS_CRASHED, "the program gave up with %.*s%s", length - 1, text,
                       recent_refusal(machine));
    else
        machine_log(machine, text, (size_t)length);
}

// ---- Other ends

void fault_missing_call(ocs_machine *machine, uint32_t library, uint32_t function, uint32_t offset,
                        uint32_t caller)
{
    char library_name[NAME_SIZE], name[NAME_SIZE], where[NAME_SIZE] = "";
    guest_string(machine, library, library_name, sizeof library_name);
    guest_string(machine, function, name, sizeof name);
    if (offset)
        (void)snprintf(where, sizeof where, " (-%u), called from $%06X", offset & ~HOST_IS_LATER,
                       caller);
    if (offset & HOST_IS_LATER) {
        system_note_later_call(machine, library, function, caller);
        machine_report(machine, OCS_MISSING_CALL,
                       "the program needs Kickstart 2 or later: 1.3 lacks %s's %s%s; use --rom",
                       library_name, *name ? name : "function", where);
        return;
    }
    machine_report(machine, OCS_MISSING_CALL,
                   "the built-in ROM lacks %s's %s%s; use --rom with a full system ROM",
                   library_name, *name ? name : "function", where);
}

static const char *start_failure_format(uint32_t failure)
{
    switch (failure) {
    case START_NO_DISK: return "there is no disk in the drive";
    case START_UNREADABLE:
        return "the disk does not boot: its first track is not in AmigaDOS format";
    case START_NOT_DOS:
        return "the disk does not boot: it has no boot block (is it a later disk of a set?)";
    case START_NO_FILE_SYSTEM:
        return "the disk does not boot: it starts AmigaDOS but has no file system";
    case START_NO_SCRIPT: return "the disk starts no program: it has no s/startup-sequence";
    case START_NO_COMMAND: return "the startup-sequence runs \"%s\", which is not on the disk";
    case START_NOT_EXECUTABLE: return "\"%s\" is not an executable, or is truncated or damaged";
    default: return "\"%s\" is too big for this machine%s";
    }
}

void fault_cannot_start(ocs_machine *machine, uint32_t failure, uint32_t detail)
{
    char name[NAME_SIZE];
    if (failure == START_BAD_CHECKSUM)
        machine_report(machine, OCS_UNUSABLE,
                       "the disk does not boot: its boot block's checksum should be $%08X", detail);
    else if (failure == START_BOOT_FAILED)
        machine_report(machine, OCS_UNUSABLE, "the disk's boot block gave up and returned %d%s",
                       (int32_t)detail, recent_refusal(machine));
    else
        machine_report(machine, OCS_UNUSABLE, start_failure_format(failure),
                       guest_string(machine, detail, name, sizeof name), recent_refusal(machine));
}

const char *ocs_warning_text(const ocs_machine *machine)
{
    if (!machine->agnus.aga.used)
        return NULL;
    return "the program sets a wide fetch mode or an eighth bitplane, which only the AGA chips "
           "have; an A500 shows it wrongly";
}

void fault_exit(ocs_machine *machine, int32_t return_code)
{
    machine->host_port.return_code = return_code;
    if (machine->agnus.aga.sought && machine->frame < REFUSAL_FRAMES && !*recent_refusal(machine))
        NOTE_REFUSAL(machine, "it had just looked for the AGA chips, which an A500 lacks");
    const char *what =
        machine->host_port.began ? "the program" : "the startup-sequence started no program, and";
    machine_report(machine, OCS_EXITED, "%s ended with return code %d%s", what, return_code,
                   recent_refusal(machine));
}
