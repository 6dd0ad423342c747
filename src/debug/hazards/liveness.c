#include "debug/hazards/liveness.h"

#include "core/base/register_table.h"
#include "core/machine/host_services.h"
#include "debug/hazards/span.h"
#include "debug/inspect/peek.h"
#include "debug/profile/picture_hash.h"

#include <stdio.h>
#include <stdlib.h>

// In frames. A wait is given longer the more there is that could end it.
enum { WINDOW = 50, PATIENCE_IF_STEADY = 100, PATIENCE = 3000, PATIENCE_FOR_HANDLER = 9000 };
enum { LEVELS = 8, MOST_TESTS = 8, MOST_READS = 8 };

typedef struct {
    uint32_t pc, next;
    bool went_both_ways;
} Test;

// What the CPU has done at one interrupt level.
typedef struct {
    bool ran, wrote, reads_input, sleeps_in_rom;
    bool reads_vary, variable_changes; // the second is about RAM only
    bool is_intricate;                 // too much so for a wait
    uint32_t first_pc, last_pc, pc;
    uint16_t opcode;
    Test tests[MOST_TESTS];
    CpuAccess reads[MOST_READS];
    unsigned test_count, read_count;
} Level;

typedef struct {
    Emulation *emulation;
    Level levels[LEVELS];
    bool interrupted;
    ocs_status status;
} Vigil;

// ---- Watching the CPU

static bool is_conditional_branch(uint16_t opcode)
{
    return ((opcode & 0xF000) == 0x6000 && opcode >= 0x6200) || (opcode & 0xF0F8) == 0x50C8;
}

static void note_test(Level *level, uint32_t next)
{
    Test *test = level->tests, *end = test + level->test_count;
    while (test < end && test->pc != level->pc)
        test++;
    if (test < end)
        test->went_both_ways |= test->next != next;
    else if (level->test_count < MOST_TESTS)
        level->tests[level->test_count++] = (Test){level->pc, next, false};
    else
        level->is_intricate = true;
}

static void note_instruction(Level *level, const ocs_machine *machine, uint32_t pc)
{
    enum { OPCODE_STOP = 0x4E72 };
    if (is_conditional_branch(level->opcode))
        note_test(level, pc);
    level->first_pc = level->ran ? MIN(level->first_pc, pc) : pc;
    level->last_pc = MAX(level->last_pc, pc);
    level->sleeps_in_rom |= is_rom(machine, pc) && machine->cpu.ird == OPCODE_STOP;
    level->pc = pc;
    level->opcode = machine->cpu.ird;
    level->ran = true;
}

// The mouse, a joystick, the keyboard, the serial port, or a drive that waits for a disk.
static bool is_input(const ocs_machine *machine, uint32_t address)
{
    enum { NOT_CIA_A = 0x1000, PORTS = 1 << 0 | 1 << 1 | 1 << 12 | 1 << 13 }; // PRA, PRB, SDR, ICR
    PageKind kind = machine->memory.kind[page_of(address)];
    unsigned reg = address & (CUSTOM_BYTES - 2);
    if (kind == PAGE_CIA)
        return !(address & NOT_CIA_A) && PORTS >> (address >> 8 & 15) & 1;
    return kind == PAGE_CUSTOM &&
           (reg == JOY0DAT || reg == JOY1DAT || (reg >= POT0DAT && reg <= SERDATR));
}

static void note_read(Level *level, const ocs_machine *machine, CpuAccess access)
{
    level->reads_input |= is_input(machine, access.address);
    CpuAccess *read = level->reads, *end = read + level->read_count;
    while (read < end && read->address != access.address)
        read++;
    if (read < end && read->value != access.value) {
        level->reads_vary = true;
        level->variable_changes |= is_ram(machine, access.address);
    }
    if (read == end && level->read_count < MOST_READS)
        level->reads[level->read_count++] = access;
    else if (read == end)
        level->is_intricate = true;
}

static void on_cpu_access(void *context, CpuAccess access)
{
    enum { NEAR_STACK = 64, OPCODE_RTE = 0x4E73 };
    Vigil *vigil = context;
    const ocs_machine *machine = vigil->emulation->machine;
    if (machine->cpu.ird == OPCODE_RTE) // it ends at the level that it returns to
        return;
    Level *level = &vigil->levels[machine->cpu.interrupt_mask];
    uint32_t pc = machine->cpu.instruction_pc & ADDRESS_MASK;
    if (pc != level->pc || !level->ran)
        note_instruction(level, machine, pc);
    uint32_t from_stack = access.address - (machine->cpu.r[A7] & ADDRESS_MASK);
    if (access.kind == ACCESS_FETCH || from_stack + NEAR_STACK < NEAR_STACK + 4)
        return;
    if (access.kind == ACCESS_WRITE)
        level->wrote = true;
    else
        note_read(level, machine, access);
}

