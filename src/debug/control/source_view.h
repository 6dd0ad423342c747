// Lines of source text as a view. They last as long as the symbols.
#ifndef OCS_DEBUG_SOURCE_VIEW_H
#define OCS_DEBUG_SOURCE_VIEW_H

#include "debug/inspect/json.h"
#include "debug/inspect/place.h"

typedef struct {
    uint32_t number;
    const char *text; // NULL if it is not known
    bool is_current;
} SourceLine;

typedef struct {
    const char *source; // as the symbols name it
    uint32_t line;
} SourcePlace;

typedef struct {
    const char *source, *path; // the second is where it was found on this host
    SourceLine *items;
    size_t count;
} Listing;

SourceLine view_source_line(const Debugger *debugger, uint32_t address);

// For FILE:LINE, a line of the file that `near` is in, or an address. NULL is the PC.
bool source_place_named(const Debugger *debugger, const char *text, const char *near,
                        SourcePlace *place, Error *error);
bool view_listing(const Debugger *debugger, SourcePlace first, uint32_t count, Listing *view,
                  Error *error);

Serialiser source_line_json, listing_json;

#endif
