// The one loop: it ticks the debugger and polls whichever faces are attached. No face ever waits,
// so each is answered while the machine runs.
//
//     Loop loop = {.debugger = debugger};
//     loop_add(&loop, window);
//     loop_add(&loop, gdb);
//     loop_run(&loop);
#ifndef OCS_FRONT_LOOP_H
#define OCS_FRONT_LOOP_H

#include "debug/control/debugger.h"

enum { MOST_FACES = 5 };

typedef struct Face Face;

typedef struct {
    Debugger *debugger;
    Face *faces[MOST_FACES]; // borrowed
    size_t count;
    bool quitting; // the user has asked to end ocsemu
} Loop;

// The first member of a face's own struct. All functions but `poll` may be NULL.
struct Face {
    // Serves one request that has come by a channel (os/channel.h), and returns whether there was
    // one. It is called after each tick, and at least every 20 ms.
    bool (*poll)(Face *face);
    // A run has ended, whichever face began it.
    void (*stopped)(Face *face);
    // Ctrl-C has come, and has ended the run if there was one. Unless a face takes it, the loop
    // ends.
    bool (*takes_ctrl_c)(Face *face, bool was_running);
    void (*close)(Face *face);

    bool holds_loop; // the loop ends when no face does
    Loop *loop;
};

// Faces are polled in the order in which they were added. NULL adds none.
void loop_add(Loop *loop, Face *face);

// It leaves the debugger stopped.
void loop_run(Loop *loop);

// For a face that has itself ticked a run to its end.
void loop_tell_stop(Loop *loop);

// Takes NULL.
void face_close(Face *face);

#endif
