// Targets that run a machine. Random bytes would never get past a checksum, so two of them take
// their input as patches to something sound.
#include "core/base/file_system.h"
#include "core/machine/host_chunk.h"
#include "core/machine/state.h"
#include "core/machine/state/stream.h"
#include "core/media/boot_disk.h"
#include "debug/hazards/findings.h"
#include "fuzz/targets.h"
#include "session/state.h"
#include "support/chaos.h"

#include <stdlib.h>
#include <string.h>

// Each three bytes are an offset and a value.
static void patch(uint8_t *area, size_t area_size, const uint8_t *data, size_t size)
{
    for (; size >= 3; size -= 3, data += 3)
        area[load_be16(data) % area_size] = data[2];
}

static void seal_block(uint8_t *block)
{
    enum { CHECKSUM = 20 };
    uint32_t sum = 0;
    for (int at = 0; at < FS_BLOCK_BYTES; at += 4)
        sum += at == CHECKSUM ? 0 : load_be32(block + at);
    store_be32(block + CHECKSUM, -sum);
}

// The built-in ROM reads the file system, so this is about the host surviving whatever it does.
void fuzz_file_system(const uint8_t *data, size_t size)
{
    // One code hunk: moveq #0,d0; rts
    static const uint32_t hunks[] = {0x3F3, 0, 1, 0, 0, 1, 0x3E9, 1, 0x70004E75, 0x3F2};
    static uint8_t adf[BOOT_DISK_BYTES];
    uint8_t executable[sizeof hunks], *used[16];
    size_t used_count = 0;
    for (size_t i = 0; i < COUNT_OF(hunks); i++)
        store_be32(executable + 4 * i, hunks[i]);
    boot_disk_make(adf, executable, sizeof executable);
    for (size_t block = 2; block < FS_BLOCKS && used_count < COUNT_OF(used); block++)
        if (load_be32(adf + block * FS_BLOCK_BYTES))
            used[used_count++] = adf + block * FS_BLOCK_BYTES;
    for (; size >= 3 && used_count; size -= 3, data += 3) {
        uint8_t *block = used[data[0] / 2 % used_count];
        patch(block, FS_BLOCK_BYTES, data, 3);
        seal_block(block);
    }

    ocs_config config = ocs_default_config();
    ocs_machine *machine;
    assert_int_equal(ocs_create(&config, &machine), OCS_OK);
    ocs_set_drawing(machine, false);
    ocs_insert_disk(machine, 0, adf, sizeof adf);
    for (int frame = 0; frame < 100 && ocs_run_frame(machine) == OCS_RUNNING; frame++)
        continue;
    ocs_destroy(machine);
}

static uint8_t *find_chunk(uint8_t *state, const char *tag)
{
    uint8_t *chunk = state + 12;
    while (memcmp(chunk, tag, 4) != 0)
        chunk += 8 + load_be32(chunk + 4);
    return chunk;
}

// Each four bytes are a chunk, then a patch.
void fuzz_state(const uint8_t *data, size_t size)
{
    static const char *const tags[] = {"TIME", "MIXR", "HOST", "PAUL",
                                       "PERI", "AGNS", "DENI", "M68K"};
    static uint8_t sound[4 << 20], forged[sizeof sound];
    static size_t state_size;
    static ocs_machine *machine;
    if (!machine) {
        machine = chaos_create(1);
        rig_run_to(machine, 100, 100);
        state_size = ocs_save_state(machine, sound, sizeof sound);
    }
    memcpy(forged, sound, state_size);
    for (; size >= 4; size -= 4, data += 4) {
        uint8_t *chunk = find_chunk(forged, tags[data[0] % COUNT_OF(tags)]);
        patch(chunk + 8, load_be32(chunk + 4), data + 1, 3);
    }
    uint64_t checksum = hash_bytes(0, forged, state_size - 8);
    store_be32(forged + state_size - 8, (uint32_t)(checksum >> 32));
    store_be32(forged + state_size - 4, (uint32_t)checksum);
    if (ocs_load_state(machine, forged, state_size) != OCS_OK)
        return;
    ocs_run_frame(machine);
    rig_run_clocks(machine, 2000);
}

// The input is the session's chunk of a sound state.
void fuzz_session_state(const uint8_t *data, size_t size)
{
    MachineOptions options = machine_options_default();
    Emulation *emulation = emulation_create(&(Program){0}, &options, &(Error){0});
    size_t room = ocs_state_size(emulation->machine) + HOST_CHUNK_HEADER_BYTES + size;
    Bytes state = {memory_allocate(room), 0}, chunk = {(uint8_t *)data, size};
    state.size = ocs_save_state(emulation->machine, state.data, room);
    if (size > 0)
        state.size = host_chunk_add(state.data, state.size, chunk.data, chunk.size);
    if (emulation_take_state(emulation, state) == OCS_OK) {
        for (int32_t disk = 0; disk < 3; disk++)
            emulation_input(emulation, (InputEvent){0, INPUT_DISK, disk});
        bytes_free(&state);
        state = emulation_make_state(emulation);
    }
    bytes_free(&state);
    emulation_close(emulation);
}

// The first byte picks the machine and the second counts register writes, of four bytes each: a
// delay, a register and a value. The rest is code, and also a copper list. Every exception skips a
// word, and the address registers point at the hardware and the host port.
void fuzz_guest(const uint8_t *data, size_t size)
{
    enum { SKIPPER = 0x400, CODE = 0x1000 };
    static const uint32_t addresses[] = {0xDFF000, 0xBFD000, 0xBFE001, 0xF00000,
                                         0xF0FF60, 0xBFFF00, CODE};
    if (size < 2)
        return;
    ocs_config config = ocs_default_config();
    config.ntsc = data[0] & 1;
    config.chip_size <<= data[0] >> 1 & 1;
    config.fast_size = data[0] & 4 ? PAGE_BYTES : 0;
    config.seed = data[0] >> 3;
    ocs_machine *machine = rig_create_with(config);
    ocs_insert_disk(machine, 0, data, size);

    size_t writes = MIN(data[1], (size - 2) / 4);
    const uint8_t *code = data + 2 + 4 * writes;
    ocs_write_memory(machine, CODE, code, (size_t)(data + size - code));
    for (uint32_t vector = 2; vector < 64; vector++)
        RIG_STORE(machine, 4 * vector, 0, SKIPPER);
    RIG_STORE(machine, SKIPPER, 0x54AF, 0x0002, 0x4E73); // addq.l #2,2(sp); rte
    memcpy(&machine->cpu.r[8], addresses, sizeof addresses);
    rig_poke_long(machine, COP1LCH, CODE);
    rig_jump(machine, CODE);
    Symbols symbols = {0};
    Findings findings = {&(Suppressions){0}, .symbols = &symbols};
    Checker *checker =
        checker_create(&(Emulation){.machine = machine}, &symbols, findings_add, &findings);
    if (size % 2)
        machine_observe(machine, checker_observer(checker));
    for (const uint8_t *write = data + 2; write < code; write += 4) {
        rig_run_clocks(machine, write[0] * write[0] / 8);
        rig_poke(machine, 2 * write[1], load_be16(write + 2));
    }
    ocs_run_frame(machine);
    ocs_run_frame(machine);
    findings_free(&findings);
    checker_free(checker);
    ocs_destroy(machine);
}
