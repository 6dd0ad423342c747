#include "os/channel.h"

#include "os/descriptor.h"
#include "os/guard.h"
#include "os/peer.h"
#include "os/thread.h"
#include "util/memory.h"

#include <stdlib.h>
#include <string.h>
#include <uv.h>

enum { BUFFER_BYTES = 1 << 16, BACKLOG = 8, STANDARD_INPUT = 0 };

struct Channel {
    union {
        uv_handle_t handle;
        uv_stream_t stream;
        uv_pipe_t pipe;
        uv_tty_t tty;
        uv_tcp_t tcp;
    };
    bool is_file; // which is always ready, and has no handle
    uv_file file;
    bool ended;
    size_t next, end;
    char buffer[BUFFER_BYTES];
};

struct Listener {
    uv_tcp_t tcp;
    unsigned port;
    Channel *accepted;
};

// It is set when something has come since the last wait.
static bool has_news;

static void on_timeout(uv_timer_t *timer)
{
    uv_stop(timer->loop);
}

void channels_wait(int milliseconds)
{
    static uv_timer_t timer;
    uv_loop_t *loop = uv_default_loop();
    if (!timer.loop)
        uv_timer_init(loop, &timer);
    uv_update_time(loop);
    uv_timer_start(&timer, on_timeout, (uint64_t)milliseconds, 0);
    uv_run(loop, milliseconds > 0 && !has_news ? UV_RUN_ONCE : UV_RUN_NOWAIT);
    uv_timer_stop(&timer);
    has_news = false;
}

static void free_handle(uv_handle_t *handle)
{
    free(handle);
}

// The handle is the first member of what is to be freed.
static void discard(void *handle)
{
    uv_close(handle, free_handle);
}

// ---- Reading and writing

static void offer_buffer(uv_handle_t *handle, size_t wanted, uv_buf_t *buffer)
{
    (void)wanted;
    *buffer = uv_buf_init(((Channel *)handle)->buffer, BUFFER_BYTES);
}

static void take_in(Channel *channel, ssize_t count)
{
    channel->ended = count <= 0;
    channel->next = 0;
    channel->end = count > 0 ? (size_t)count : 0;
}

static void on_read(uv_stream_t *stream, ssize_t count, const uv_buf_t *buffer)
{
    (void)buffer;
    if (count == 0)
        return;
    take_in((Channel *)stream, count);
    uv_read_stop(stream);
    has_news = true;
}

static void refill(Channel *channel)
{
    if (channel->is_file) {
        uv_fs_t request;
        uv_buf_t buffer = uv_buf_init(channel->buffer, BUFFER_BYTES);
        take_in(channel, uv_fs_read(NULL, &request, channel->file, &buffer, 1, -1, NULL));
        uv_fs_req_cleanup(&request);
        return;
    }
    int failure = uv_read_start(&channel->stream, offer_buffer, on_read);
    channel->ended = failure && failure != UV_EALREADY;
}

int channel_read(Channel *channel)
{
    if (channel->next == channel->end && !channel->ended)
        refill(channel);
    if (channel->next < channel->end)
        return (unsigned char)channel->buffer[channel->next++];
    return channel->ended ? CHANNEL_ENDED : CHANNEL_EMPTY;
}

static void on_written(uv_write_t *request, int status)
{
    (void)status;
    free(request);
}

void channel_write(Channel *channel, const void *data, size_t size)
{
    uv_write_t *request = memory_allocate(sizeof *request + size);
    uv_buf_t buffer = uv_buf_init(memcpy(request + 1, data, size), (unsigned)size);
    if (uv_write(request, &channel->stream, &buffer, 1, on_written))
        free(request);
}

// ---- Files and standard input

static int open_file(const char *path)
{
    guard_protect(path);
    int file = strcmp(path, "-") == 0 ? STANDARD_INPUT : descriptor_open(path, UV_FS_O_RDONLY);
    if (file <= STANDARD_INPUT || descriptor_info(file).kind != ENTRY_FOLDER)
        return file;
    uv_fs_close(NULL, &(uv_fs_t){0}, file, NULL);
    return UV_EISDIR;
}

Channel *channel_open(const char *path, Error *error)
{
    int file = open_file(path);
    if (file < 0)
        error_set(error, "%s: %s", path, failure_text(file).text);
    return file < 0 ? NULL : channel_adopt(file);
}

static Channel *open_pipe(uv_file file)
{
    Channel *channel = memory_allocate(sizeof *channel);
    uv_pipe_init(uv_default_loop(), &channel->pipe, false);
    channel->ended = uv_pipe_open(&channel->pipe, file) != 0;
    return channel;
}

