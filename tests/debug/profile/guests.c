#include "debug/profile/guests.h"

#include "support/packing.h"

#include <stdlib.h>
#include <string.h>

void save_paced(Paced knobs)
{
    Bytes program = scratch_read(PROGRAMS "/paced.exe");
    Bytes words = WORDS(knobs.way, knobs.work_lines, knobs.heavy_at, knobs.heavy_lines,
                        knobs.blit_rows, knobs.marks);
    size_t at = 0;
    while (memcmp(program.data + at, "KNOB", 4) != 0)
        assert_true(++at + 4 + words.size <= program.size);
    memcpy(program.data + at + 4, words.data, words.size);
    pack_save("a.exe", program);
}

unsigned line_with(const char *source, const char *text)
{
    const char *found = expect_status(0, shell("grep -nF '%s' '" SOURCES "/%s'", text, source));
    return (unsigned)strtoul(found, NULL, 10);
}
