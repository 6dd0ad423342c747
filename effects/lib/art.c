// The tables of effects/lib.
#include "artlib/art.h"

enum { SINE_STEPS = 1024, SINE_ONE = 1 << 14 };

int main(void)
{
    FILE *file = tool_open("sine.bin", "wb");
    for (int i = 0; i < SINE_STEPS + SINE_STEPS / 4; i++)
        put_word(file, nearest(SINE_ONE * sine((double)i / SINE_STEPS)));
    tool_close(file);
    return 0;
}
