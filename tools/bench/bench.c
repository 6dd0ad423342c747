// Measures the emulator on the project's own programs, in CPU time.
//
//     build/bench [PROGRAM...]    hunk executables, ADFs or states, instead of the standard scenes
#include "files.h"

#include <stdio.h>
#include <time.h>

enum { WARM_UP_FRAMES = 400, TIMED_FRAMES = 1000, ROUNDS = 5 }; // the warm-up covers any precalc

typedef struct {
    const char *name, *path;
} Scene;

static const Scene standard_scenes[] = {
    {"idle, 4 planes", OCS_SOURCE_DIR "/build/effects/ham7-card.exe"},
    {"copper-heavy", OCS_SOURCE_DIR "/build/tests/probes/copper-slots.exe"},
    {"6 planes, 8 sprites", OCS_SOURCE_DIR "/build/tests/probes/sprite-priority.exe"},
    {"HAM7 rotozoomer", OCS_SOURCE_DIR "/build/effects/rotozoom.exe"},
    {"HAM7 torus", OCS_SOURCE_DIR "/build/effects/torus-flat.exe"},
};

static double cpu_seconds(void)
{
    return (double)clock() / CLOCKS_PER_SEC;
}

static void run_frames(ocs_machine *machine, int frames)
{
    for (int frame = 0; frame < frames; frame++)
        require(ocs_run_frame(machine) == OCS_RUNNING, "stopped", ocs_status_text(machine));
}

static ocs_machine *start(const char *path)
{
    ocs_machine *machine = machine_from_file(path);
    ocs_set_mixing(machine, false);
    run_frames(machine, WARM_UP_FRAMES);
    return machine;
}

// The best round is the one that the host disturbed least.
static void measure(ocs_machine *machine, bool drawing)
{
    double best = 0;
    int64_t first_clock = ocs_clock(machine);
    ocs_set_drawing(machine, drawing);
    for (int round = 0; round < ROUNDS; round++) {
        double began = cpu_seconds();
        run_frames(machine, TIMED_FRAMES);
        double taken = cpu_seconds() - began;
        best = round == 0 || taken < best ? taken : best;
    }
    double clocks = (double)(ocs_clock(machine) - first_clock) / ROUNDS;
    printf(" %8.0f | %6.2f |", TIMED_FRAMES / best, best * 1e9 / clocks);
}

static void run_scene(Scene scene)
{
    ocs_machine *machine = start(scene.path);
    printf("| %-22s |", scene.name);
    measure(machine, true);
    measure(machine, false);
    printf("\n");
    ocs_destroy(machine);
}

int main(int count, char **words)
{
    puts("| Scene | Frames/s, drawn | ns/CCK | Frames/s, not drawn | ns/CCK |");
    puts("|---|---|---|---|---|");
    for (int i = 1; i < count; i++)
        run_scene((Scene){words[i], words[i]});
    for (size_t i = 0; count == 1 && i < sizeof standard_scenes / sizeof *standard_scenes; i++)
        run_scene(standard_scenes[i]);
    return 0;
}