typedef struct {
    uv_file from, to;
    char buffer[BUFFER_BYTES];
} Relay;

static void pass_on(void *context)
{
    Relay *relay = context;
    uv_fs_t request;
    uv_buf_t room = uv_buf_init(relay->buffer, BUFFER_BYTES);
    for (int count; (count = uv_fs_read(NULL, &request, relay->from, &room, 1, -1, NULL)) > 0;) {
        uv_buf_t bytes = uv_buf_init(relay->buffer, (unsigned)count);
        if (uv_fs_write(NULL, &request, relay->to, &bytes, 1, -1, NULL) != count)
            break;
    }
    uv_fs_close(NULL, &request, relay->to, NULL);
    free(relay);
}

// Under wine, a pipe from the host can be read but not waited on. A thread copies it into one that
// can.
static Channel *adopt_pipe(uv_file file)
{
    Channel *channel = open_pipe(file);
    uv_file ends[2];
    if (!channel->ended || uv_pipe(ends, 0, 0))
        return channel;
    Relay *relay = memory_allocate(sizeof *relay);
    relay->from = file;
    relay->to = ends[1];
    if (!thread_start(pass_on, relay)) {
        free(relay);
        return channel;
    }
    discard(channel);
    return open_pipe(ends[0]);
}

Channel *channel_adopt(int descriptor)
{
    uv_handle_type type = uv_guess_handle(descriptor);
    if (type == UV_NAMED_PIPE || type == UV_TCP)
        return adopt_pipe(descriptor);
    Channel *channel = memory_allocate(sizeof *channel);
    channel->file = descriptor;
    channel->is_file =
        type != UV_TTY || uv_tty_init(uv_default_loop(), &channel->tty, descriptor, true) != 0;
    return channel;
}

void channel_close(Channel *channel)
{
    if (!channel)
        return;
    if (channel->is_file) {
        if (channel->file != STANDARD_INPUT)
            uv_fs_close(NULL, &(uv_fs_t){0}, channel->file, NULL);
        free(channel);
        return;
    }
    if (channel->handle.type == UV_NAMED_PIPE) // whoever reads it next expects to wait
        uv_stream_set_blocking(&channel->stream, true);
    discard(channel);
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
}

// ---- Connections

static unsigned port_of(const struct sockaddr_in *address)
{
    return ntohs(address->sin_port);
}

static void on_connection(uv_stream_t *server, int status)
{
    Listener *listener = (Listener *)server;
    if (status < 0)
        return;
    Channel *channel = memory_allocate(sizeof *channel);
    struct sockaddr_in peer;
    uv_tcp_init(server->loop, &channel->tcp);
    if (uv_accept(server, &channel->stream) || listener->accepted ||
        uv_tcp_getpeername(&channel->tcp, (struct sockaddr *)&peer, &(int){sizeof peer})) {
        discard(channel);
    } else if (!peer_is_this_user(peer.sin_addr.s_addr, port_of(&peer), listener->port)) {
        report("turned away a connection to port %u: it is not from this user", listener->port);
        discard(channel);
    } else {
        uv_tcp_nodelay(&channel->tcp, true);
        listener->accepted = channel;
        has_news = true;
    }
}

Listener *listener_open(unsigned port, Error *error)
{
    Listener *listener = memory_allocate(sizeof *listener);
    struct sockaddr_in address;
    uv_ip4_addr("127.0.0.1", (int)port, &address);
    uv_tcp_init(uv_default_loop(), &listener->tcp);
    int failure = uv_tcp_bind(&listener->tcp, (struct sockaddr *)&address, 0);
    if (!failure)
        failure = uv_listen((uv_stream_t *)&listener->tcp, BACKLOG, on_connection);
    if (failure) {
        error_set(error, "cannot listen on port %u: %s", port, failure_text(failure).text);
        listener_close(listener);
        return NULL;
    }
    uv_tcp_getsockname(&listener->tcp, (struct sockaddr *)&address, &(int){sizeof address});
    listener->port = port_of(&address);
    return listener;
}

void listener_close(Listener *listener)
{
    if (!listener)
        return;
    channel_close(listener->accepted);
    discard(listener);
    uv_run(uv_default_loop(), UV_RUN_NOWAIT);
}

unsigned listener_port(const Listener *listener)
{
    return listener->port;
}

Channel *listener_accept(Listener *listener)
{
    Channel *channel = listener->accepted;
    listener->accepted = NULL;
    return channel;
}
