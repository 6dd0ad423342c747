// Targets that hand their bytes straight to a parser.
#include "core/media/disk_image.h"
#include "debug/control/expression.h"
#include "front/gdb/stub.h"
#include "fuzz/targets.h"
#include "harness/test_file.h"
#include "session/recording.h"
#include "support/rig.h"
#include "trackmo/trackmo.h"

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#undef test_free // cmocka's, which hides the harness's

static char input_path[64];

static void remove_input(void)
{
    unlink(input_path);
}

const char *fuzz_input_file(const uint8_t *data, size_t size)
{
    if (!input_path[0]) {
        strcpy(input_path, P_tmpdir "/ocsemu-fuzz-XXXXXX.test"); // NOLINT: it fits
        close(mkstemps(input_path, (int)strlen(".test")));
        atexit(remove_input);
    }
    FILE *file = fopen(input_path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(data, 1, size, file), size);
    fclose(file);
    return input_path;
}

// What loads must read all the way round, and load again once it is saved.
void fuzz_disk_image(const uint8_t *data, size_t size)
{
    static Disk disk;
    static uint8_t image[sizeof disk];
    if (disk_image_load(&disk, data, size) != OCS_OK)
        return;
    for (unsigned track = 0; track < 4; track++)
        disk_read(&disk, track, disk_track_bits(&disk, track) - 1, image, 100);
    size = disk_image_save(&disk, image, sizeof image);
    assert_int_equal(disk_image_load(&disk, image, size), OCS_OK);
}

void fuzz_hunks(const uint8_t *data, size_t size)
{
    static ocs_machine *machine;
    machine = machine ? machine : rig_create();
    ocs_load_executable(machine, "fuzz", data, size);
}

void fuzz_test_file(const uint8_t *data, size_t size)
{
    MachineOptions options = machine_options_default();
    Test test = {0};
    Error error;
    test_read(&test, fuzz_input_file(data, size), (TestDefaults){.machine = &options}, &error);
    test_free(&test);
}

void fuzz_recording(const uint8_t *data, size_t size)
{
    InputScript script = {0};
    Error error;
    recording_parse_file(&script, fuzz_input_file(data, size), &error);
    input_script_free(&script);
}

static void build_and_free(Trackmo *trackmo, bool is_read)
{
    uint8_t kernel[16] = "DOS";
    Bytes adf = {0};
    if (is_read)
        trackmo_build(trackmo, (Bytes){kernel, sizeof kernel}, &adf, &(Error){0});
    bytes_free(&adf);
    trackmo_free(trackmo);
}

// It may name the other target's cases, but nothing in another folder, such as a terminal.
void fuzz_trackmo_script(const uint8_t *data, size_t size)
{
    if (memchr(data, '/', size) || memchr(data, '\\', size))
        return;
    const char *folder = OCS_SOURCE_DIR "/tests/fuzz/cases/trackmo-file";
    Trackmo trackmo;
    build_and_free(&trackmo,
                   trackmo_read(&trackmo, fuzz_input_file(data, size), folder, &(Error){0}));
}

// A part or a module.
void fuzz_trackmo_file(const uint8_t *data, size_t size)
{
    IniEntry heading = {.line = 1, .value = "part a"};
    TrackmoPart part = {&heading, "a", .music = "a.mod"};
    Trackmo trackmo = {.path = "a.ini"};
    LIST_APPEND(&trackmo.parts, part);
    Bytes file = {(uint8_t *)data, size};
    Error error;
    build_and_free(&trackmo, ocs_is_executable(data, size)
                                 ? part_link(trackmo.parts.items, file, &error)
                                 : module_split(&trackmo, file, &error));
}

void fuzz_expression(const uint8_t *data, size_t size)
{
    static ocs_machine *machine;
    machine = machine ? machine : rig_create();
    Scope scope = {.machine = machine, .symbols = &(Symbols){0}};
    char *text = strndup((const char *)data, size);
    uint32_t value;
    Error error;
    bool evaluates = expression_evaluate(scope, text, HEXADECIMAL, &value, &error);
    assert_true(expression_check(scope, text, &error) || !evaluates);
    expression_number(scope, text, HEXADECIMAL, &value, &error);
    free(text);
}

// Each line becomes a packet with the right checksum. One that begins with ! goes as it is.
static void send_packets(int socket, const uint8_t *data, size_t size)
{
    char *text = strndup((const char *)data, size), *rest = text;
    for (const char *line; (line = strsep(&rest, "\n"));) {
        unsigned sum = 0;
        for (const char *letter = line; *letter; letter++)
            sum += (uint8_t)*letter;
        if (line[0] == '!')
            dprintf(socket, "%s", line + 1);
        else
            dprintf(socket, "$%s#%02x", line, sum % 256);
    }
    free(text);
}

void fuzz_gdb(const uint8_t *data, size_t size)
{
    enum { FITS_A_SOCKET = 200 };
    // `monitor` runs console commands, some of which write files.
    if (size > FITS_A_SOCKET || memmem(data, size, "Rcmd", 4))
        return;
    MachineOptions options = machine_options_default();
    Error error;
    Emulation *emulation = emulation_open((PathList){0}, &options, &error);
    ocs_destroy(emulation->machine);
    emulation->machine = rig_create();
    RIG_RUN_CODE(emulation->machine, 0x5280, 0x60FC); // addq.l #1,d0; bra
    Debugger *debugger = debugger_attach(emulation, (TextSink){0});

    int ends[2];
    signal(SIGPIPE, SIG_IGN); // as in the program: nobody reads the replies
    assert_int_equal(socketpair(AF_UNIX, SOCK_STREAM, 0, ends), 0);
    send_packets(ends[0], data, size);
    close(ends[0]);
    Face *gdb = gdb_face_on(debugger, channel_adopt(ends[1]));
    Loop loop = {.debugger = debugger};
    loop_add(&loop, gdb);
    loop_run(&loop);
    face_close(gdb);
    debugger_detach(debugger);
    emulation_close(emulation);
}
