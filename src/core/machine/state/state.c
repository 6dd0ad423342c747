// The order of a state's chunks, and how a loaded machine takes the place of the running one.
#include "core/machine/state.h"
#include "core/machine/host_chunk.h"
#include "core/machine/state/stream.h"

#include <stdlib.h>
#include <string.h>

static const uint8_t MAGIC[8] = "OCSEMUST";
enum { FORMAT_VERSION = 2, CHECKSUM_BYTES = 8 };

static void stream_header(Stream *stream, ocs_config *config, bool *has_rom, bool *has_ext_rom)
{
    uint8_t magic[sizeof MAGIC];
    uint32_t version = FORMAT_VERSION;
    uint8_t drives = (uint8_t)config->drives;
    memcpy(magic, MAGIC, sizeof magic);
    stream_bytes(stream, magic, sizeof magic);
    stream_require(stream, memcmp(magic, MAGIC, sizeof magic) == 0);
    stream->version = RANGED(version, 1, FORMAT_VERSION);

    stream_begin_chunk(stream, "A500");
    FIELD(config->chip_size);
    FIELD(config->slow_size);
    FIELD(config->fast_size);
    FLAG(config->ntsc);
    config->drives = FIELD(drives);
    FIELD(config->seed);
    FLAG(config->debug_trap);
    FLAG(*has_rom);
    FLAG(*has_ext_rom);
    if (stream->version >= 2)
        FIELD(config->agnus);
    stream_end_chunk(stream);
}

// The built-in ROM is stored like any other, so a state outlives changes to it.
static void stream_memory(Stream *stream, ocs_machine *machine)
{
    Memory *memory = &machine->memory;
    const ocs_config *config = &machine->config;
    stream_bytes(stream, memory->chip, config->chip_size + config->slow_size + config->fast_size);
    if (!stream->lacks_roms)
        stream_bytes(stream, memory->rom, ROM_BYTES);
    if (!stream->lacks_roms && memory->ext_rom)
        stream_bytes(stream, memory->ext_rom, ROM_BYTES);
    FLAG(memory->overlay);
    RANGED(memory->fast_configured, 0, config->fast_size);
    stream_require(stream, memory->fast_configured % PAGE_BYTES == 0);
}

static void stream_progress(Stream *stream, ocs_machine *machine)
{
    stream->now = RANGED(machine->agnus.clock, 0, LAST_CLOCK);
    RANGED(machine->frame, 0, LAST_CLOCK);
    RANGED(machine->hand_over, HAND_OVER_NONE, HAND_OVER_AWAITS_LINE);
    FLAG(machine->awaits_program);
    RANGED(machine->status, OCS_RUNNING, OCS_UNUSABLE);
    stream_bytes(stream, machine->status_text, sizeof machine->status_text - 1);
}

static void stream_screen(Stream *stream, ocs_machine *machine)
{
    Screen *screen = &machine->screen;
    bool being_drawn = machine->agnus.wiring.rows;
    FLAG(being_drawn);
    FLAG(screen->last);
    for (FieldBuffer *field = screen->buffers; field < screen->buffers + 2; field++) {
        FLAG(field->interlaced);
        FLAG(field->long_field);
        if (!stream->lacks_pictures)
            stream_bytes(stream, field->rgb, FIELD_BYTES);
    }
    stream_bytes(stream, &machine->denise.canvas.last_shade, sizeof(Shade));
    screen_draw_next(machine, being_drawn);
    if (stream->mode == STREAM_LOAD && !stream->lacks_pictures)
        screen_forget_rows(screen);
}

#define CHUNK(tag, fields) (stream_begin_chunk(stream, tag), fields, stream_end_chunk(stream))

static void stream_machine(Stream *stream, ocs_machine *machine)
{
    CHUNK("TIME", stream_progress(stream, machine));
    CHUNK("MEMO", stream_memory(stream, machine));
    if (stream->mode != STREAM_HASH) {
        CHUNK("SCRN", stream_screen(stream, machine));
        CHUNK("MIXR", stream_mixer(stream, &machine->peripherals.mixer));
    }
    for (unsigned drive = 0; drive < machine->config.drives; drive++)
        CHUNK("DISK", stream_disk(stream, machine->peripherals.drives[drive].disk));
    CHUNK("HOST", stream_host_port(stream, &machine->host_port));
    CHUNK("PAUL", stream_paula(stream, &machine->paula));
    CHUNK("PERI", stream_peripherals(stream, &machine->peripherals));
    CHUNK("AGNS", stream_agnus(stream, &machine->agnus));
    CHUNK("DENI", stream_denise(stream, &machine->denise, &machine->agnus));
    CHUNK("M68K", stream_cpu(stream, machine));
}

static void catch_up(ocs_machine *machine)
{
    agnus_catch_up(&machine->agnus);
    peripherals_catch_up(&machine->peripherals, machine->agnus.clock);
}

static void write_machine(Stream *stream, ocs_machine *machine)
{
    bool has_rom = machine->config.rom, has_ext_rom = machine->config.ext_rom;
    catch_up(machine);
    stream_header(stream, &machine->config, &has_rom, &has_ext_rom);
    stream_machine(stream, machine);
}

size_t ocs_save_state(ocs_machine *machine, uint8_t *bytes, size_t capacity)
{
    Stream *stream = &(Stream){.mode = STREAM_SAVE, .out = bytes, .size = capacity};
    write_machine(stream, machine);
    uint64_t checksum = stream->position <= capacity ? hash_bytes(0, bytes, stream->position) : 0;
    FIELD(checksum);
    return stream->position;
}

