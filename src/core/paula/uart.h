// Paula's serial port. It sends at the rate in SERPER; nothing is connected to its input.
#ifndef OCS_PAULA_UART_H
#define OCS_PAULA_UART_H

#include "core/base/base.h"

typedef struct {
    Clock shifter_empty_at;
    Clock deadline;  // when the waiting word moves to the shift register
    uint16_t serdat; // zero when nothing waits: a word needs its stop bit
    uint16_t serper;
} Uart;

struct Paula;

void uart_run(struct Paula *paula, Clock now);
void uart_write_serdat(struct Paula *paula, uint16_t value, Clock now);
uint16_t uart_read_serdatr(struct Paula *paula, Clock now);

#endif
