// Names and source lines for guest addresses, from hunk executables, ELF files and vasm's listings.
//
//     Symbols symbols = {0};
//     symbols_add_inputs(&symbols, emulation, &error);
//     ...
//     symbols_follow(&symbols, machine);
//     puts(symbols_describe(&symbols, pc).text); // "$C01234 draw+$12 (roto.c:40)"
//     symbols_free(&symbols);
//
// A file's sections come and go as the guest loads and overwrites them, and look-ups see only those
// that are in memory. Strings belong to the table, are safe to print, and last as long as their
// file.
#ifndef OCS_DEBUG_SYMBOLS_H
#define OCS_DEBUG_SYMBOLS_H

#include "debug/symbols/files/symbol_file.h"
#include "debug/symbols/sources.h"
#include "session/emulation.h"

typedef struct {
    SymbolFile file;
    char *path;
    Bytes elf; // all of an ELF file, for GDB
    Placement placement;
    bool is_unasked; // it only lay beside the program, so nothing but an exact match will do
    bool is_sought;  // by its content, since it is not the program that the ROM loads
} PlacedFile;

typedef struct Finder Finder;

// All zero is an empty table. Where files overlap, the one that was added last counts.
typedef struct {
    PlacedFile *items;
    size_t count;
    uint32_t generation; // changes whenever a section comes, goes or moves
    uint32_t pc;         // when it last followed the guest
    Sources *sources;
    StringList notes;          // for the user: why a file beside the program was passed over
    Error failure;             // or why one that was asked for cannot be read
    SymbolFile program;        // the executable, to tell which files are of its build
    uint32_t programs_started; // when the files were last placed with it
    Finder *finder;            // NULL while no file is sought
} Symbols;

// ---- Loading

// Takes what the executable holds, the files beside it that belong to its build, and those that the
// user has named. Only the last kind can fail.
bool symbols_add_inputs(Symbols *symbols, const Emulation *emulation, Error *error);

// What came of that, for a caller who has not made the call.
static inline bool symbols_check(const Symbols *symbols, Error *error)
{
    return !symbols->failure.text[0] || FAIL(error, "%s", symbols->failure.text);
}

// A file that was added under the same path is replaced. NULL on failure.
const PlacedFile *symbols_add(Symbols *symbols, const SymbolInput *input, Error *error);
void symbols_free(Symbols *symbols);

// ---- Following the guest

// Call it before a look-up, in the past too. It knows the running part at once, and searches all
// memory for the others twice a second.
void symbols_follow(Symbols *symbols, const ocs_machine *machine);

// The same with a search, which takes about as long as a frame does: for a stop.
void symbols_search(Symbols *symbols, const ocs_machine *machine);

// Whether parts can come and go, so that symbols_notice is of use.
static inline bool symbols_are_sought(const Symbols *symbols)
{
    return symbols->finder != NULL;
}

// Call it before each instruction, and a part is known before its first one runs. It is cheap. True
// if the generation has changed.
bool symbols_notice(Symbols *symbols, const ocs_machine *machine, uint32_t pc);

// Who does not call that calls this after each call and return, if parts are sought. A file that
// was not asked for must match exactly, so it has to be seen before its code has changed itself.
void symbols_glance(Symbols *symbols, const ocs_machine *machine);

// ---- From an address

typedef struct {
    const char *symbol; // the routine: the nearest label at or before it that is not local, or NULL
    uint32_t offset;    // from there
    const char *local;  // a local label at the very address, as "Draw.loop", or NULL
    const char *source; // as the tool wrote it, but with forward slashes, or NULL
    uint32_t line;
    bool starts_statement;  // so that a step by lines may stop here
    const PlacedFile *file; // or NULL
} Location;

Location symbols_locate(const Symbols *symbols, uint32_t address);

typedef struct {
    char text[256];
} AddressText;

// "draw+$12", or "" where no symbol is known.
AddressText symbols_name(const Symbols *symbols, uint32_t address);

// "$C01234 draw+$12 (roto.c:40)", or as much of that as is known.
AddressText symbols_describe(const Symbols *symbols, uint32_t address);

// How many inlined calls the address lies in.
unsigned symbols_inlined_depth(const Symbols *symbols, uint32_t address);

// One of the frames at an address, from 0 for the innermost to symbols_inlined_depth() for the real
// routine. An inlined one has its function as `symbol`, and each outer one has the line of the
// call. For a caller, pass the return address less 1.
Location symbols_locate_frame(const Symbols *symbols, uint32_t address, unsigned level);

// ---- From a name

typedef enum { NAME_UNKNOWN, NAME_NOT_IN_MEMORY, NAME_LABEL, NAME_EQUATE } NameKind;

typedef struct {
    NameKind kind;
    uint32_t value; // if it is not in memory: where it must come to lie, or 0
    uint32_t size;  // of what a label stands before, or 0
    unsigned unit;  // 1, 2 or 4 if that is data which begins with an item of this size, or 0
} Meaning;

typedef struct {
    const char *name; // "main" also finds "_main"; a local label is "Draw.loop" or ".loop"
    const char *file; // NULL, or a symbol file's name, with or without its folders and extension
    uint32_t pc;      // the part and routine that lie here come first
} NameQuery;

Meaning symbols_look_up(const Symbols *symbols, NameQuery query);

// A label that is in memory, or an equate, with the running part's first. "roto:Start" names a
// file.
bool symbols_find(const Symbols *symbols, const char *name, uint32_t *address);

// In rising order, and each once. The caller frees `items`.
typedef struct {
    uint32_t *items;
    size_t count;
} AddressList;

void address_list_add(AddressList *list, uint32_t address);
void address_list_sort(AddressList *list);

// Every label of that name in memory, and every place where a function of that name is inlined.
// False if no file has the name.
bool symbols_name_addresses(const Symbols *symbols, NameQuery query, AddressList *addresses);

typedef void NameVisitor(void *context, const char *name);
void symbols_list(const Symbols *symbols, NameVisitor *visit, void *context);

// ---- From a source line

// Every place in memory where the line begins, or else the next line that has code. `source` may
// leave out folders, or be where the file is on this host. Returns the line that was taken, with no
// addresses if its part is not in memory, or 0 if there is no such code at all.
uint32_t symbols_line_addresses(const Symbols *symbols, const char *source, uint32_t line,
                                AddressList *addresses);

// The full name of the first source that `source` can mean, or NULL.
const char *symbols_source_named(const Symbols *symbols, const char *source);

// The text of a Location's source, or NULL if it cannot be found.
const SourceText *symbols_source_text(const Symbols *symbols, const char *source);

#endif
