#include "front/web/bundle.h"

#include "debug/inspect/json.h"
#include "debug/inspect/place.h"
#include "formats/file_kind.h"
#include "session/state.h"
#include "util/strings.h"

#include <stdlib.h>
#include <string.h>

// What both directions share: the machine's options by their names.
#define MACHINE_NUMBERS(DO)                                                                        \
    DO(chip_size) DO(slow_size) DO(fast_size) DO(seed) DO(agnus) DO(ntsc) DO(df1) DO(no_debug_trap)

void bundle_free(Bundle *bundle)
{
    json_decref(bundle->manifest);
    for (size_t i = 0; i < bundle->files.count; i++)
        bytes_free(&bundle->files.items[i]);
    free(bundle->files.items);
    *bundle = (Bundle){0};
}

// ---- Packing

// Returns its entry in the manifest.
static json_t *add_file(Bundle *bundle, const char *role, const char *name, Bytes bytes)
{
    json_t *entry = json_pack("{ssso}", "role", role, "name", json_of_text(name));
    json_array_append_new(json_object_get(bundle->manifest, "files"), entry);
    Bytes copy = bytes_copy(bytes.data, bytes.size);
    LIST_APPEND(&bundle->files, copy);
    return entry;
}

static void set_number(json_t *object, const char *key, json_int_t number)
{
    json_object_set_new(object, key, json_integer(number));
}

static void add_read_files(Bundle *bundle, const FolderEntry *folder, const char *path)
{
    for (const FolderEntry *entry = folder->items; entry < folder->items + folder->count; entry++) {
        char *inner = path_join(path, entry->name);
        if (entry->is_folder)
            add_read_files(bundle, entry, inner);
        else if (entry->was_read)
            add_file(bundle, "read", inner, entry->bytes);
        free(inner);
    }
}

// One that is left out has no bytes, and the page asks for it.
static void add_rom(Bundle *bundle, const char *role, const char *path, Bytes image, bool wanted)
{
    if (image.size > 0)
        json_object_set_new(add_file(bundle, role, path_name(path), wanted ? image : (Bytes){0}),
                            "missing", json_boolean(!wanted));
}

// As hunks, which the page can read without a DWARF library. The executable has its own.
static void add_symbol_file(Bundle *bundle, const PlacedFile *placed, const Program *program)
{
    if (program->executable_path && strcmp(placed->path, program->executable_path) == 0)
        return;
    Bytes hunks = symbol_file_as_hunks(&placed->file, HUNKS_WITH_ALL);
    json_t *entry = add_file(bundle, "symbols", path_name(placed->path), hunks);
    set_number(entry, "placement", placed->placement);
    if (placed->file.sections.count > 0)
        set_number(entry, "address", placed->file.sections.items[0].address);
    bytes_free(&hunks);
}

// `names` has those that have been added.
static void add_source(Bundle *bundle, const Symbols *symbols, const char *name, json_t *names,
                       bool with_path)
{
    const SourceText *source =
        json_object_get(names, name) ? NULL : symbols_source_text(symbols, name);
    if (!source)
        return;
    StringBuilder text = {0};
    for (size_t line = 0; line < source->lines.count; line++)
        string_add(&text, "%s\n", source->lines.items[line]);
    json_t *entry = add_file(bundle, "source", name, (Bytes){(uint8_t *)text.text, text.length});
    json_object_set_new(entry, "path", json_of_text(with_path ? source->path : NULL));
    json_object_set_new(names, name, json_true());
    free(text.text);
}

static void add_symbols(Bundle *bundle, const Debugger *debugger, BundleContents contents)
{
    const Symbols *symbols = &debugger->symbols;
    json_t *names = json_object();
    for (size_t i = 0; i < symbols->count; i++)
        add_symbol_file(bundle, &symbols->items[i], &debugger->emulation->program);
    for (size_t i = 0; i < symbols->count && contents.source; i++) {
        const SymbolFile *file = &symbols->items[i].file;
        for (size_t j = 0; j < file->sources.count; j++)
            add_source(bundle, symbols, symbol_file_name(file, file->sources.items[j].name), names,
                       contents.host_paths);
    }
    json_decref(names);
}

