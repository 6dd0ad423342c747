#include "debug/hazards/hazard.h"

#include "util/strings.h"

#include <stdio.h>

// Users' suppressions hold these names, so they never change.
static const struct {
    const char *name, *consequence, *remedy;
} kinds[HAZARD_KINDS] = {
    [HAZARD_INTERRUPT_REGISTER] =
        {"interrupt-register",
         "Whatever code the interrupt happens to hit goes on with a "
         "wrong value.",
         "Save the register when the handler begins, and restore it before the rte."},
    [HAZARD_BLITTER_BUSY] =
        {"blitter-busy",
         "The blitter's registers are live, so the rest of that blit goes "
         "wrong, often in other memory.",
         "Wait for the blitter before the first write to any of its registers."},
    [HAZARD_BLIT_PENDING] = {"blit-pending",
                             "Which of the two gets there first depends on the DMA load and the "
                             "kind of RAM that the code is in.",
                             "Wait for the blitter before touching what it writes."},
    [HAZARD_UNWRITTEN_READ] =
        {"unwritten-read", "An emulator's RAM starts as zeros, and a real machine's does not.",
         "Fill the memory first, or put it in a BSS section, or ask for MEMF_CLEAR."},
    [HAZARD_UNWRITTEN_DMA] =
        {"unwritten-dma", "A real machine shows, plays or copies whatever its RAM last held.",
         "Fill the memory, and set the pointer, before the channel is switched on."},
    [HAZARD_STRAY_WRITE] =
        {"stray-write",
         "On another machine the system or another program has something "
         "there.",
         "Check the pointer, and write only to a section or an allocation of the program's own."},
    [HAZARD_STACK_OVERFLOW] = {"stack-overflow", "It overwrites whatever lies below the stack.",
                               "Match each push with a pop, or set up a larger stack."},
    [HAZARD_DMA_OUTSIDE_CHIP] =
        {"dma-outside-chip",
         "Agnus drops the upper address bits, so it reaches other memory, "
         "and not the same with every Agnus.",
         "Put the data in a chip section, such as data_c or bss_c, or ask for MEMF_CHIP."},
    [HAZARD_COPPER_RUNAWAY] = {"copper-runaway",
                               "The copper takes whatever follows as instructions, which can write "
                               "any register.",
                               "End the list with $FFFF,$FFFE before the copper is pointed at it."},
    [HAZARD_COPPER_PROTECTED] =
        {"copper-protected", "The copper halts there, and the rest of its list is not run.",
         "Take the MOVE out or, for a blitter register, set CDANG in COPCON first."},
    [HAZARD_WRITE_ONLY_READ] =
        {"write-only-read",
         "The chip takes the read for a write of whatever was last on the "
         "bus.",
         "Write it with a plain move, from a copy kept in RAM if the old value is needed."},
    [HAZARD_PREFETCH_MODIFIED] =
        {"prefetch-modified", "The CPU runs the old word, unless an interrupt comes between.",
         "Put two more words of code between the write and the word that it changes."},
    [HAZARD_STEP_TOO_FAST] = {"step-too-fast",
                              "A real drive may miss the step, and then reads the wrong track.",
                              "Time the steps with a CIA or the beam, and not with a loop."},
    [HAZARD_READ_TOO_SOON] =
        {"read-too-soon", "A real drive gives noise, or the track that it is leaving.",
         "Wait 18 ms after the last step, and for DSKRDY or 500 ms after starting the motor."},
    [HAZARD_UAE_CALL] = {"uae-call", "A real A500 has nothing at that address, and crashes.",
                         "Read $F0FF60 first, and call it only if the trap is there."},
    [HAZARD_EXCEPTION] =
        {"exception", "On a real machine this is a Guru Meditation or a freeze.",
         "Check the instruction's operands and how it was reached, or install a handler."},
    [HAZARD_BUFFER_OVERRUN] =
        {"buffer-overrun", "It overwrites whatever lies there.",
         "Check the size, the count and the modulo against the buffer, or clip what is drawn."},
    [HAZARD_TORN_PICTURE] = {"torn-picture",
                             "The field shows part of two pictures, as a tear or a flicker.",
                             "Draw into a buffer that is not shown, or keep all the drawing ahead "
                             "of the beam or behind it."},
    [HAZARD_COPPER_RACE] =
        {"copper-race", "The field gets part of each version of the list.",
         "Change a second list and swap the two, or make the change when the copper has passed."},
    [HAZARD_INTERRUPT_STORM] =
        {"interrupt-storm", "It is entered again at once, so the main program gets no time.",
         "Clear the request in INTREQ before the rte, and for a CIA read its ICR first."},
    [HAZARD_BLIT_UNWAITED] =
        {"blit-unwaited",
         "It was over this time, but will not be on a faster CPU or with fast RAM.",
         "Wait for the blitter first: test bit 6 of DMACONR, or call WaitBlit."},
    [HAZARD_SYSTEM_MISUSE] = {"system-misuse",
                              "The built-in ROM forgives it, and a real one does not.",
                              "Change the call so that it keeps to its autodoc."},
    [HAZARD_NEEDS_KICKSTART_2] = {"needs-kickstart-2", "Most A500s have Kickstart 1.3.",
                                  "Assemble with -kick1hunks, keep BSS in a section of its own, "
                                  "and test the version before a later call."},
};

const char *hazard_name(HazardKind kind)
{
    return kinds[kind].name;
}

const char *hazard_consequence(HazardKind kind)
{
    return kinds[kind].consequence;
}

const char *hazard_remedy(HazardKind kind)
{
    return kinds[kind].remedy;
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
