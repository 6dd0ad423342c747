// What the adapter's files share. To add a request, add a row to one of the tables.
#ifndef OCS_FRONT_DAP_ADAPTER_H
#define OCS_FRONT_DAP_ADAPTER_H

#include "debug/control/units.h"
#include "debug/hazards/findings.h"
#include "front/console/console.h"
#include "front/dap/dap.h"
#include "front/dap/settings.h"
#include "front/dap/wire.h"

// An object without the members whose value is NULL. It takes over the values.
#define OBJECT(...) object_of((const JsonMember[]){__VA_ARGS__, {0}})
json_t *object_of(const JsonMember *members);

typedef enum {
    PHASE_SEEKING,     // the start that "from" names
    PHASE_CONFIGURING, // until the editor has set its breakpoints
    PHASE_STOPPED,
    PHASE_RUNNING,
} Phase;

typedef struct Handle Handle;

// One launch, and its restarts with the same settings.
typedef struct {
    json_t *arguments;
    LaunchSettings settings;
    Emulation *emulation;
    Debugger *debugger;
    Director director;
    Face *window;
    Loop loop;
    Console console;
    Findings findings;

    // As the editor has last been told.
    Phase phase;
    Moment moment;
    unsigned builds, breakpoint_changes;
    uint32_t generation;
    size_t findings_told;
    int64_t repeats_told;

    Stride last_steps[UNIT_COUNT]; // which a step back undoes
    struct {
        Handle *items;
        size_t count;
    } handles; // what each variablesReference stands for, until the machine moves
} Session;

typedef enum { GROUP_LINES, GROUP_FUNCTIONS, GROUP_CODE, GROUP_DATA, GROUP_FILTERS } WishGroup;

// A breakpoint as the editor has asked for it. It outlasts sessions, and need not make sense yet.
typedef struct {
    int id;
    WishGroup group;
    json_t *asked;   // with the "path" of its source
    json_t *told;    // the last Breakpoint that the editor got
    unsigned number; // in the debugger's list, or 0
    char *failure;   // why it has none, or NULL
} Wish;

typedef struct {
    Face face;
    WireReader reader;
    FILE *output;
    WindowOpener *open_window;
    char *first_folder;
    json_int_t seq;
    json_t *queue;       // of requests that have not been begun
    json_t *held_events; // that must follow the response that is being made, or NULL
    StringBuilder text;  // output that has not been sent,
    const char *category;
    bool input_has_ended, has_ended;
    Error failure; // for the exit status

    json_t *client; // the arguments of "initialize"
    bool is_configured, passes_crashes;
    struct {
        Wish *items;
        size_t count;
    } wishes;
    int last_id; // of the wishes
    json_int_t first_handle;

    Session *session; // or NULL
    // Requests that are answered later, or NULL.
    json_t *starting; // launch or restart
    json_t *ending;   // terminate, disconnect, or a restart with other settings
    json_t *command;  // of the console, which runs the machine
} Adapter;

typedef struct {
    Adapter *adapter;
    Session *session;
    Debugger *debugger;
    json_t *message, *arguments;
    json_t *body;     // for the response, or NULL
    bool is_deferred; // the handler has kept the message
    Error *error;
} Request;

typedef enum {
    NEEDS_SESSION = 1 << 0,
    NEEDS_STOP = 1 << 1 | NEEDS_SESSION,
    IS_URGENT = 1 << 2, // it is served while others wait for the machine to arrive
} Need;

// A table ends with a row that has no name.
typedef struct {
    const char *name;
    bool (*serve)(Request *request);
    unsigned needs;
    const char *shape;        // of the arguments, as for check_shape
    const char *capabilities; // that it backs, without their "supports"
} RequestKind;

extern const RequestKind launch_requests[], running_requests[], breakpoint_requests[],
    stack_requests[], variable_requests[], memory_requests[], repl_requests[], extra_requests[];

// ---- adapter.c

// `shape` is like "name:s line:i?". The types are s, i, b, a and o, and ? marks what may be absent.
bool check_shape(const json_t *object, const char *shape, Error *error);

// NULL, 0 or false if it is absent.
const char *text_at(const json_t *object, const char *key);
json_int_t number_at(const json_t *object, const char *key);
bool flag_at(const json_t *object, const char *key);

// What the editor calls the first line or column.
int first_line(const Adapter *adapter);
int first_column(const Adapter *adapter);

// Each takes over the body, which may be NULL.
bool answer(Request *request, json_t *body); // always true
void send_event(Adapter *adapter, const char *name, json_t *body);

// Keeps the request in `place`, and is always true. The second answers it, if there is one.
bool defer(Request *request, json_t **place);
void answer_deferred(Adapter *adapter, json_t **place, json_t *body, const char *failure);

void send_output(Adapter *adapter, const char *category, const char *text);
void send_line(Adapter *adapter, const char *category, const char *text);

// ---- launch.c

void session_follow(Adapter *adapter); // its start, and a program that the window has opened
void session_end(Adapter *adapter);    // once its loop has ended

// ---- running.c

void running_begin(Adapter *adapter);
void running_follow(Adapter *adapter); // runs and jumps that no request has implied
void running_tell_stop(Adapter *adapter);
void running_tell_edit(Adapter *adapter);

// ---- breakpoints.c

json_t *exception_filters(void);
void wishes_plant(Adapter *adapter); // all anew, in a new program
void wishes_follow(Adapter *adapter);
const Wish *wish_numbered(const Adapter *adapter, unsigned number); // or NULL
void wishes_free(Adapter *adapter);

// ---- stack.c

bool take_unit(Request *request, Unit *unit);
int thread_of(Unit unit);

// The scope of a frame, for which `state` is the room. 0 is the CPU's innermost.
bool frame_scope(Request *request, json_int_t id, FrameState *state, Scope *scope);
Unit unit_of_frame(json_int_t id);

// Whether the editor's file can be the program's source of that name.
bool check_source(const Debugger *debugger, const char *path, Error *error);

// Where the editor finds a source of the symbols, or NULL. The caller frees it.
char *editors_path(const Adapter *adapter, const char *source);

// Adds "line", and the source under that key, if the place has them.
void add_source(const Adapter *adapter, json_t *object, const char *key, const NamedAddress *at);

// ---- variables.c

void handles_forget(Adapter *adapter);
bool evaluate_expression(Request *request, const char *expression);

// ---- memory.c

json_t *reference_to(uint32_t address);
bool parse_reference(const char *text, json_int_t offset, int64_t *address, Error *error);

// ---- repl.c

void repl_tell_stop(Adapter *adapter);

// ---- extras.c

void findings_follow(Adapter *adapter);

#endif
