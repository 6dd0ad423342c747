#include "core/base/registers.h"
#include "core/paula/paula.h"

enum { SERDATR_RXD = 0x0800, SERDATR_TSRE = 0x1000, SERDATR_TBE = 0x2000, SERDATR_RBF = 0x4000 };
enum { SERPER_RATE = 0x7FFF, SERDAT_WRITE_DELAY = 1, TBE_DELAY = 2 };

// A start bit goes first, and the highest one in the word is the stop bit.
static Clock time_to_send(const Uart *uart)
{
    int bits = 1 + 32 - __builtin_clz(uart->serdat);
    return (Clock)bits * ((uart->serper & SERPER_RATE) + 1);
}

void uart_run(Paula *paula, Clock now)
{
    Uart *uart = &paula->uart;
    if (now < uart->deadline)
        return;
    if (paula->links.serial_output)
        paula->links.serial_output(paula->links.serial_context, (uint8_t)uart->serdat);
    paula_request_interrupt(paula, INT_TBE, uart->deadline + TBE_DELAY);
    uart->shifter_empty_at = uart->deadline + time_to_send(uart);
    uart->serdat = 0;
    uart->deadline = CLOCK_NEVER;
}

void uart_write_serdat(Paula *paula, uint16_t value, Clock now)
{
    Uart *uart = &paula->uart;
    uart_run(paula, now);
    uart->serdat = value;
    uart->deadline = value ? MAX(now + SERDAT_WRITE_DELAY, uart->shifter_empty_at) : CLOCK_NEVER;
}

uint16_t uart_read_serdatr(Paula *paula, Clock now)
{
    const Uart *uart = &paula->uart;
    uart_run(paula, now);
    uint16_t value = SERDATR_RXD;
    value |= uart->shifter_empty_at <= now ? SERDATR_TSRE : 0;
    value |= uart->serdat ? 0 : SERDATR_TBE;
    value |= interrupts_state_at(&paula->interrupts, now)->intreq & INT_RBF ? SERDATR_RBF : 0;
    return value;
}
