// Streams of bytes that are read without waiting: standard input, files and local TCP connections.
// One call sleeps until any of them has news.
#ifndef OCS_OS_CHANNEL_H
#define OCS_OS_CHANNEL_H

#include "util/error.h"

#include <stddef.h>

typedef struct Channel Channel;
typedef struct Listener Listener;

enum { CHANNEL_EMPTY = -1, CHANNEL_ENDED = -2 };

// "-" is standard input. NULL on failure.
Channel *channel_open(const char *path, Error *error);
Channel *channel_adopt(int descriptor);
void channel_close(Channel *channel);

// The next byte, CHANNEL_EMPTY if it has not come yet, or CHANNEL_ENDED.
int channel_read(Channel *channel);

// For a connection. What the other side no longer takes is dropped.
void channel_write(Channel *channel, const void *data, size_t size);

// Takes in what has come for the channels and listeners, waiting that long for something to.
void channels_wait(int milliseconds);

// On 127.0.0.1. Port 0 takes any that is free. NULL on failure.
Listener *listener_open(unsigned port, Error *error);
void listener_close(Listener *listener);
unsigned listener_port(const Listener *listener);

// A connection that has come from a process of this user's, or NULL. Other users are turned away.
Channel *listener_accept(Listener *listener);

#endif