static void add_state(Bundle *bundle, Debugger *debugger)
{
    Moment present = debugger_leave_present(debugger), start = history_start(debugger);
    debugger_replay(debugger, start, start, (Observer){0});
    Bytes state = emulation_make_state(debugger->emulation);
    add_file(bundle, "state", "the machine's state", state);
    bytes_free(&state);
    debugger_return_to_present(debugger, present);
}

static SERIALISER(input_json, InputEvent, KEY(frame), KEY(kind), KEY(value)) static SERIALISER(
    edit_json, Edit, KEY(kind), KEY(moment), KEY(target), KEY(value), PART(input, input_json),
    {"bytes", json_of_array(view->bytes.data, view->bytes.size, 1, u8_json)})

    Bundle bundle_pack(Debugger *debugger, BundleContents contents)
{
    const Program *program = &debugger->emulation->program;
    const MachineOptions *options = debugger->emulation->options;
    const Edits *edits = &debugger->edits;
    Bundle bundle = {
        .manifest = json_pack(
            "{sosososo}", "name", json_of_text(path_name(emulation_name(debugger->emulation))),
            "files", json_array(), "script",
            json_of_array(options->script.items, options->script.count, sizeof(InputEvent),
                          input_json),
            "edits", json_of_array(edits->items, edits->count, sizeof(Edit), edit_json))};
#define PUT(name) set_number(bundle.manifest, #name, options->name);
    MACHINE_NUMBERS(PUT)
    if (program->executable_path)
        add_file(&bundle, "executable", path_name(program->executable_path), program->executable);
    for (size_t i = 0; i < program->disks.count; i++) {
        const SwapDisk *disk = &program->disks.items[i];
        set_number(add_file(&bundle, "disk", path_name(disk->path), disk->image), "first_naming",
                   (json_int_t)disk->first_naming);
    }
    add_read_files(&bundle, &program->folder.top, "");
    add_rom(&bundle, "rom", options->rom, program->rom, contents.rom);
    add_rom(&bundle, "extension", options->ext_rom, program->ext_rom, contents.rom);
    add_symbols(&bundle, debugger, contents);
    if (contents.state)
        add_state(&bundle, debugger);
    return bundle;
}

// ---- Opening

static json_int_t number_of(const json_t *object, const char *key)
{
    return json_integer_value(json_object_get(object, key));
}

