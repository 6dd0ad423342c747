// A finished profile in the formats of other tools. Each adds to a text.
#ifndef OCS_DEBUG_PROFILE_EXPORTS_H
#define OCS_DEBUG_PROFILE_EXPORTS_H

#include "debug/inspect/json.h"
#include "debug/profile/summary.h"

typedef void Exporter(const Profiler *profiler, const char *program, StringBuilder *text);

Exporter export_speedscope, export_callgrind, export_lcov, export_json;

// Where a source is on this host or, if it is nowhere, its name as the tool wrote it.
const char *source_path(const Symbols *symbols, const char *source);

// All of export_json but the lists of frames, pictures, instructions and calls.
json_t *profile_json(const Profiler *profiler);

// Takes over the value.
void add_json(StringBuilder *text, json_t *value);

// A Cost, a Total and a Load. Times are colour clocks.
Serialiser cost_json, total_json, load_json;

#endif