static void on_exception(void *context, unsigned vector)
{
    (void)vector;
    Vigil *vigil = context;
    vigil->interrupted = true;
}

static void run_frame(Vigil *vigil, bool watches_cpu, bool draws)
{
    ocs_machine *machine = vigil->emulation->machine;
    Observer observer = {.cpu_access = on_cpu_access, .exception = on_exception, .context = vigil};
    machine_observe(machine, watches_cpu ? observer : (Observer){0});
    ocs_set_drawing(machine, draws);
    vigil->status = emulation_run_frame(vigil->emulation);
    machine_observe(machine, (Observer){0});
}

static Level *main_level(Vigil *vigil)
{
    Level *level = vigil->levels;
    while (level < vigil->levels + LEVELS - 1 && !level->ran)
        level++;
    return level;
}

// ---- One machine by itself

// Whether a key or the serial port would interrupt the CPU.
static bool listens(ocs_machine *machine)
{
    uint16_t enabled = peek_custom(machine, INTENAR);
    unsigned mask = machine->cpu.interrupt_mask;
    return enabled & INT_INTEN && enabled & ((mask < 2 ? INT_PORTS : 0) | (mask < 5 ? INT_RBF : 0));
}

// A handler may set what the main program polls when a button or key is pressed.
static bool handlers_take_input(Vigil *vigil)
{
    bool reads_input = false;
    for (const Level *level = vigil->levels; level < vigil->levels + LEVELS; level++)
        reads_input |= level->reads_input;
    return reads_input || listens(vigil->emulation->machine);
}

static bool polls_ram(const Vigil *vigil, const Level *level)
{
    bool found = false;
    for (unsigned i = 0; i < level->read_count; i++)
        found |= is_ram(vigil->emulation->machine, level->reads[i].address);
    return found;
}

static bool may_be_stuck(Vigil *vigil, const Level *level)
{
    if (level->wrote || level->reads_input || level->sleeps_in_rom || level->is_intricate ||
        level->variable_changes || (polls_ram(vigil, level) && handlers_take_input(vigil)))
        return false;
    bool has_way_out = false;
    for (unsigned i = 0; i < level->test_count; i++)
        has_way_out |= !level->tests[i].went_both_ways;
    return has_way_out && level->read_count > 0;
}

static int64_t patience(const Vigil *vigil, const Level *level)
{
    if (vigil->interrupted && polls_ram(vigil, level))
        return PATIENCE_FOR_HANDLER;
    return level->reads_vary ? PATIENCE : PATIENCE_IF_STEADY;
}

static bool ran_at_all(const Vigil *vigil)
{
    bool ran = false;
    for (const Level *level = vigil->levels; level < vigil->levels + LEVELS; level++)
        ran |= level->ran;
    return ran;
}

static HangKind wait_for_progress(Vigil *vigil, int64_t start)
{
    ocs_machine *machine = vigil->emulation->machine;
    while (vigil->status == OCS_RUNNING) {
        int64_t waited = vigil->emulation->frame - start;
        const Level *level = main_level(vigil);
        bool stopped = machine->cpu.state == M68K_STOPPED;
        if (ran_at_all(vigil) ? !may_be_stuck(vigil, level) : stopped && listens(machine))
            break;
        if (waited >= patience(vigil, level))
            return ran_at_all(vigil) ? HANG_WAITING : stopped ? HANG_STOPPED : HANG_STALLED;
        run_frame(vigil, true, false);
    }
    return HANG_NONE;
}

// ---- Signs of life, to compare

// It is absent if it never shows in `drift`, WINDOW and `drift` frames, and present if it shows in
// the middle ones.
typedef struct {
    bool early, seen;
} Watch;

static LifeSign sign_of(Watch watch, bool is_late)
{
    if (watch.seen && !is_late)
        return SIGN_PRESENT;
    return watch.seen || watch.early ? SIGN_UNSURE : SIGN_ABSENT;
}

