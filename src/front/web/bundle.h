// What a page carries of a run: a manifest, and the files that it lists in order.
#ifndef OCS_FRONT_WEB_BUNDLE_H
#define OCS_FRONT_WEB_BUNDLE_H

#include "debug/control/debugger.h"

#include <jansson.h>

typedef struct {
    Bytes *items;
    size_t count;
} FileList;

// It owns all that it holds.
typedef struct {
    json_t *manifest;
    FileList files;
} Bundle;

typedef struct {
    bool source, rom;
    bool host_paths; // of the sources, for an editor
    bool state;      // at the start of the history, if that may not be the program's start
} BundleContents;

// Adds the machine, its input, the debugger's edits and the files to the manifest.
Bundle bundle_pack(Debugger *debugger, BundleContents contents);

// It may take the bundle's files. The options must be freed either way, and outlast the emulation.
Debugger *bundle_open(Bundle *bundle, MachineOptions *options, TextSink sink, Error *error);
void bundle_free(Bundle *bundle);

#endif
