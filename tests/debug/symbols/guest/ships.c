// A guest program for the tests of C's variables. They find its lines by their text.
typedef unsigned short UWORD;

enum Mode { IDLE, RUN = 5, BACK = -1 };

struct Point {
    short x, y;
};

typedef struct Ship {
    struct Point at;
    unsigned flags : 3;
    int tilt : 5;
    enum Mode mode;
    const char *name;
    struct Ship *next;
    union {
        long l;
        unsigned char b[4];
    };
} Ship;

Ship ships[2] = {{{1, -2}, 5, -3, RUN, "one", &ships[1], {0x01020304}},
                 {{3, 4}, 1, 1, BACK, "two", 0, {0}}};
static UWORD grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
volatile int counter = -7;
volatile float ratio = 1.5F;
volatile long long big = -5000000000LL;
__attribute__((section(".data_c"))) UWORD copper[4] = {0x180, 0xF00, 0xFFFF, 0xFFFE};
volatile int frame;

static inline __attribute__((always_inline)) int twice(int amount)
{
    counter += amount;
    return amount + amount;
}

int discarded(int z)
{
    return z + counter + counter;
}

__attribute__((noipa)) int move(Ship *ship, short by)
{
    int moved = ship->at.x + by;
    ship->at.x = (short)moved;
    frame = twice(moved);
    return twice(by) + grid[by & 1][1];
}

__attribute__((noipa)) int fly(int steps)
{
    int sum = 0;
    for (int i = 0; i < steps; i++)
        sum += move(&ships[i & 1], (short)(i + 1));
    return sum;
}

__attribute__((noipa)) int peek(const volatile void *byte)
{
    return *(const volatile char *)byte;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's name for the entry
__attribute__((used, section(".text.unlikely"))) int _start(void)
{
    counter += fly(12) + peek(&ratio) + peek(&big) + peek(copper);
    return 0;
}