size_t ocs_state_size(ocs_machine *machine)
{
    return ocs_save_state(machine, NULL, 0);
}

uint64_t machine_state_hash(ocs_machine *machine)
{
    Stream stream = {.mode = STREAM_HASH};
    write_machine(&stream, machine);
    return stream.hash;
}

static bool checksum_holds(const uint8_t *bytes, size_t size)
{
    if (size < CHECKSUM_BYTES)
        return false;
    const uint8_t *end = bytes + size - CHECKSUM_BYTES;
    return hash_bytes(0, bytes, size - CHECKSUM_BYTES) ==
           ((uint64_t)load_be32(end) << 32 | load_be32(end + 4));
}

static ocs_error read_machine(const uint8_t *bytes, size_t size, ocs_machine **loaded)
{
    if (size < sizeof MAGIC + 4 || memcmp(bytes, MAGIC, sizeof MAGIC) != 0)
        return OCS_ERROR_NOT_A_STATE;
    if (load_be32(bytes + sizeof MAGIC) > FORMAT_VERSION)
        return OCS_ERROR_STATE_TOO_NEW;
    if (!checksum_holds(bytes, size))
        return OCS_ERROR_STATE_DAMAGED;

    Stream stream = {.mode = STREAM_LOAD, .in = bytes, .size = size - CHECKSUM_BYTES};
    ocs_config config = {0};
    bool has_rom = false, has_ext_rom = false;
    stream_header(&stream, &config, &has_rom, &has_ext_rom);
    config.ext_rom = has_ext_rom ? bytes : NULL; // any bytes will do until the real ones are read
    config.ext_rom_size = has_ext_rom ? ROM_BYTES : 0;
    if (stream.failed || size < ROM_BYTES || ocs_create(&config, loaded) != OCS_OK)
        return OCS_ERROR_STATE_DAMAGED;
    (*loaded)->config.rom = has_rom ? (*loaded)->memory.rom : NULL;
    stream_machine(&stream, *loaded);
    const uint8_t *hosts = host_chunk_find(bytes, size, &(size_t){0});
    size_t end = hosts ? (size_t)(hosts - bytes) - HOST_CHUNK_HEADER_BYTES : stream.size;
    return stream.failed || stream.position != end ? OCS_ERROR_STATE_DAMAGED : OCS_OK;
}

static void finish_loading(ocs_machine *machine, bool mixing)
{
    for (unsigned drive = 0; drive < machine->config.drives; drive++)
        disk_forget_encoding(machine->peripherals.drives[drive].disk);
    machine_rewire(machine);
    if (mixing != machine->peripherals.mixer.on)
        ocs_set_mixing(machine, mixing);
}

// The machine keeps its address, and what the host has set. `loaded` is left with the old one's
// memory, to be destroyed.
static void take_over(ocs_machine *machine, ocs_machine *loaded)
{
    bool mixing = machine->peripherals.mixer.on;
    loaded->log = machine->log;
    loaded->log_context = machine->log_context;
    loaded->observer = machine->observer;
    loaded->marks = machine->marks;
    machine->marks = NULL;
    loaded->states_loaded = machine->states_loaded + 1;
    loaded->screen.drawing = machine->screen.drawing;
    loaded->host_port.folder = machine->host_port.folder;
    uint8_t *ours = (uint8_t *)machine, *theirs = (uint8_t *)loaded;
    for (size_t i = 0; i < sizeof *machine; i++) {
        uint8_t byte = ours[i];
        ours[i] = theirs[i];
        theirs[i] = byte;
    }
    finish_loading(machine, mixing);
}

ocs_error ocs_load_state(ocs_machine *machine, const uint8_t *bytes, size_t size)
{
    ocs_machine *loaded = NULL;
    ocs_error error = read_machine(bytes, size, &loaded);
    if (!error)
        take_over(machine, loaded);
    ocs_destroy(loaded);
    return error;
}

// ---- Snapshots

// False if it was made before the machine last took a state's configuration and ROMs.
static bool stream_snapshot(Stream *stream, ocs_machine *machine)
{
    uint32_t states_loaded = machine->states_loaded;
    stream->version = FORMAT_VERSION;
    stream->lacks_roms = true;
    FIELD(states_loaded);
    FLAG(stream->lacks_pictures);
    if (stream->failed || states_loaded != machine->states_loaded)
        return false;
    stream_machine(stream, machine);
    // This is only for messages, so a state does not have it.
    FLAG(machine->agnus.aga.sought);
    FLAG(machine->agnus.aga.used);
    return !stream->failed;
}

size_t machine_take_snapshot(ocs_machine *machine, bool with_pictures, uint8_t *out,
                             size_t capacity)
{
    Stream stream = {.mode = STREAM_SAVE, .size = capacity, .lacks_pictures = !with_pictures};
    stream.out = out;
    catch_up(machine);
    stream_snapshot(&stream, machine);
    return stream.position;
}

bool machine_restore_snapshot(ocs_machine *machine, const uint8_t *bytes, size_t size)
{
    bool mixing = machine->peripherals.mixer.on;
    if (!stream_snapshot(&(Stream){.mode = STREAM_LOAD, .in = bytes, .size = size}, machine))
        return false;
    finish_loading(machine, mixing);
    return true;
}
