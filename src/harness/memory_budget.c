#include "harness/memory_budget.h"

#include <inttypes.h>

void memory_peak_frame(MemoryPeak *peak, MemoryReading reading, int64_t frame)
{
    peak->most.known |= reading.known;
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        peak->most.unasked[kind] = reading.unasked[kind];
        reading.bytes[kind] -= peak->is_trackmo ? 0 : reading.unasked[kind];
        if (reading.bytes[kind] > peak->most.bytes[kind]) {
            peak->most.bytes[kind] = reading.bytes[kind];
            peak->frame[kind] = frame;
        }
    }
}

void memory_peak_finish(const MemoryPeak *peak, const Part *part, Result *result)
{
    static const char *const names[] = {"chip RAM", "memory"}, *const keys[] = {"max-chip",
                                                                                "max-memory"};
    const uint32_t limits[] = {part->max_chip, part->max_memory};
    for (int kind = 0; kind < MEMORY_KINDS; kind++) {
        if (!limits[kind])
            continue;
        int64_t bytes = peak->most.bytes[kind];
        bool within = peak->most.known && bytes <= limits[kind];
        Error line;
        if (peak->most.known)
            error_set(&line,
                      "%" PRId64 " bytes (%" PRId64 "K) of %s in frame %" PRId64 ", %s %s %gK",
                      bytes, (bytes + 1023) / 1024, names[kind], peak->frame[kind],
                      within ? "within" : "over", keys[kind], limits[kind] / 1024.0);
        else
            error_set(&line, "%s cannot be measured: no program has started under an exec",
                      keys[kind]);
        result_add(result, within ? NOTE_PASS : NOTE_FAILURE, part->heading->value, line.text);
        result->is_untested |= !peak->most.known;
        if (peak->is_trackmo || !peak->most.unasked[kind])
            continue;
        error_set(&line,
                  "the executable also takes %" PRId64
                  " bytes of %s without asking, which %s does not count",
                  peak->most.unasked[kind], names[kind], keys[kind]);
        result_add(result, NOTE_REMARK, part->heading->value, line.text);
    }
}
