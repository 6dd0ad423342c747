#include "harness/guests.h"

#include "core/base/base.h"

#include <stdlib.h>

#define ADD(code, ...) add(code, WORDS(__VA_ARGS__))

#define STORE_D0(high, low) 0x33C0, high, low
#define WAIT_FRAMES(count)  0x323C, count, 0x6012, WAIT_FOR_FRAME, 0x51C9, 0xFFEC // dbra d1
#define PAUSE               0x7240, 0x51C9, 0xFFFE

static void add(Bytes *code, Bytes words)
{
    bytes_append(code, words.data, words.size);
}

// One bitplane at $40000 in the usual window, and a sprite without DMA.
static void add_set_up(Bytes *code, uint16_t period)
{
    ADD(code, SET_CUSTOM(0x08E, 0x2C81), SET_CUSTOM(0x090, 0x2CC1), SET_CUSTOM(0x092, 0x38),
        SET_CUSTOM(0x094, 0xD0), SET_CUSTOM(0x100, 0x1200), SET_CUSTOM(0x104, 0x24),
        SET_BACKGROUND(0), SET_CUSTOM(0x182, 0xFFF), SET_CUSTOM(0x1A2, 0xF00),
        SET_CUSTOM(0x144, 0xFFFF), SET_CUSTOM(0x096, 0x8300));
    if (period)
        ADD(code, 0x33FC, 0x7F80, 5, 0, SET_CUSTOM(0x0A0, 5), SET_CUSTOM(0x0A2, 0),
            SET_CUSTOM(0x0A4, 1), SET_CUSTOM(0x0A6, period), SET_CUSTOM(0x0A8, 64),
            SET_CUSTOM(0x096, 0x8001));
}

static void add_loop(Bytes *code, Counter counter)
{
    size_t start = code->size;
    ADD(code, 0x5240); // addq.w #1,d0
    for (int i = 0; i <= MAX(counter.pace, 1); i++) {
        if (i == 0)
            ADD(code, 0x0C40, counter.late_count, 0x6622); // cmp.w; bne over the wait
        ADD(code, WAIT_FOR_FRAME, SET_CUSTOM(0x0E0, 4), SET_CUSTOM(0x0E2, 0));
    }
    if (counter.in_colour)
        ADD(code, STORE_D0(0x00DF, 0xF180));
    if (counter.in_bitplane)
        ADD(code, STORE_D0(4, 0));
    if (counter.in_sprite)
        ADD(code, 0x3400, 0x0642, 0x50, 0x33C2, 0x00DF, 0xF140); // SPR0POS = d0 + $50
    ADD(code, SEND_SERIAL('\f'), 0x6000);
    ADD(code, (uint16_t)(start - code->size));
}

void save_counter(Counter counter)
{
    Bytes code = {0};
    ADD(&code, TAKE_OVER, SET_CUSTOM(0x09C, 0x7FFF), WAIT_FRAMES(counter.precalc));
    uint16_t go = (uint16_t)code.size;
    ADD(&code, SEND_SERIAL('g'), PAUSE, SEND_SERIAL('o'), 0x7000);
    add_set_up(&code, counter.period);
    if (counter.interlaced)
        ADD(&code, SET_CUSTOM(0x100, 0x1204));
    add_loop(&code, counter);

    Bytes executable = pack_executable(scratch_keep(code));
    Bytes with_symbol = bytes_copy(executable.data, executable.size - 4);
    ADD(&with_symbol, 0, 0x3F0, 0, 1, 'g' << 8 | 'o', 0, 0, go, 0, 0, 0, 0x3F2);
    pack_save("a.exe", scratch_keep(with_symbol));
}

void save_test(const char *text)
{
    char *whole = string_format("program = a.exe\n%s", text);
    scratch_write_text("a.test", whole);
    free(whole);
}

const char *run_harness(const char *arguments, int status)
{
    return expect_status(status, shell("ocsemu test %s 2>&1", arguments));
}