static void watch_signs(Vigil *vigil, int64_t drift, Liveness *liveness)
{
    const ocs_machine *machine = vigil->emulation->machine;
    uint64_t pictures[2] = {0}; // the two fields of an interlaced still differ
    Watch work = {0}, motion = {0};
    for (int64_t n = 0; n < 2 * drift + WINDOW && vigil->status == OCS_RUNNING; n++) {
        bool is_early = n < drift, is_late = n >= drift + WINDOW;
        if (!is_early && work.seen && motion.seen)
            break;
        bool draws = !motion.seen && !(motion.early && n + 2 < drift);
        bool watches = !work.seen && !(work.early && is_early);
        run_frame(vigil, watches, draws);
        if (watches) {
            Level *level = main_level(vigil);
            *(is_early ? &work.early : &work.seen) |= level->wrote;
            level->wrote &= !is_early;
            liveness->works = sign_of(work, is_late);
        }
        if (draws) {
            uint64_t picture = picture_hash_pixels(machine, WHOLE_FIELD);
            *(is_early ? &motion.early : &motion.seen) |= n >= 2 && picture != pictures[n % 2];
            pictures[n % 2] = picture;
            liveness->moves = sign_of(motion, is_late);
        }
    }
    main_level(vigil)->wrote |= work.early;
}

static AddressText describe_polled(const ocs_machine *machine, const Symbols *symbols,
                                   uint32_t address)
{
    const char *name = register_info(address & (CUSTOM_BYTES - 2))->name;
    AddressText text = symbols_describe(symbols, address);
    if (machine->memory.kind[page_of(address)] == PAGE_CUSTOM && name)
        snprintf(text.text, sizeof text.text, "%s", name);
    return text;
}

static void note_loop(Vigil *vigil, Symbols *symbols, Liveness *liveness)
{
    const ocs_machine *machine = vigil->emulation->machine;
    const Level *level = main_level(vigil);
    uint32_t pc = machine->cpu.instruction_pc & ADDRESS_MASK;
    liveness->runs_on = vigil->status == OCS_RUNNING;
    liveness->first_pc = level->ran ? level->first_pc : pc;
    liveness->last_pc = level->ran ? level->last_pc : pc;
    symbols_follow(symbols, machine);
    liveness->where = symbols_describe(symbols, liveness->first_pc);
    liveness->what = describe_polled(machine, symbols, level->reads[0].address);
}

Liveness liveness_probe(Emulation *emulation, Symbols *symbols, int64_t drift,
                        const Liveness *other)
{
    Vigil vigil = {.emulation = emulation};
    Liveness liveness = {0};
    int64_t start = emulation->frame;
    if (drift)
        watch_signs(&vigil, drift, &liveness);
    else
        run_frame(&vigil, true, false);
    note_loop(&vigil, symbols, &liveness);
    if (!other || !liveness_compare(&liveness, other))
        liveness.hang = wait_for_progress(&vigil, start);
    liveness.runs_on = vigil.status == OCS_RUNNING;
    return liveness;
}

HangKind liveness_compare(const Liveness *liveness, const Liveness *other)
{
    if (liveness->hang || other->hang || !liveness->runs_on || !other->runs_on)
        return liveness->hang;
    bool rests = liveness->works == SIGN_ABSENT;
    if (liveness->moves == SIGN_ABSENT && other->moves == SIGN_PRESENT)
        return HANG_STILL;
    if (rests && other->works == SIGN_PRESENT)
        return HANG_IDLE;
    bool apart = liveness->first_pc > other->last_pc || liveness->last_pc < other->first_pc;
    return rests && other->works == SIGN_ABSENT && apart ? HANG_ELSEWHERE : HANG_NONE;
}

void liveness_describe(const Liveness *liveness, HangKind hang, const char *other, Error *line)
{
    static const char *const texts[] = {
        [HANG_STOPPED] = "the CPU is stopped, with no interrupt to wake it,",
        [HANG_STALLED] = "the CPU never gets the bus",
        [HANG_IDLE] = "the main program does nothing more",
        [HANG_STILL] = "the picture stands still with the CPU",
        [HANG_ELSEWHERE] = "the main program comes to rest",
    };
    if (hang == HANG_WAITING)
        error_set(line, "the main program waits in vain for %s at %s", liveness->what.text,
                  liveness->where.text);
    else
        error_set(line, "%s at %s", texts[hang], liveness->where.text);
    if (hang > HANG_WAITING)
        error_set(line, "%s, unlike on %s", line->text, other);
}

// ---- A program that gives up

// Many programs leave D0 as it happens to be, so only the codes that are used on purpose count.
// Many others return 0 whatever they were refused.
bool program_has_failed(const ocs_machine *machine)
{
    enum { RETURN_ERROR = 10, AT_ONCE = 10 }; // the second in frames
    const HostPort *port = &machine->host_port;
    int32_t code = port->return_code;
    // A look for the AGA chips is noted only at the end, however long ago it was.
    int64_t refused_at = machine->agnus.aga.sought ? 0 : port->refusal_frame;
    return code == -1 || (code >= RETURN_ERROR && code <= UINT8_MAX) ||
           (port->refusal[0] && machine->frame - refused_at <= AT_ONCE);
}
