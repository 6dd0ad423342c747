#include "os/process.h"

#include "os/file.h"
#include "os/signals.h"

#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { SIGNAL_POLL_MILLISECONDS = 100 };

#if defined(_WIN32)
#define HOW_TO_INSTALL "put %s.exe on the PATH"
#elif defined(__APPLE__)
#define HOW_TO_INSTALL "put it on the PATH, as `brew install %s` may"
#else
#define HOW_TO_INSTALL "put it on the PATH, as `apt install %s` may"
#endif

typedef struct {
    uv_pipe_t pipe;
    StringBuilder read;
    bool is_open;
    char chunk[1 << 16];
} Reader;

struct Process {
    uv_loop_t loop;
    uv_process_t child;
    uv_timer_t poll;
    uv_pipe_t input;
    Reader output, complaints;
    bool is_running, succeeded, is_writing, was_written;
};

// ---- What the loop calls

static void note_exit(uv_process_t *child, int64_t status, int signal_number)
{
    Process *process = child->loop->data;
    process->is_running = false;
    process->succeeded = status == 0 && signal_number == 0;
#ifdef SIGXFSZ
    if (signal_number == SIGXFSZ)
        string_add(&process->complaints.read, "%s", failure_text(UV_EFBIG).text);
#endif
}

static void note_written(uv_write_t *request, int failure)
{
    Process *process = request->handle->loop->data;
    process->is_writing = false;
    process->was_written = !failure;
}

static void lend_chunk(uv_handle_t *pipe, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    Reader *reader = pipe->data;
    *buffer = uv_buf_init(reader->chunk, sizeof reader->chunk);
}

static void close_handle(uv_handle_t *handle, void *unused)
{
    (void)unused;
    if (!uv_is_closing(handle))
        uv_close(handle, NULL);
}

// Closing the pipe ends a program that would print without end.
static void keep_chunk(uv_stream_t *pipe, ssize_t count, const uv_buf_t *buffer)
{
    Reader *reader = pipe->data;
    if (count > 0)
        string_add_bytes(&reader->read, buffer->base, count);
    reader->is_open = count >= 0 && reader->read.length <= FILE_SIZE_LIMIT;
    if (!reader->is_open)
        close_handle((uv_handle_t *)pipe, NULL);
}

static void kill_child(Process *process)
{
    if (process->is_running)
        uv_process_kill(&process->child, SIGKILL);
}

static void poll_signals(uv_timer_t *timer)
{
    if (signals_interrupted())
        kill_child(timer->loop->data);
}

// ---- Starting and ending

static Process *create(void)
{
    Process *process = memory_allocate(sizeof *process);
    if (uv_loop_init(&process->loop) != 0)
        memory_exhausted();
    process->loop.data = process;
    return process;
}

static void destroy(Process *process)
{
    uv_walk(&process->loop, close_handle, NULL);
    uv_run(&process->loop, UV_RUN_DEFAULT);
    uv_loop_close(&process->loop);
    free(process->output.read.text);
    free(process->complaints.read.text);
    free(process);
}

static bool spawn(Process *process, uv_process_options_t options, Error *error)
{
    options.file = options.args[0];
    options.exit_cb = note_exit;
    int failure = uv_spawn(&process->loop, &process->child, &options);
    process->is_running = !failure;
    if (failure == UV_ENOENT)
        return FAIL(error, "this needs %s, which is not installed: " HOW_TO_INSTALL, options.file,
                    options.file);
    return !failure || FAIL(error, "cannot run %s: %s", options.file, failure_text(failure).text);
}

static uv_stdio_container_t new_pipe(Process *process, uv_pipe_t *pipe, uv_stdio_flags direction)
{
    uv_pipe_init(&process->loop, pipe, false);
    return (uv_stdio_container_t){UV_CREATE_PIPE | direction, .data.stream = (uv_stream_t *)pipe};
}

static void start_reading(Reader *reader)
{
    reader->pipe.data = reader;
    reader->is_open = uv_read_start((uv_stream_t *)&reader->pipe, lend_chunk, keep_chunk) == 0;
}

Process *process_start(const char *const *arguments, const Output *destination, Error *error)
{
    Process *process = create();
    uv_stdio_container_t streams[] = {
        new_pipe(process, &process->input, UV_READABLE_PIPE),
        destination ? (uv_stdio_container_t){UV_INHERIT_FD, .data.fd = destination->descriptor}
                    : new_pipe(process, &process->output.pipe, UV_WRITABLE_PIPE),
        new_pipe(process, &process->complaints.pipe, UV_WRITABLE_PIPE),
    };
    uv_process_options_t options = {.args = (char **)arguments, .stdio_count = 3, .stdio = streams};
    if (!spawn(process, options, error)) {
        destroy(process);
        return NULL;
    }
    if (!destination)
        start_reading(&process->output);
    start_reading(&process->complaints);
    uv_timer_init(&process->loop, &process->poll);
    uv_timer_start(&process->poll, poll_signals, SIGNAL_POLL_MILLISECONDS,
                   SIGNAL_POLL_MILLISECONDS);
    return process;
}

bool process_write(Process *process, const void *data, size_t size)
{
    uv_write_t request;
    uv_buf_t buffer = uv_buf_init((char *)data, (unsigned)size);
    if (uv_write(&request, (uv_stream_t *)&process->input, &buffer, 1, note_written) != 0)
        return false;
    process->is_writing = true;
    for (uv_run(&process->loop, UV_RUN_NOWAIT); process->is_writing;)
        uv_run(&process->loop, UV_RUN_ONCE);
    return process->was_written;
}

// Some programs complain of a full disk and still exit with 0.
bool process_finish(Process *process, Bytes *printed, Error *error)
{
    close_handle((uv_handle_t *)&process->input, NULL);
    while (process->is_running || process->output.is_open || process->complaints.is_open)
        uv_run(&process->loop, UV_RUN_ONCE);
    const char *complaint = process->complaints.read.text;
    bool ok = process->succeeded && !complaint;
    if (!ok) {
        complaint = complaint ? complaint : "it was stopped";
        error_set(error, "%.*s", (int)strcspn(complaint, "\r\n"), complaint);
    } else if (printed) {
        *printed = bytes_copy(process->output.read.text, process->output.read.length);
    }
    destroy(process);
    return ok;
}

void process_abandon(Process *process)
{
    if (!process)
        return;
    kill_child(process);
    while (process->is_running)
        uv_run(&process->loop, UV_RUN_ONCE);
    destroy(process);
}

bool process_open_document(const char *path, Error *error)
{
    char *real = path_real(path); // which no program takes for a flag
#if defined(_WIN32)
    char *arguments[] = {"rundll32", "url.dll,FileProtocolHandler", real, NULL};
#elif defined(__APPLE__)
    char *arguments[] = {"open", real, NULL};
#else
    char *arguments[] = {"xdg-open", real, NULL};
#endif
    Process *process = create();
    bool ok = spawn(process,
                    (uv_process_options_t){.args = arguments, .flags = UV_PROCESS_DETACHED}, error);
    destroy(process);
    free(real);
    return ok;
}
