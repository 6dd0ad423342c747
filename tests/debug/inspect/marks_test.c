// The hooks that come only where they bite tell just what those that see everything do.
#include "core/machine/state/stream.h"
#include "debug/inspect/slot.h"
#include "support/chaos.h"

enum { SEEDS = 8, FRAMES = 4, MARKS = 60, MARKED_BYTES = 6 };

typedef struct {
    uint64_t hash;
    unsigned count;
} Tally;

typedef struct {
    ocs_machine *machine;
    SlotTracker tracker;
    Tally instructions, accesses, slots;
    uint32_t marks[MARKS];
    Clock waited;
    unsigned calls;
} Seen;

static void tally(Tally *tally, const Seen *seen, uint32_t what)
{
    int64_t fact[] = {ocs_clock(seen->machine), what};
    tally->hash = hash_bytes(tally->hash, (const uint8_t *)fact, sizeof fact);
    tally->count++;
}

static bool is_marked(const Seen *seen, uint32_t address)
{
    for (unsigned i = 0; i < MARKS; i++)
        if (address - seen->marks[i] < MARKED_BYTES)
            return true;
    return false;
}

static void on_instruction(void *context)
{
    Seen *seen = context;
    if (is_marked(seen, peek_pc(seen->machine)))
        tally(&seen->instructions, seen, peek_pc(seen->machine));
}

static void on_access(void *context, CpuAccess access)
{
    Seen *seen = context;
    if (access.kind != ACCESS_FETCH && is_marked(seen, access.address))
        tally(&seen->accesses, seen, access.address ^ access.value);
}

static void note_slot(Seen *seen, Slot slot)
{
    unsigned events = SLOT_BLIT_STARTED | SLOT_BLIT_ENDED;
    events |= is_marked(seen, slot.address) ? SLOT_READ | SLOT_WROTE : 0;
    events |= is_marked(seen, peek_copper_pc(seen->machine)) ? SLOT_COPPER_READY : 0;
    events |= is_marked(seen, CUSTOM_REGISTERS + slot.reg) ? SLOT_COPPER_MOVED : 0;
    if (slot.events & events)
        tally(&seen->slots, seen, slot.events & events);
}

static void on_slot(void *context)
{
    Seen *seen = context;
    const ocs_machine *machine = seen->machine;
    if (machine->agnus.clock > machine->cpu.clock / 2) // a stall is inside an instruction
        assert_false(peek_is_before_instruction(machine));
    note_slot(seen, slot_tracker_next(&seen->tracker, seen->machine));
}

static void on_chip_event(void *context, unsigned events)
{
    Seen *seen = context;
    note_slot(seen, slot_of_event(seen->machine, events));
}

static Seen watch(uint64_t seed, Observer observer)
{
    static const uint32_t areas[][2] = {
        {RIG_CODE, 0x400}, {0x10000, 0x4000}, {0x40000, 0x1000}, {CUSTOM_REGISTERS, 0x200}};
    Seen seen = {.machine = chaos_create(seed)};
    for (unsigned i = 0; i < MARKS; i++) {
        const uint32_t *area = areas[i % COUNT_OF(areas)];
        seen.marks[i] = area[0] + 2 * rig_random(&seed, (area[1] - MARKED_BYTES) / 2);
        if (observer.chip_event)
            machine_mark(seen.machine, MARK_PC | MARK_READ | MARK_WRITE | MARK_COPPER,
                         seen.marks[i], MARKED_BYTES);
    }
    observer.context = &seen;
    slot_tracker_start(&seen.tracker, seen.machine);
    machine_observe(seen.machine, observer);
    while (ocs_frame_count(seen.machine) < FRAMES)
        ocs_run_frame(seen.machine);
    ocs_destroy(seen.machine);
    return seen;
}

static void assert_same(Tally marked, Tally all)
{
    assert_true(all.count > 0);
    assert_int_equal(marked.count, all.count);
    assert_int_equal(marked.hash, all.hash);
}

static void marks_miss_nothing(void **state)
{
    (void)state;
    for (uint64_t seed = 1; seed <= SEEDS; seed++) {
        Seen all = watch(
            seed,
            (Observer){.instruction = on_instruction, .cpu_access = on_access, .slot = on_slot});
        Seen marked = watch(seed, (Observer){.marked_instruction = on_instruction,
                                             .marked_access = on_access,
                                             .chip_event = on_chip_event});
        assert_same(marked.instructions, all.instructions);
        assert_same(marked.accesses, all.accesses);
        assert_same(watch(seed, (Observer){.data_access = on_access}).accesses, all.accesses);
        assert_same(marked.slots, all.slots);
    }
}

