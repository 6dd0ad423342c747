// The packets of GDB's remote protocol, over one TCP connection on the loopback interface.
#ifndef OCS_DEBUG_GDB_CONNECTION_H
#define OCS_DEBUG_GDB_CONNECTION_H

#include "debug/control/debugger.h"

enum { GDB_PACKET_SIZE = 16384 };

typedef struct {
    int listener, socket; // -1 while not open
    unsigned port;
    Debugger *debugger; // whose front end stays alive during waits
    uint8_t buffer[GDB_PACKET_SIZE];
    size_t next, end;
} Connection;

// Port 0 takes any free one. The connection must be closed either way.
bool connection_listen(Connection *connection, Debugger *debugger, unsigned port, Error *error);
bool connection_accept(Connection *connection);
void connection_close(Connection *connection);

// Takes the next good packet's text. False when the other side or the user has ended it.
bool connection_receive(Connection *connection, char text[GDB_PACKET_SIZE + 1]);
void connection_send(Connection *connection, const char *text);

// Whether GDB has sent its Ctrl-C, or gone. It does not wait.
bool connection_interrupted(Connection *connection);

#endif
