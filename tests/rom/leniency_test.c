// What the ROM tells an observer: calls that Kickstart 1.3 would punish or lacks, and allocations.
#include "support/guest.h"

#include <stdio.h>

enum { ALLOC_MEM = -198, FREE_MEM = -210, DO_IO = -456, MEMF_CHIP = 2, MEMF_FAST = 4 };

static struct {
    int count;
    SystemFault kind;
    uint32_t caller;
    char what[256];
    Allocation allocation;
} heard;

static void hear_fault(void *context, SystemFault kind, uint32_t caller, const char *what)
{
    (void)context;
    heard.count++;
    heard.kind = kind;
    heard.caller = caller;
    (void)snprintf(heard.what, sizeof heard.what, "%s", what);
}

static void hear_allocation(void *context, Allocation allocation)
{
    (void)context;
    heard.allocation = allocation;
}

static void listen(void)
{
    heard.count = 0;
    machine_observe(guest.machine,
                    (Observer){.system_fault = hear_fault, .allocation = hear_allocation});
}

static void assert_heard(SystemFault kind, const char *what)
{
    assert_int_equal(heard.count, 1);
    assert_int_equal(heard.kind, kind);
    assert_contains(heard.what, what);
    heard.count = 0;
}

// Gives the place of `jsr offset(a6); rts`.
static uint32_t put_call(int offset)
{
    return guest_put(WORDS(0x2C78, 4, 0x4EAE, (uint16_t)offset, 0x4E75)) + 4;
}

static void freeing_twice_is_told_with_its_caller(void **state)
{
    (void)state;
    guest_start();
    uint32_t site = put_call(FREE_MEM);
    listen();
    uint32_t block = EXEC(ALLOC_MEM, .d0 = 100, .d1 = MEMF_CHIP);
    assert_true(heard.allocation.taken && heard.allocation.address == block);
    assert_int_equal(heard.allocation.size, 100);
    CALL(site - 4, 0, .a1 = block, .d0 = 100);
    assert_true(!heard.allocation.taken && heard.allocation.caller == site + 4 && !heard.count);
    CALL(site - 4, 0, .a1 = block, .d0 = 100);
    assert_heard(FAULT_MISUSE, "freed twice");
    assert_int_equal(heard.caller, site + 4);
    EXEC(FREE_MEM, .a1 = 0, .d0 = 100);
    assert_heard(FAULT_MISUSE, "$000000 (100 bytes)");
}

static void the_blitter_is_owned_once(void **state)
{
    (void)state;
    guest_start();
    uint32_t graphics = guest_library("graphics.library");
    listen();
    CALL(graphics, -456, 0);
    CALL(graphics, -462, 0);
    CALL(graphics, -456, 0);
    assert_int_equal(heard.count, 0);
    CALL(graphics, -456, 0);
    assert_heard(FAULT_MISUSE, "OwnBlitter");
}

static void read_disk(uint32_t request, uint32_t buffer, uint32_t offset, uint32_t length)
{
    poke(request + 28, 2, 2);
    poke(request + 36, 4, length);
    poke(request + 40, 4, buffer);
    poke(request + 44, 4, offset);
    assert_int_equal(EXEC(DO_IO, .a1 = request), 0);
}

static void trackdisk_wants_whole_sectors_in_chip_ram(void **state)
{
    (void)state;
    guest_insert(pack_disk(guest_puppet(), PACK_ADF_SIZE));
    guest_await_puppet();
    uint32_t request = guest.registers.a1, chip = guest_allocate(1024);
    listen();
    read_disk(request, chip, 512, 1024);
    assert_int_equal(heard.count, 0);
    read_disk(request, EXEC(ALLOC_MEM, .d0 = 512, .d1 = MEMF_FAST), 0, 512);
    assert_heard(FAULT_MISUSE, "chip RAM");
    assert_int_not_equal(heard.caller, 0);
    read_disk(request, chip, 0, 100);
    assert_heard(FAULT_MISUSE, "whole sectors");
    read_disk(request, chip, 100, 512);
    assert_heard(FAULT_MISUSE, "offset 100");
}

static void a_later_call_works_and_is_told(void **state)
{
    (void)state;
    guest_start();
    uint32_t site = put_call(-684);
    listen();
    uint32_t block = CALL(site - 4, 0, .d0 = 12, .d1 = MEMF_CHIP);
    assert_int_equal(peek(block - 4, 4), 16);
    assert_heard(FAULT_NEEDS_KICKSTART_2, "exec.library's AllocVec");
    assert_int_equal(heard.caller, site + 4);
    assert_int_equal(EXEC(-636, .d0 = 7), 7);
    assert_heard(FAULT_NEEDS_KICKSTART_2, "CacheClearU");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        GUEST_TEST(freeing_twice_is_told_with_its_caller),
        GUEST_TEST(the_blitter_is_owned_once),
        GUEST_TEST(trackdisk_wants_whole_sectors_in_chip_ram),
        GUEST_TEST(a_later_call_works_and_is_told),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