static void count_instruction(void *context)
{
    ((Seen *)context)->instructions.count++;
}

static void count_access(void *context, CpuAccess access)
{
    (void)access;
    ((Seen *)context)->accesses.count++;
}

static void count_wait(void *context, const uint8_t *owners, unsigned count)
{
    ((Seen *)context)->waited += count;
    for (unsigned i = 0; owners && i < count; i++)
        assert_true(owners[i] > OWNER_CPU);
}

// These instructions spend all their time on the bus.
static void bus_cycles_and_waits_add_up_to_the_cpus_time(void **state)
{
    (void)state;
    Seen seen = {.machine = chaos_create(3)};
    ocs_machine *machine = seen.machine;
    for (uint32_t at = 0x70000; at < 0x7F000; at += 8)
        RIG_STORE(machine, at, 0x4E71, 0x4A29, 0x0001, 0x3080); // nop; tst.b 1(a1); move.w d0,(a0)
    rig_jump(machine, 0x70000);
    Clock began = machine->cpu.clock / 2;
    machine_observe(
        machine, (Observer){.cpu_access = count_access, .cpu_wait = count_wait, .context = &seen});
    for (uint64_t random = 1; ocs_clock(machine) < began + 70000;)
        ocs_run_clocks(machine, 1 + rig_random(&random, 500));
    unsigned accesses = seen.accesses.count;
    while (seen.accesses.count == accesses)
        ocs_run_clocks(machine, 1);
    assert_true(seen.waited > 20000);
    assert_int_equal(2 * seen.accesses.count + seen.waited, machine->cpu.clock / 2 - began);
    ocs_destroy(machine);
}

static void waits_are_the_same_without_an_access_hook(void **state)
{
    (void)state;
    Clock with = watch(2, (Observer){.cpu_wait = count_wait, .cpu_access = count_access}).waited;
    assert_true(with > 0);
    assert_int_equal(watch(2, (Observer){.cpu_wait = count_wait}).waited, with);
}

static void note_flow(void *context, M68kFlow flow)
{
    Seen *seen = context;
    static const uint32_t expected[][2] = {{FLOW_CALL, 4},       {FLOW_CALL, 10},
                                           {FLOW_EXCEPTION, 14}, {FLOW_RETURN, 12},
                                           {FLOW_RETURN, 8},     {FLOW_RETURN, 2}};
    assert_in_range(seen->calls, 0, COUNT_OF(expected) - 1);
    assert_int_equal(flow, expected[seen->calls][0]);
    assert_int_equal(m68k_next_pc(&seen->machine->cpu), RIG_CODE + expected[seen->calls++][1]);
}

static void each_call_and_return_is_told_once(void **state)
{
    (void)state;
    Seen seen = {.machine = rig_create()};
    // bsr.s; bra.s *; jsr (pc); rts; trap #0; rts; rte
    RIG_STORE(seen.machine, RIG_CODE, 0x6102, 0x60FE, 0x4EBA, 4, 0x4E75, 0x4E40, 0x4E75, 0x4E73);
    RIG_STORE(seen.machine, 4 * M68K_VECTOR_TRAP_0, RIG_CODE >> 16, (RIG_CODE + 14) & 0xFFFF);
    rig_jump(seen.machine, RIG_CODE);
    machine_observe(
        seen.machine,
        (Observer){.flow = note_flow, .marked_instruction = count_instruction, .context = &seen});
    for (int i = 0; i < 100; i++)
        ocs_run_clocks(seen.machine, 3);
    assert_int_equal(seen.calls, 6);

    ocs_run_frame(seen.machine);
    seen.instructions.count = 0;
    machine_want_instruction(seen.machine);
    ocs_run_frame(seen.machine);
    assert_int_equal(seen.instructions.count, 1);
    ocs_destroy(seen.machine);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(marks_miss_nothing),
        cmocka_unit_test(bus_cycles_and_waits_add_up_to_the_cpus_time),
        cmocka_unit_test(waits_are_the_same_without_an_access_hook),
        cmocka_unit_test(each_call_and_return_is_told_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
