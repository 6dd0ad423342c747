// Shows that a state goes on the same way on every host: each build must print the same line.
//
//     exchange PROGRAM STATE    saves STATE inside both a blit and an instruction, and goes on
//     exchange STATE            loads it, and goes on
#include "core/machine/state/stream.h"
#include "files.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>

enum { FRAMES_BEFORE = 300, FRAMES_AFTER = 200, MOST_WAITED_FRAMES = 2000 };

static bool is_in_the_thick_of_it(const ocs_machine *machine)
{
    return machine->agnus.blitter.busy && machine->agnus.blitter.row && machine->journal.count;
}

static void save(ocs_machine *machine, const char *path)
{
    while (ocs_frame_count(machine) < FRAMES_BEFORE)
        ocs_run_frame(machine);
    while (!is_in_the_thick_of_it(machine)) {
        require(ocs_frame_count(machine) < FRAMES_BEFORE + MOST_WAITED_FRAMES, path,
                "the program does not blit");
        ocs_run_clocks(machine, 37);
    }
    size_t size = ocs_state_size(machine);
    uint8_t *bytes = malloc(size);
    FILE *file = fopen(path, "wb");
    require(bytes && file && fwrite(bytes, 1, ocs_save_state(machine, bytes, size), file) == size &&
                fclose(file) == 0,
            path, "cannot be written");
    free(bytes);
}

int main(int count, char **words)
{
    require(count == 2 || count == 3, "usage", "exchange [PROGRAM] STATE");
    ocs_machine *machine = machine_from_file(words[1]);
    if (count == 3)
        save(machine, words[2]);
    uint64_t pixels = 0, samples = 0;
    for (int frame = 0; frame < FRAMES_AFTER; frame++) {
        ocs_run_frame(machine);
        pixels = hash_bytes(pixels, ocs_last_field(machine).rgb, FIELD_BYTES);
        ocs_sound sound = ocs_last_sound(machine);
        for (size_t i = 0; i < 2 * sound.count; i++)
            samples = samples * 1000003 + (uint16_t)sound.samples[i];
    }
    require(samples != 0, words[1], "the program is silent");
    printf("clock %" PRId64 ", pixels %016" PRIx64 ", samples %016" PRIx64 "\n", ocs_clock(machine),
           pixels, samples);
    ocs_destroy(machine);
    return 0;
}
