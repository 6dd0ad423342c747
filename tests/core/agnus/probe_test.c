// The events that an observer gets for marked words: each of them once, and no others.
#include "support/rig_io.h"

enum { OTHER_LIST = 0x1000 };

typedef struct {
    unsigned wanted, count;
} Events;

static void count_event(void *context, unsigned raised)
{
    Events *events = context;
    events->count += (raised & events->wanted) != 0;
}

static void listen(ocs_machine *machine, Events *events, unsigned mark, uint32_t address)
{
    machine_mark(machine, mark, address, 2);
    machine_observe(machine, (Observer){.chip_event = count_event, .context = events});
}

static void a_move_that_halts_the_copper_has_not_moved(void **state)
{
    Events events = {CHIP_COPPER_MOVED, 0};
    listen(*state, &events, MARK_WRITE, CUSTOM_REGISTERS + BLTADAT);
    RIG_COPPER(*state, WAIT(50, 0), BLTADAT, 1);
    ocs_run_frame(*state);
    assert_int_equal(events.count, 0);
    rig_poke(*state, COPCON, COPCON_CDANG);
    ocs_run_frame(*state);
    assert_int_equal(events.count, 1);
}

static void the_copper_arrives_whenever_its_dma_comes_on(void **state)
{
    Events events = {CHIP_COPPER_READY, 0};
    RIG_STORE(*state, OTHER_LIST, 0xFFFF, 0xFFFE);
    rig_poke_long(*state, COP1LCH, OTHER_LIST);
    listen(*state, &events, MARK_COPPER, OTHER_LIST);
    for (int hpos = 0x40; hpos < 0x44; hpos++) {
        events.count = 0;
        rig_run_to(*state, 50, hpos);
        rig_poke(*state, DMACON, SET | DMACON_DMAEN | DMACON_COPEN);
        rig_run_to(*state, 60, 0);
        assert_int_equal(events.count, 1);
        rig_poke(*state, DMACON, DMACON_COPEN);
        ocs_run_frame(*state);
    }
}

static void the_copper_arrives_whenever_the_cpu_makes_it_jump(void **state)
{
    Events events = {CHIP_COPPER_READY, 0};
    RIG_STORE(*state, OTHER_LIST, 0xFFFF, 0xFFFE);
    RIG_COPPER(*state, MOVE_LONG(COP2LCH, OTHER_LIST), WAIT(50, 0x40), NO_OP, 0, NO_OP, 0);
    listen(*state, &events, MARK_COPPER, OTHER_LIST);
    for (int hpos = 0x34; hpos < 0x48; hpos++) {
        events.count = 0;
        rig_run_to(*state, 50, hpos);
        RIG_RUN_CODE(*state, 0x33C0, 0x00DF, 0xF000 + COPJMP2, 0x4E72, 0x2700); // move.w d0,; stop
        ocs_run_frame(*state);
        assert_int_equal(events.count, 1);
    }
}

// It may be told of every word of the line, but of no other slot.
static void a_marked_plane_is_told_only_in_the_slots_of_planes(void **state)
{
    Events events = {CHIP_TRANSFERRED, 0};
    RIG_COPPER(*state, RIG_SCREEN(0x1200), DIWSTOP, 0x81C1, DIWSTRT, 0x8081);
    listen(*state, &events, MARK_READ, RIG_PLANE(0) + 10);
    ocs_run_frame(*state);
    assert_in_range(events.count, 1, 20);
}

static void an_event_that_is_not_yet_told_outlasts_a_change_of_observer(void **state)
{
    ocs_machine *machine = *state;
    Events before = {CHIP_BLIT_STARTED, 0}, after = before;
    listen(machine, &before, MARK_WRITE, OTHER_LIST);
    probe_raise(&machine->agnus, CHIP_BLIT_STARTED);
    listen(machine, &after, MARK_WRITE, OTHER_LIST);
    ocs_run_frame(machine);
    assert_int_equal(before.count, 0);
    assert_int_equal(after.count, 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_move_that_halts_the_copper_has_not_moved),
        RIG_TEST(the_copper_arrives_whenever_its_dma_comes_on),
        RIG_TEST(the_copper_arrives_whenever_the_cpu_makes_it_jump),
        RIG_TEST(a_marked_plane_is_told_only_in_the_slots_of_planes),
        RIG_TEST(an_event_that_is_not_yet_told_outlasts_a_change_of_observer),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
