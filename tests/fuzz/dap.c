// The debug adapter. Its reader gets the bytes as they are. A session, which is far slower, gets
// each line of them as a message.
#include "front/dap/dap.h"
#include "front/dap/wire.h"
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { MOST_MESSAGES = 24 };

// clang-format off
static const uint32_t program[] = {
    0x3F3, 0, 1, 0, 0, 5,
    0x3E9, 5, 0x610260FC,  // Go:  bsr Up; bra Go
              0x52B90007,  // Up:  addq.l #1,$70000
              0x00004E75,  //      rts
              0, 0,        // N:
    0x3F0, 1, 0x476F0000, 0, 1, 0x55700000, 4, 1, 0x4E000000, 12, 0,
    0x3F1, 8, 0, 0x4C494E45, 1, 0x612E7300, 1, 0, 2, 4, // lines 1 and 2 of a.s
    0x3F2,
};
// clang-format on

// Closes the file.
static Channel *channel_of(FILE *file)
{
    rewind(file);
    Channel *channel = channel_adopt(dup(fileno(file)));
    fclose(file);
    return channel;
}

void fuzz_dap_wire(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile();
    fwrite(data, 1, size, file);
    WireReader reader = {.channel = channel_of(file)};
    for (WireNews news = WIRE_WAITING; news != WIRE_ENDED && news != WIRE_CUT_OFF;) {
        json_t *message;
        Error error = {""};
        channels_wait(0);
        news = wire_read(&reader, &message, &error);
        if ((news == WIRE_MESSAGE && !json_is_object(message)) ||
            (news == WIRE_FAULT && !error.text[0]))
            abort();
        json_decref(message);
    }
    channel_close(reader.channel);
    wire_free(&reader);
}

static bool has_text(const json_t *object, const char *key, const char *text)
{
    const char *value = json_string_value(json_object_get(object, key));
    return value && strcmp(value, text) == 0;
}

// A launch, the page and the console can all write files.
static bool is_harmless(const json_t *message)
{
    const json_t *arguments = json_object_get(message, "arguments");
    return json_is_object(message) && !has_text(message, "command", "launch") &&
           !has_text(message, "command", "ocsemu/inspect") &&
           !json_object_get(arguments, "arguments") && !has_text(arguments, "context", "repl");
}

static json_t *launch_request(void)
{
    uint8_t bytes[sizeof program];
    for (size_t i = 0; i < COUNT_OF(program); i++)
        store_be32(bytes + 4 * i, program[i]);
    return json_pack("{si ss ss s{ss sb sb}}", "seq", 1, "type", "request", "command", "launch",
                     "arguments", "program", fuzz_input_file(bytes, sizeof bytes), "window", false,
                     "stopOnEntry", true);
}

static size_t write_requests(const char *text, size_t size, FILE *file)
{
    size_t count = 0;
    for (size_t at = 0, length; at < size && count < MOST_MESSAGES; at += length + 1) {
        const char *end = memchr(text + at, '\n', size - at);
        length = end ? (size_t)(end - text) - at : size - at;
        json_t *message = json_loadb(text + at, length, 0, NULL);
        if (is_harmless(message)) {
            if (count++ == 0)
                wire_write(file, launch_request());
            json_object_update_missing_new(message,
                                           json_pack("{si ss}", "seq", 2, "type", "request"));
            wire_write(file, json_incref(message));
        }
        json_decref(message);
    }
    return count;
}

void fuzz_dap(const uint8_t *data, size_t size)
{
    FILE *file = tmpfile(), *output = tmpfile();
    size_t count = write_requests((const char *)data, size, file);
    Channel *input = channel_of(file);
    if (!dap_serve(input, output, NULL, &(Error){0}) || (count > 0) != (ftell(output) > 0))
        abort();
    channel_close(input);
    fclose(output);
}
