// How a command shows a view: as one line of JSON, or through its own say_ function.
#ifndef OCS_FRONT_CONSOLE_VIEWS_H
#define OCS_FRONT_CONSOLE_VIEWS_H

#include "debug/control/source_view.h"
#include "debug/inspect/bitmaps.h"
#include "debug/inspect/blit.h"
#include "debug/inspect/copper.h"
#include "debug/inspect/cpu.h"
#include "debug/inspect/json.h"
#include "debug/inspect/resources.h"
#include "front/console/command.h"

// SHOW(call, blitter, &view) calls blitter_json or say_blitter.
#define SHOW(call, name, view)                                                                     \
    ((call)->console->json ? say_view(call, #name, name##_json(view)) : say_##name(call, view))

// Takes over the object, and prints it with the name as its "type".
void say_view(const Call *call, const char *name, json_t *object);

// What a stop shows too.
void show_registers(const Call *call);
void show_backtrace(const Call *call);
void say_source_line(const Call *call, const SourceLine *view);
void say_instruction(const Call *call, const InstructionView *view);
void say_copper_instruction(const Call *call, const CopperInstruction *view);
void say_blit_progress(const Call *call, const BlitterView *view);

bool command_why(Call *call);

// Takes the next word only if the program has registered it.
bool accept_resource(Call *call, ResourceKind kind, Resource *resource);

// Saves them as one picture, and frees them.
bool save_bitmaps(Call *call, Bitmaps *bitmaps, const char *path);

#endif
