#include "front/gdb/connection.h"

#include "util/memory.h"

#include <stdlib.h>
#include <string.h>

enum { CTRL_C = 3 };

void connection_close(Connection *connection)
{
    channel_close(connection->channel);
    connection->channel = NULL;
}

static void write_text(Connection *connection, const char *text)
{
    if (connection->channel)
        channel_write(connection->channel, text, strlen(text));
}

static uint8_t checksum(const char *text)
{
    uint8_t sum = 0;
    while (*text)
        sum += (uint8_t)*text++;
    return sum;
}

// Between packets come only acknowledgements and Ctrl-C. Anything else is not GDB, but perhaps a
// web page that has had a browser send a request here, and `monitor` can write files.
static Received take_between_packets(Connection *connection, int byte)
{
    if (byte == '$') {
        connection->state = IN_PACKET;
        connection->length = 0;
    }
    if (byte == CTRL_C)
        return RECEIVED_CTRL_C;
    return byte == '$' || byte == '+' || byte == '-' ? RECEIVED_NOTHING : RECEIVED_END;
}

static Received take_in_packet(Connection *connection, int byte)
{
    if (byte != '#' && connection->length == GDB_PACKET_SIZE)
        return RECEIVED_END;
    connection->packet[connection->length++] = (char)(byte == '#' ? '\0' : byte);
    if (byte == '#') {
        connection->state = IN_CHECKSUM;
        connection->length = 0;
    }
    return RECEIVED_NOTHING;
}

static Received take_in_checksum(Connection *connection, int byte)
{
    connection->digits[connection->length++] = (char)byte;
    if (connection->length < 2)
        return RECEIVED_NOTHING;
    bool is_good = strtoul(connection->digits, NULL, 16) == checksum(connection->packet);
    write_text(connection, is_good ? "+" : "-");
    connection->state = BETWEEN_PACKETS;
    return is_good ? RECEIVED_PACKET : RECEIVED_NOTHING;
}

Received connection_receive(Connection *connection)
{
    Received received = RECEIVED_NOTHING;
    for (int byte; !received && (byte = channel_read(connection->channel)) != CHANNEL_EMPTY;) {
        if (byte == CHANNEL_ENDED)
            return RECEIVED_END;
        switch (connection->state) {
        case BETWEEN_PACKETS: received = take_between_packets(connection, byte); break;
        case IN_PACKET: received = take_in_packet(connection, byte); break;
        case IN_CHECKSUM: received = take_in_checksum(connection, byte); break;
        }
    }
    return received;
}

void connection_send(Connection *connection, const char *text)
{
    char *packet = string_format("$%s#%02x", text, checksum(text));
    write_text(connection, packet);
    free(packet);
}
