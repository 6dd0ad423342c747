#include "debug/hazards/hazard.h"

#include "util/strings.h"

#include <stdio.h>

// Users' suppressions hold these names, so they never change.
static const struct {
    const char *name, *consequence;
} kinds[HAZARD_KINDS] = {
    [HAZARD_INTERRUPT_REGISTER] = {"interrupt-register",
                                   "Whatever code the interrupt happens to hit goes on with a "
                                   "wrong value."},
    [HAZARD_BLITTER_BUSY] = {"blitter-busy",
                             "The blitter's registers are live, so the rest of that blit goes "
                             "wrong, often in other memory."},
    [HAZARD_BLIT_PENDING] = {"blit-pending",
                             "Which of the two gets there first depends on the DMA load and the "
                             "kind of RAM that the code is in."},
    [HAZARD_UNWRITTEN_READ] = {"unwritten-read",
                               "An emulator's RAM starts as zeros, and a real machine's does not."},
    [HAZARD_UNWRITTEN_DMA] = {"unwritten-dma",
                              "A real machine shows, plays or copies whatever its RAM last held."},
    [HAZARD_STRAY_WRITE] = {"stray-write",
                            "On another machine the system or another program has something "
                            "there."},
    [HAZARD_STACK_OVERFLOW] = {"stack-overflow", "It overwrites whatever lies below the stack."},
    [HAZARD_DMA_OUTSIDE_CHIP] = {"dma-outside-chip",
                                 "Agnus drops the upper address bits, so it reaches other memory, "
                                 "and not the same with every Agnus."},
    [HAZARD_COPPER_RUNAWAY] = {"copper-runaway",
                               "The copper takes whatever follows as instructions, which can write "
                               "any register."},
    [HAZARD_COPPER_PROTECTED] = {"copper-protected",
                                 "The copper halts there, and the rest of its list is not run."},
    [HAZARD_WRITE_ONLY_READ] = {"write-only-read",
                                "The chip takes the read for a write of whatever was last on the "
                                "bus."},
    [HAZARD_PREFETCH_MODIFIED] = {"prefetch-modified",
                                  "The CPU runs the old word, unless an interrupt comes between."},
    [HAZARD_STEP_TOO_FAST] = {"step-too-fast",
                              "A real drive may miss the step, and then reads the wrong track."},
    [HAZARD_READ_TOO_SOON] = {"read-too-soon",
                              "A real drive gives noise, or the track that it is leaving."},
    [HAZARD_UAE_CALL] = {"uae-call", "A real A500 has nothing at that address, and crashes."},
    [HAZARD_EXCEPTION] = {"exception", "On a real machine this is a Guru Meditation or a freeze."},
};

const char *hazard_name(HazardKind kind)
{
    return kinds[kind].name;
}

const char *hazard_consequence(HazardKind kind)
{
    return kinds[kind].consequence;
}

bool hazard_named(const char *name, HazardKind *kind, Error *error)
{
    error_set(error, "no finding is called '%.100s'; the names are", name);
    for (*kind = 0; *kind < HAZARD_KINDS; ++*kind) {
        if (string_equal_any_case(name, hazard_name(*kind))) {
            error->text[0] = '\0';
            return true;
        }
        error_set(error, "%s%s %s", error->text, *kind ? "," : "", hazard_name(*kind));
    }
    return false;
}

AddressText culprit_describe(Culprit culprit, const Symbols *symbols)
{
    AddressText text;
    snprintf(text.text, sizeof text.text, "%sPC %.240s", culprit.is_copper ? "copper " : "",
             symbols_describe(symbols, culprit.pc).text);
    return text;
}
