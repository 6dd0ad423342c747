// Fast RAM as a chain of Zorro II memory boards, the largest first. A ROM places them one after
// the other from $200000, which is where they already are.
#include "core/machine/machine.h"

enum {
    TYPE = 0x00,
    PRODUCT = 0x04,
    MANUFACTURER_HIGH = 0x10,
    MANUFACTURER_LOW = 0x14,
    FIRST_CONTROL_REGISTER = 0x40,
    BASE_ADDRESS = 0x48,
    SHUT_UP = 0x4C,
    TYPE_ZORRO_II_MEMORY = 0xE0,
    TEST_MANUFACTURER = 2011, // the number set aside for home-made boards
};

static uint32_t next_board_size(const ocs_machine *machine)
{
    uint32_t left = machine->config.fast_size - machine->memory.fast_configured;
    return left ? 1U << (31 - __builtin_clz(left)) : 0;
}

static unsigned description_byte(unsigned offset, uint32_t size)
{
    switch (offset) {
    case TYPE: return TYPE_ZORRO_II_MEMORY | (unsigned)(__builtin_ctz(size / PAGE_BYTES) + 1) % 8;
    case PRODUCT: return 1;
    case MANUFACTURER_HIGH: return TEST_MANUFACTURER >> 8;
    case MANUFACTURER_LOW: return TEST_MANUFACTURER & 0xFF;
    default: return 0;
    }
}

// Each byte is two nibbles, at the top of two words. Most are stored inverted.
uint16_t autoconfig_read(const ocs_machine *machine, uint32_t address)
{
    uint32_t size = next_board_size(machine);
    if (!size)
        return 0xFFFF;
    unsigned offset = address & 0xFC, byte = description_byte(offset, size);
    if (offset != TYPE && offset != FIRST_CONTROL_REGISTER)
        byte = ~byte;
    return (uint16_t)((address & 2 ? byte << 12 : byte << 8) | 0x0FFF);
}

void autoconfig_write(ocs_machine *machine, uint32_t address)
{
    if ((address & 0xFE) == BASE_ADDRESS || (address & 0xFE) == SHUT_UP)
        machine->memory.fast_configured += next_board_size(machine);
}