static const char *text_of(const json_t *object, const char *key)
{
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static InputEvent input_of(const json_t *event)
{
    return (InputEvent){number_of(event, "frame"), (InputKind)number_of(event, "kind"),
                        (int32_t)number_of(event, "value")};
}

static Bytes take(Bytes *bytes)
{
    Bytes taken = *bytes;
    *bytes = (Bytes){0};
    return taken;
}

// What the user drops on the page is told by its content. Beside an executable, it may be anything.
static const char *role_of_dropped(Bytes bytes, const Program *program)
{
    FileKind kind = file_kind(bytes);
    if (kind == FILE_EXECUTABLE && !program->executable_path)
        return "executable";
    return kind == FILE_SYSTEM_DISK || kind == FILE_DATA_DISK ? "disk" : "read";
}

typedef struct {
    Program program;
    MemberList read;
    Bytes state;
} Unpacked;

static void unpack_entry(Unpacked *unpacked, const json_t *entry, Bytes *bytes)
{
    Program *program = &unpacked->program;
    const char *role = text_of(entry, "role"), *name = text_of(entry, "name");
    role = strcmp(role, "dropped") == 0 ? role_of_dropped(*bytes, program) : role;
    if (strcmp(role, "executable") == 0 && !program->executable_path) {
        program->executable_path = string_copy(name);
        program->executable = take(bytes);
    } else if (strcmp(role, "disk") == 0) {
        size_t earlier = program->disks.count;
        program_add_disk(program, name, true, bytes);
        program->disks.items[earlier].first_naming =
            MIN((size_t)number_of(entry, "first_naming"), earlier);
    } else if (strcmp(role, "read") == 0) {
        Member member = {.path = path_join("top", name), .bytes = take(bytes)};
        LIST_APPEND(&unpacked->read, member);
    } else if (strcmp(role, "symbols") == 0) {
        SymbolInput input = {.path = string_format("%u/%s", (unsigned)program->symbols.count, name),
                             .bytes = take(bytes),
                             .placement = (Placement)number_of(entry, "placement"),
                             .address = (uint32_t)number_of(entry, "address")};
        LIST_APPEND(&program->symbols, input);
    } else if (strcmp(role, "rom") == 0 && !program->rom.data) {
        program->rom = take(bytes);
    } else if (strcmp(role, "extension") == 0 && !program->ext_rom.data) {
        program->ext_rom = take(bytes);
    } else if (strcmp(role, "state") == 0) {
        unpacked->state = *bytes;
    }
}

static bool check_runnable(const Unpacked *unpacked, Error *error)
{
    const Program *program = &unpacked->program;
    if (program->executable_path || program->disks.count > 0 || program->rom.size > 0)
        return true;
    if (unpacked->read.count == 0)
        return FAIL(error, "there is no program");
    const Member *first = &unpacked->read.items[0];
    return FAIL(error, "%s: %s", path_name(first->path),
                first->bytes.size > 0 && file_kind(first->bytes) != FILE_OTHER
                    ? "the page cannot open archives; unpack it first"
                    : file_kind_complaint(first->bytes));
}

static void read_options(const json_t *manifest, MachineOptions *options)
{
    ocs_config usual = ocs_default_config();
    *options = (MachineOptions){.chip_size = usual.chip_size, .slow_size = usual.slow_size};
    if (!json_object_get(manifest, "chip_size"))
        return;
#define GET(name) options->name = (uint32_t)number_of(manifest, #name);
    MACHINE_NUMBERS(GET)
    const json_t *script = json_object_get(manifest, "script");
    for (size_t i = 0; i < json_array_size(script); i++)
        input_script_add(&options->script, input_of(json_array_get(script, i)));
}

// They lie in the future, and the machine makes them as it gets there.
static void read_edits(const json_t *edits, Edits *log)
{
    for (size_t i = 0; i < json_array_size(edits); i++) {
        const json_t *entry = json_array_get(edits, i), *bytes = json_object_get(entry, "bytes");
        Edit edit = {.kind = (EditKind)number_of(entry, "kind"),
                     .moment = number_of(entry, "moment"),
                     .target = (uint32_t)number_of(entry, "target"),
                     .value = (uint32_t)number_of(entry, "value"),
                     .bytes = {memory_allocate(json_array_size(bytes)), json_array_size(bytes)},
                     .input = input_of(json_object_get(entry, "input"))};
        for (size_t j = 0; j < edit.bytes.size; j++)
            edit.bytes.data[j] = (uint8_t)json_integer_value(json_array_get(bytes, j));
        LIST_APPEND(log, edit);
    }
}

Debugger *bundle_open(Bundle *bundle, MachineOptions *options, TextSink sink, Error *error)
{
    const json_t *entries = json_object_get(bundle->manifest, "files");
    Unpacked unpacked = {0};
    read_options(bundle->manifest, options);
    for (size_t i = 0; i < MIN(json_array_size(entries), bundle->files.count); i++)
        unpack_entry(&unpacked, json_array_get(entries, i), &bundle->files.items[i]);
    bool runnable = check_runnable(&unpacked, error);
    unpacked.program.folder = folder_in_archive("top/program", &unpacked.read);
    for (size_t i = 0; i < unpacked.read.count; i++) {
        free(unpacked.read.items[i].path);
        bytes_free(&unpacked.read.items[i].bytes);
    }
    free(unpacked.read.items);
    Emulation *emulation = runnable ? emulation_create(&unpacked.program, options, error) : NULL;
    program_free(&unpacked.program);
    if (!emulation)
        return NULL;

    Debugger *debugger = debugger_attach(emulation, sink);
    ocs_error failure =
        unpacked.state.data ? emulation_take_state(emulation, unpacked.state) : OCS_OK;
    if (failure) {
        error_set(error, "%s", ocs_error_text(failure));
        debugger_detach(debugger);
        emulation_close(emulation);
        return NULL;
    }
    if (unpacked.state.data)
        debugger_begin_anew(debugger);
    read_edits(json_object_get(bundle->manifest, "edits"), &debugger->edits);
    edits_apply_due(&debugger->edits, emulation, &debugger->last_writers);
    return debugger;
}
