// Steers a debugger through time for someone who is watching: it goes to any frame, loops a marked
// stretch, and takes up each new build at the same moment and with the same input. It is a face of
// the loop, and comes before the window, which is its keys and its screen.
#ifndef OCS_FRONT_DIRECTOR_H
#define OCS_FRONT_DIRECTOR_H
#include "front/loop.h"
#include "front/meter.h"
#include "front/start.h"
#include "session/watch.h"

typedef enum { MARK_NONE, MARK_SOUGHT, MARK_MOMENT, MARK_STRETCH } MarkKind;

typedef struct {
    MarkKind kind; // MARK_SOUGHT is the start, which is looked for anew in each build
    int64_t first, last;
    bool is_users; // and not from --from
} Mark;

typedef enum {
    ERRAND_NONE,
    ERRAND_START, // to a start that is sought
    ERRAND_FRAME, // to the beginning of `destination`
    ERRAND_BREAK, // on to a breakpoint near `destination`
} Errand;

// Where the user left the machine. It outlasts a build that cannot get there, such as one of which
// only the symbols have been written so far.
typedef struct {
    int64_t frame;
    bool is_at_break;
    Moment arrival; // where the last build came to
} Stand;

typedef struct {
    Face face;
    Debugger *debugger;

    // Its owner sets these.
    Start start;
    bool watches, measures;
    bool is_attended; // a console or an editor says when the machine runs

    bool is_paused; // while it is not attended
    Mark mark;
    Meter meter;
    Errand errand;
    int64_t destination;

    StringList paths; // of the program
    Watch watch;
    unsigned builds;      // goes up when the program is replaced
    InputScript replayed; // what the user did in the last build
    size_t next_replayed;
    Stand stand;
    int64_t live_frames; // the debugger's, when it last looked

    Error notice; // the last thing that it had to say
    unsigned notices;
    bool has_failed; // to find the start in the first build
} Director;

// `paths` are those that the emulation was opened from.
void director_init(Director *director, Debugger *debugger, PathList paths);
void director_free(Director *director);

// Sets out for the start. An attended one is there when this returns.
bool director_begin(Director *director, Error *error);

// A console has broken in, or has left.
void director_attend(Director *director, bool attended);

// Call it when the emulation has loaded a state.
void director_begin_anew(Director *director);

// The frame that is under way, or about to begin. A reset does not turn it back.
int64_t director_frame(const Director *director);

// To the beginning of a frame, or as near as the history reaches.
void director_seek(Director *director, int64_t frame);

// The same by a count from where it is, or is going.
void director_skip(Director *director, int64_t frames);
void director_pause(Director *director, bool paused);

// Marks the frame that was last shown: as a moment, then as the end of a stretch, then not at all.
void director_mark(Director *director);

// Call it between two frames. What was to come from the last build, or after a seek, is forgotten.
void director_input(Director *director, InputEvent event);

// What the user has done up to now, and the script. The caller frees it.
InputScript director_past_input(const Director *director);

// Starts another program. If the files are no good, the old one goes on.
bool director_open(Director *director, PathList paths);

#endif
