#include "front/gdb/connection.h"

#include <arpa/inet.h>
#include <errno.h>
#include <netinet/tcp.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

enum { CTRL_C = 3, CLOSED = -1 };

bool connection_listen(Connection *connection, Debugger *debugger, unsigned port, Error *error)
{
    struct sockaddr_in address = {.sin_family = AF_INET,
                                  .sin_port = htons((uint16_t)port),
                                  .sin_addr = {htonl(INADDR_LOOPBACK)}};
    int listener = socket(AF_INET, SOCK_STREAM | SOCK_CLOEXEC, 0);
    *connection = (Connection){.listener = listener, .socket = -1, .debugger = debugger};
    if (listener < 0 || setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) ||
        bind(listener, (struct sockaddr *)&address, sizeof address) || listen(listener, 1) ||
        getsockname(listener, (struct sockaddr *)&address, &(socklen_t){sizeof address}))
        return FAIL(error, "cannot listen on port %u: %s", port, strerror(errno));
    connection->port = ntohs(address.sin_port);
    return true;
}

bool connection_accept(Connection *connection)
{
    if (debugger_wait_for_input(connection->debugger, connection->listener))
        connection->socket = accept4(connection->listener, NULL, NULL, SOCK_CLOEXEC);
    close(connection->listener);
    connection->listener = -1;
    if (connection->socket < 0)
        return false;
    setsockopt(connection->socket, IPPROTO_TCP, TCP_NODELAY, &(int){1}, sizeof(int));
    return true;
}

void connection_close(Connection *connection)
{
    if (connection->listener >= 0)
        close(connection->listener);
    if (connection->socket >= 0)
        close(connection->socket);
    connection->listener = connection->socket = -1;
}

static int read_byte(Connection *connection)
{
    if (connection->next == connection->end) {
        if (connection->socket < 0 ||
            !debugger_wait_for_input(connection->debugger, connection->socket))
            return CLOSED;
        ssize_t count = read(connection->socket, connection->buffer, sizeof connection->buffer);
        if (count <= 0)
            return CLOSED;
        connection->next = 0;
        connection->end = (size_t)count;
    }
    return connection->buffer[connection->next++];
}

static void write_text(Connection *connection, const char *text)
{
    for (ssize_t sent = 0; *text && sent >= 0; text += MAX(sent, 0))
        sent = send(connection->socket, text, strlen(text), MSG_NOSIGNAL);
}

static uint8_t checksum(const char *text)
{
    uint8_t sum = 0;
    while (*text)
        sum += (uint8_t)*text++;
    return sum;
}

// After its '$'. False if it is too long or damaged.
static bool read_packet(Connection *connection, char *text)
{
    size_t length = 0;
    for (int byte; (byte = read_byte(connection)) != '#';) {
        if (byte == CLOSED || length == GDB_PACKET_SIZE)
            return false;
        text[length++] = (char)byte;
    }
    text[length] = '\0';
    char digits[3] = "";
    for (int i = 0; i < 2; i++)
        digits[i] = (char)read_byte(connection);
    return strtoul(digits, NULL, 16) == checksum(text);
}

// Between packets come only acknowledgements and Ctrl-C. Anything else is not GDB, but perhaps a
// web page that has had a browser send a request here, and `monitor` can write files.
bool connection_receive(Connection *connection, char text[GDB_PACKET_SIZE + 1])
{
    for (;;) {
        int byte = read_byte(connection);
        if (byte == '+' || byte == '-' || byte == CTRL_C)
            continue;
        if (byte != '$')
            return false;
        bool is_good = read_packet(connection, text);
        write_text(connection, is_good ? "+" : "-");
        if (is_good)
            return true;
    }
}

void connection_send(Connection *connection, const char *text)
{
    char *packet = string_format("$%s#%02x", text, checksum(text));
    write_text(connection, packet);
    free(packet);
}

bool connection_interrupted(Connection *connection)
{
    while (connection->next < connection->end ||
           poll(&(struct pollfd){.fd = connection->socket, .events = POLLIN}, 1, 0) > 0) {
        int byte = read_byte(connection);
        if (byte == CTRL_C || byte == CLOSED)
            return true;
    }
    return false;
}
