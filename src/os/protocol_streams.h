// Standard input and output for a protocol alone. Whatever else reads "-" then gets nothing, and
// whatever else prints, a library or a child too, goes to standard error.
#ifndef OCS_OS_PROTOCOL_STREAMS_H
#define OCS_OS_PROTOCOL_STREAMS_H

#include "os/channel.h"

#include <stdio.h>

// The caller closes both.
bool protocol_streams_take(Channel **input, FILE **output, Error *error);

#endif
