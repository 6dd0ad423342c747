// The packets of GDB's remote protocol.
#ifndef OCS_DEBUG_GDB_CONNECTION_H
#define OCS_DEBUG_GDB_CONNECTION_H

#include "os/channel.h"

enum { GDB_PACKET_SIZE = 16384 };

typedef enum { RECEIVED_NOTHING, RECEIVED_PACKET, RECEIVED_CTRL_C, RECEIVED_END } Received;

// All zero is a closed one.
typedef struct {
    Channel *channel;
    enum { BETWEEN_PACKETS, IN_PACKET, IN_CHECKSUM } state;
    char packet[GDB_PACKET_SIZE + 1];
    char digits[3];
    size_t length;
} Connection;

void connection_close(Connection *connection);

// It does not wait. A good packet's text is left in `packet`.
Received connection_receive(Connection *connection);
void connection_send(Connection *connection, const char *text);

#endif
