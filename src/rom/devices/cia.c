// ciaa.resource and ciab.resource, which share out each CIA's five interrupts. Reading ICR clears
// it, so what was read is kept until its interrupt is enabled or a program asks.
#include "rom/devices/devices.h"

extern const void *const cia_functions[];

enum { ICR_BITS = 5, ICR_ALL = (1 << ICR_BITS) - 1, SERVER_PRIORITY = 120 };

typedef struct {
    Library library;
    uint32_t address;
    uint16_t interrupt_bit;
    uint8_t enabled, active;
    Interrupt unused; // music players find `vectors` by its offset
    IntVector vectors[ICR_BITS];
    Server server;
} CiaResource;
ASSERT_OFFSET(CiaResource, vectors, 64);

static void serve(void *base)
{
    CiaResource *cia = base;
    for (;;) {
        cia->active |= CIA(cia->address, ICR) & ICR_ALL;
        uint8_t due = cia->active & cia->enabled;
        if (!due)
            return;
        cia->active &= ~due;
        for (const IntVector *vector = cia->vectors; due; vector++, due >>= 1)
            if (due & 1 && vector->code)
                call_handler(vector);
    }
}

static void init(CiaResource *cia, uint32_t address, unsigned interrupt)
{
    cia->address = address;
    cia->interrupt_bit = 1 << interrupt;
    CIA(address, CRA) = 0;
    CIA(address, CRB) = 0;
    CIA(address, ICR) = ICR_ALL;
    for (unsigned reg = TODHI; reg >= TODLO; reg--) // the last write starts the clock
        CIA(address, reg) = 0;
    (void)CIA(address, ICR);
    server_add(&cia->server, interrupt, SERVER_PRIORITY, serve, cia);
}

static void init_a(void *base)
{
    init(base, CIAA, INTB_PORTS);
}

static void init_b(void *base)
{
    enum { SERIAL_OUTPUTS = 0xC0 };
    init(base, CIAB, INTB_EXTER);
    CIA(CIAB, PRA) = 0xFF;
    CIA(CIAB, DDRA) = SERIAL_OUTPUTS;
}

const Module ciaa_module = {"ciaa.resource", NT_RESOURCE, cia_functions, sizeof(CiaResource),
                            init_a};
const Module ciab_module = {"ciab.resource", NT_RESOURCE, cia_functions, sizeof(CiaResource),
                            init_b};

static uint32_t change_bits(CiaResource *cia, uint8_t *bits, uint8_t mask)
{
    Disable();
    uint8_t old = *bits;
    *bits = (mask & ICR_SET ? old | mask : old & ~mask) & ICR_ALL;
    if (cia->active & cia->enabled)
        CUSTOM(INTREQ) = SET_BITS | cia->interrupt_bit;
    Enable();
    return old;
}

uint32_t AbleICR(CiaResource *cia, uint8_t mask)
{
    Disable();
    CIA(cia->address, ICR) = mask;
    uint32_t old = change_bits(cia, &cia->enabled, mask);
    Enable();
    return old;
}

uint32_t SetICR(void *resource, uint8_t mask)
{
    CiaResource *cia = resource;
    Disable();
    cia->active |= CIA(cia->address, ICR) & ICR_ALL;
    uint32_t old = change_bits(cia, &cia->active, mask);
    Enable();
    return old;
}

Interrupt *AddICRVector(void *resource, uint16_t bit, Interrupt *interrupt)
{
    CiaResource *cia = resource;
    IntVector *vector = &cia->vectors[MIN(bit, ICR_BITS - 1)];
    if (vector->owner)
        return vector->owner;
    *vector = (IntVector){interrupt->data, interrupt->code, interrupt};
    AbleICR(cia, ICR_SET | 1 << bit);
    return NULL;
}

void RemICRVector(CiaResource *cia, uint16_t bit)
{
    AbleICR(cia, 1 << bit);
    cia->vectors[MIN(bit, ICR_BITS - 1)] = (IntVector){0};
}
