// The single-instruction vectors of SingleStepTests/m68000, gzipped: the state before and after an
// instruction, and every bus cycle between. They are not part of the repository. $OCSEMU_VECTORS
// names their folder if it is not the default.
#include "core/m68k/m68k.h"
#include "test_bus.h"

#include <dirent.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include <cmocka.h>

#define DEFAULT_VECTORS OCS_SOURCE_DIR "/../shared/m68000-vectors"

enum { CASE_COUNT = 317500, FILE_MAGIC = 0x1A3F5D71, MAX_WORDS = 128, REPORTS_PER_FILE = 3 };

// In the order of the files. PC is the next address to fetch.
enum { USP = 15, SSP, SR, PC, IR, IRC, VALUE_COUNT };
enum { KIND_IDLE, KIND_WRITE, KIND_READ, KIND_TAS, KIND_READ_FAULT, KIND_WRITE_FAULT };
enum { FC_PROGRAM = 2, FC_SUPERVISOR = 4 };

typedef struct {
    uint32_t values[VALUE_COUNT];
    unsigned word_count;
    struct {
        uint32_t address;
        uint16_t value;
    } words[MAX_WORDS];
} Snapshot;

typedef struct {
    char name[96];
    Snapshot before, after;
    Cycle cycles[MAX_CYCLES];
    unsigned cycle_count;
    int64_t clocks;
} Case;

// ---- Reading

static uint32_t read_number(gzFile file, unsigned bytes)
{
    uint32_t value = 0;
    for (unsigned i = 0; i < bytes; i++) {
        int byte = gzgetc(file);
        if (byte < 0)
            fail_msg("a vector file is cut short");
        value |= (uint32_t)byte << 8 * i;
    }
    return value;
}

static uint32_t read_count(gzFile file, uint32_t limit)
{
    uint32_t count = read_number(file, 4);
    assert_in_range(count, 0, limit);
    return count;
}

static void skip_record_header(gzFile file)
{
    read_number(file, 4);
    read_number(file, 4);
}

static void read_snapshot(gzFile file, Snapshot *snapshot)
{
    skip_record_header(file);
    for (unsigned i = 0; i < VALUE_COUNT; i++)
        snapshot->values[i] = read_number(file, 4);
    snapshot->word_count = read_count(file, MAX_WORDS);
    for (unsigned i = 0; i < snapshot->word_count; i++) {
        snapshot->words[i].address = read_number(file, 4);
        snapshot->words[i].value = read_number(file, 2);
    }
}

static Cycle read_cycle(gzFile file, unsigned kind, int64_t start)
{
    uint32_t function_code = read_number(file, 4);
    uint32_t address = read_number(file, 4);
    uint32_t data = read_number(file, 4);
    bool upper = read_number(file, 4);
    bool lower = read_number(file, 4);
    bool supervisor = function_code & FC_SUPERVISOR;
    // The address and direction of a failed cycle are checked where they show: in the stack frame.
    if (kind == KIND_READ_FAULT || kind == KIND_WRITE_FAULT)
        return (Cycle){.kind = CYCLE_ADDRESS_ERROR, .start = start, .supervisor = supervisor};
    CycleKind read = function_code & FC_PROGRAM ? CYCLE_FETCH : CYCLE_READ;
    if (upper != lower)
        data = upper ? data >> 8 : data & 0xFF;
    return (Cycle){kind == KIND_WRITE ? CYCLE_WRITE : read,
                   start,
                   address | !upper,
                   data,
                   upper != lower,
                   supervisor};
}

static void read_cycles(gzFile file, Case *vector)
{
    skip_record_header(file);
    vector->clocks = read_number(file, 4);
    vector->cycle_count = 0;
    int64_t clock = 0;
    for (unsigned left = read_count(file, MAX_CYCLES); left > 0; left--) {
        unsigned kind = read_number(file, 1);
        uint32_t length = read_number(file, 4);
        if (kind != KIND_IDLE)
            vector->cycles[vector->cycle_count++] = read_cycle(file, kind, clock);
        clock += length;
    }
}

static void read_case(gzFile file, Case *vector)
{
    skip_record_header(file);
    skip_record_header(file);
    uint32_t length = read_count(file, sizeof vector->name - 1);
    assert_int_equal(gzread(file, vector->name, length), length);
    vector->name[length] = '\0';
    read_snapshot(file, &vector->before);
    read_snapshot(file, &vector->after);
    read_cycles(file, vector);
}

// ---- Running and comparing

static void load_snapshot(TestBus *bus, const Snapshot *snapshot)
{
    const uint32_t *values = snapshot->values;
    M68k *cpu = &bus->cpu;
    bus_clear(bus);
    memcpy(cpu->r, values, sizeof cpu->r);
    cpu->other_sp = values[SSP];
    m68k_set_sr(cpu, values[SR]);
    cpu->pc = values[PC] - 2;
    cpu->ir = values[IR];
    cpu->irc = values[IRC];
    for (unsigned i = 0; i < snapshot->word_count; i++)
        bus_poke(bus, snapshot->words[i].address, snapshot->words[i].value);
}

