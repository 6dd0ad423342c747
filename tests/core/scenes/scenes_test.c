// Seeded random scenes (support/scene.h) against what vAmiga 4.5 made of them. A hash of our own
// confirms nothing: it may replace one only for a named better source, as hashes.h shows.
#include "core/scenes/hashes.h"
#include "support/scene.h"

#include <string.h>

static uint64_t listen(ocs_machine *machine, uint64_t hash)
{
    for (int i = 0; i < SCENE_LISTENS; i++) {
        ocs_run_clocks(machine, SCENE_LISTEN_CLOCKS);
        audio_run(&machine->paula, ocs_clock(machine));
        uint8_t levels[2 * AUDIO_CHANNELS];
        for (size_t n = 0; n < AUDIO_CHANNELS; n++)
            store_be16(levels + 2 * n, (uint16_t)machine->paula.audio.channels[n].output);
        hash = scene_hash(hash, levels, sizeof levels);
    }
    return hash;
}

static uint32_t run(const Scene *scene)
{
    ocs_config config = ocs_default_config();
    config.rom = scene->rom;
    config.rom_size = sizeof scene->rom;
    config.ntsc = scene->ntsc;
    config.agnus = scene->ecs ? OCS_AGNUS_8372A : OCS_AGNUS_8371;
    ocs_machine *machine = NULL;
    assert_int_equal(ocs_create(&config, &machine), OCS_OK);
    memcpy(machine->memory.chip, scene->ram, sizeof scene->ram);
    ocs_run_frame(machine);
    uint64_t hash = 0;
    for (int i = 0; i < scene->fields; i++) {
        if (scene->kind->flags & WITH_SOUND)
            hash = listen(machine, hash);
        ocs_run_frame(machine);
        ocs_field field = ocs_last_field(machine);
        hash = scene_hash(hash, field.rgb, (size_t)field.height * OCS_FIELD_WIDTH * 3);
    }
    hash = scene_hash(hash, machine->memory.chip, sizeof scene->ram);
    // Or the scene has gone astray, and tests less than it says.
    bool ran_through = machine->agnus.copper.state != COPPER_HALTED &&
                       (!scene->kind->cpu || machine->cpu.state == M68K_STOPPED) &&
                       machine->paula.adkcon & SCENE_FINISHED;
    ocs_destroy(machine);
    assert_true(ran_through);
    return (uint32_t)(hash ^ hash >> 32);
}

static void scenes_of_a_kind_are_as_recorded(void **state)
{
    static Scene scene;
    const Recorded *record = *state;
    const SceneKind *kind = scene_kinds;
    while (kind->name && strcmp(kind->name, record->kind) != 0)
        kind++;
    assert_non_null(kind->name);
    unsigned held = 0, wrong = 0;
    for (unsigned seed = 0; seed < COUNT_OF(record->hashes); seed++) {
        if (!record->hashes[seed])
            continue;
        held++;
        scene_write(&scene, kind, seed);
        if (run(&scene) == record->hashes[seed])
            continue;
        wrong++;
        print_error("seed %u differs (%s, %s)\n", seed, scene.ntsc ? "NTSC" : "PAL",
                    scene.ecs ? "8372A" : "8371");
    }
    assert_int_not_equal(held, 0);
    assert_int_equal(wrong, 0);
}

int main(void)
{
    struct CMUnitTest tests[COUNT_OF(recorded)];
    for (size_t i = 0; i < COUNT_OF(recorded); i++)
        tests[i] = (struct CMUnitTest){.name = recorded[i].kind,
                                       .test_func = scenes_of_a_kind_are_as_recorded,
                                       .initial_state = (void *)&recorded[i]};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
