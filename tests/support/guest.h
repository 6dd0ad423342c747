// Tests of the built-in ROM, as a program sees it. A tiny program, the puppet, makes whatever call
// the test asks for. Offsets and structures are given by their documented numbers, so that nothing
// is taken on trust from the ROM's own headers. One machine lives at a time, in a scratch test.
#ifndef OCS_TESTS_SUPPORT_GUEST_H
#define OCS_TESTS_SUPPORT_GUEST_H

#include "core/machine/machine.h"
#include "support/packing.h"
#include "support/scratch.h"

typedef struct {
    uint32_t d0, d1, d2, d3, d4, d5, d6, d7, a0, a1, a2, a3, a4, a5, a6;
    uint16_t sr; // after the call
} GuestRegisters;

typedef struct {
    ocs_machine *machine;
    GuestRegisters registers; // as the last call left them, or as the puppet found them
    char log[4096];
} Guest;

extern Guest guest;

#define GUEST_TEST(test) cmocka_unit_test_setup_teardown(test, scratch_enter, guest_tear_down)
int guest_tear_down(void **state);

// The longs of a hunk file: LONGS(HUNK_HEADER, 0, ...).
#define LONGS(...)                                                                                 \
    guest_pack_longs((const uint32_t[]){__VA_ARGS__}, sizeof((uint32_t[]){__VA_ARGS__}) / 4)
Bytes guest_pack_longs(const uint32_t *longs, size_t count);
Bytes guest_join(Bytes first, Bytes second);
Bytes guest_puppet(void);

void guest_create(ocs_config config);
void guest_load(Bytes executable); // into the last machine, or else a default one
void guest_insert(Bytes disk);
void guest_await_puppet(void);
void guest_start(void); // the puppet, as an executable

// Runs until the machine stops, which it must with this status and text.
void guest_expect(ocs_status status, const char *text);
void guest_run_frames(int count);

// CALL(guest_exec(), -198, .d0 = 100) gives D0.
#define CALL(base, offset, ...) guest_call(base, offset, (GuestRegisters){__VA_ARGS__})
#define EXEC(offset, ...)       CALL(guest_exec(), offset, __VA_ARGS__)
uint32_t guest_call(uint32_t base, int offset, GuestRegisters registers);
void guest_begin_call(uint32_t base, int offset, GuestRegisters registers);
uint32_t guest_exec(void);
uint32_t guest_library(const char *name);
uint32_t guest_device(const char *name, uint32_t unit); // gives an open request, with its port

// These take cleared chip RAM from the guest.
uint32_t guest_allocate(uint32_t size);
uint32_t guest_put(Bytes bytes);
uint32_t guest_put_text(const char *text);

uint32_t peek(uint32_t address, unsigned size);
void poke(uint32_t address, unsigned size, uint32_t value);
const char *peek_text(uint32_t address); // holds until the next
void assert_guest_bytes(uint32_t address, const void *expected, size_t size);

// For code: an address as two words.
#define ADDRESS(value) (uint16_t)((value) >> 16), (uint16_t)(value)

#endif