static void store_values(const M68k *cpu, uint32_t *values)
{
    memcpy(values, cpu->r, sizeof cpu->r);
    values[cpu->supervisor ? SSP : USP] = cpu->r[15];
    values[cpu->supervisor ? USP : SSP] = cpu->other_sp;
    values[SR] = m68k_sr(cpu);
    // A stopped CPU has not fetched past the STOP, and the vectors count only fetches.
    values[PC] = m68k_next_pc(cpu) + (cpu->state == M68K_STOPPED ? 0 : 4);
    values[IR] = cpu->ir;
    values[IRC] = cpu->irc;
}

typedef struct {
    const char *what; // NULL if all is well
    unsigned index;
    int64_t actual, expected;
} Difference;

static void compare(Difference *first, const char *what, unsigned index, int64_t actual,
                    int64_t expected)
{
    if (!first->what && actual != expected)
        *first = (Difference){what, index, actual, expected};
}

// An operand relative to the PC is in program space, but reaches the bus as a read.
static bool has_pc_relative_operand(const Case *vector)
{
    return (vector->before.values[IR] & 0x3E) == 0x3A;
}

static void compare_cycles(Difference *first, const TestBus *bus, const Case *vector)
{
    for (unsigned i = 0; i < bus->cycle_count && i < vector->cycle_count; i++) {
        const Cycle *actual = &bus->cycles[i];
        const Cycle *expected = &vector->cycles[i];
        bool program_operand = has_pc_relative_operand(vector) && actual->kind == CYCLE_READ &&
                               expected->kind == CYCLE_FETCH;
        if (!program_operand)
            compare(first, "kind of cycle", i, actual->kind, expected->kind);
        compare(first, "start of cycle", i, actual->start, expected->start);
        compare(first, "address of cycle", i, actual->address, expected->address);
        compare(first, "width of cycle", i, actual->is_byte, expected->is_byte);
        compare(first, "data of cycle", i, actual->data, expected->data);
        compare(first, "privilege of cycle", i, actual->supervisor, expected->supervisor);
    }
    compare(first, "number of cycles", 0, bus->cycle_count, vector->cycle_count);
    compare(first, "clocks", 0, bus->cpu.clock, vector->clocks);
}

static void compare_snapshot(Difference *first, const TestBus *bus, const Snapshot *expected)
{
    uint32_t values[VALUE_COUNT];
    store_values(&bus->cpu, values);
    for (unsigned i = 0; i < VALUE_COUNT; i++)
        compare(first, "register", i, values[i], expected->values[i]);
    for (unsigned i = 0; i < expected->word_count; i++)
        compare(first, "memory word", i, bus_peek(bus, expected->words[i].address),
                expected->words[i].value);
}

// Memory that a vector does not list is zero.
static void erase_memory(TestBus *bus, const Snapshot *snapshot)
{
    for (unsigned i = 0; i < snapshot->word_count; i++)
        bus_poke(bus, snapshot->words[i].address, 0);
}

static Difference run_case(TestBus *bus, const Case *vector)
{
    load_snapshot(bus, &vector->before);
    bus->cpu.attention = true;
    m68k_run(&bus->cpu);
    Difference first = {0};
    compare_cycles(&first, bus, vector);
    compare_snapshot(&first, bus, &vector->after);
    erase_memory(bus, &vector->before);
    erase_memory(bus, &vector->after);
    return first;
}

// Returns how many cases pass.
static unsigned run_file(TestBus *bus, const char *path)
{
    gzFile file = gzopen(path, "rb");
    assert_non_null(file);
    assert_int_equal(read_number(file, 4), FILE_MAGIC);
    unsigned count = read_number(file, 4);
    unsigned failures = 0;
    for (unsigned i = 0; i < count; i++) {
        Case vector;
        read_case(file, &vector);
        Difference first = run_case(bus, &vector);
        if (first.what && failures++ < REPORTS_PER_FILE)
            print_error("%s (%s): %s %u is $%llX, not $%llX\n", vector.name, bus_describe(bus),
                        first.what, first.index, (long long)first.actual,
                        (long long)first.expected);
    }
    gzclose(file);
    if (failures > 0)
        print_error("%s: %u of %u fail\n", path, failures, count);
    return count - failures;
}

static void every_vector_passes(void **state)
{
    const char *folder = getenv("OCSEMU_VECTORS");
    const char *name = folder ? folder : DEFAULT_VECTORS;
    DIR *files = opendir(name);
    if (!files) {
        if (folder)
            fail_msg("OCSEMU_VECTORS is set, but there is no folder %s", name);
        print_message("Skipped the 68000 vectors: there is no folder %s\n", name);
        skip();
        return;
    }
    unsigned passes = 0;
    for (const struct dirent *file; (file = readdir(files));) {
        char path[4096];
        snprintf(path, sizeof path, "%s/%s", name, file->d_name);
        passes += strstr(file->d_name, ".json.bin.gz") ? run_file(*state, path) : 0;
    }
    closedir(files);
    print_message("%u of %d vectors pass\n", passes, CASE_COUNT);
    assert_int_equal(passes, CASE_COUNT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(every_vector_passes)};
    return cmocka_run_group_tests(tests, bus_setup, bus_teardown);
}
