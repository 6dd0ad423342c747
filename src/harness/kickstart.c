#include "harness/kickstart.h"

#include "core/media/hunk.h"
#include "harness/sweep.h"

enum { TRIAL_FRAMES = 500 };

#define ADVICE "; give vasm -kick1hunks, and keep BSS in a section of its own"

bool suits_kickstart_1(const char *path, Bytes executable, Error *error)
{
    HunkNeeds needs = hunk_needs(executable.data, executable.size);
    if (needs.refused)
        return FAIL(error, "%s: it has %s, which Kickstart 1.3 cannot load" ADVICE, path,
                    needs.refused);
    if (!needs.has_uncleared_tail)
        return true;
    MachineOptions machine = machine_options_default();
    Sweep sweep;
    bool ok = true;
    sweep_run(&sweep, (PathList){&path, 1}, &machine, &(SweepSettings){.frames = TRIAL_FRAMES},
              &(Error){0});
    for (size_t i = 0; sweep.count > 0 && i < sweep.items->findings.count; i++) {
        const Finding *finding = &sweep.items->findings.items[i];
        if (finding->first.kind == HAZARD_NEEDS_KICKSTART_2 && finding->first.address != NOWHERE)
            ok = FAIL(error,
                      "%s: it counts on zeros at the end of a code or data hunk, which Kickstart "
                      "1.3 does not clear" ADVICE,
                      path);
    }
    sweep_free(&sweep);
    machine_options_free(&machine);
    return ok;
}
