// Who is at the other end of a TCP connection within this computer.
#ifndef OCS_OS_PEER_H
#define OCS_OS_PEER_H

#include <stdbool.h>
#include <stdint.h>

// For the socket at that IPv4 address, in network order, and port, which is connected to
// 127.0.0.1 at `own_port`. False if the system cannot tell.
bool peer_is_this_user(uint32_t address, unsigned port, unsigned own_port);

#endif
