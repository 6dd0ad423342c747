// The calls that programs written for UAE make: its trap, and its printf port.
#include "core/machine/host_services.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum { MAX_TEXT = 1024, MAX_WIDTH = 255 };

// ---- The trap

enum { UAE_QUIT = 13, UAE_DEBUGGER = 15, UAE_SETTING = 82, UAE_LOG = 86, UAE_ANNOTATE = 88 };

// Programs know the trap by its first word, a JSR.
uint16_t uae_trap_read(uint32_t address)
{
    enum { BODY = UAE_TRAP + 8 };
    // clang-format off
    static const uint16_t code[] = {
        0x4EB9, BODY >> 16, BODY & 0xFFFF,                   // jsr     BODY
        0x4E75,                                              // rts
        0x33C0, UAE_TRAP_CALL >> 16, UAE_TRAP_CALL & 0xFFFF, // move.w  d0,UAE_TRAP_CALL
        0x4E75,                                              // rts
    };
    // clang-format on
    uint32_t index = (address - UAE_TRAP) / 2;
    return index < COUNT_OF(code) ? code[index] : 0;
}

// Only `warp` is honoured: the speed and cycle-exact keys would change what the guest sees.
static void change_setting(GuestRequests *requests, const char *line)
{
    char value[8];
    if (sscanf(line, " warp%*[ =]%7s", value) == 1)
        requests->warp = !strcmp(value, "true") || !strcmp(value, "yes") || !strcmp(value, "1");
}

// Each call is a line, whether or not it ends with a newline.
static void log_line(ocs_machine *machine, const char *text)
{
    size_t length = strlen(text);
    machine_log(machine, text, length);
    if (length == 0 || text[length - 1] != '\n')
        machine_log(machine, "\n", 1);
}

uint32_t uae_trap_call(ocs_machine *machine, uint32_t arguments)
{
    GuestRequests *requests = &machine->host_port.requests;
    uint32_t first = guest_long(machine, arguments + 4),
             second = guest_long(machine, arguments + 8);
    char text[MAX_TEXT];
    switch (guest_long(machine, arguments)) {
    case UAE_QUIT:
        requests->quit = true;
        machine_report(machine, OCS_EXITED, "the program asked to quit");
        return 1;
    case UAE_DEBUGGER: requests->debugger = true; return 1;
    case UAE_SETTING:
        change_setting(requests, guest_string(machine, second, text, sizeof text));
        return 0;
    case UAE_LOG: log_line(machine, guest_string(machine, first, text, sizeof text)); return 1;
    case UAE_ANNOTATE:
        return annotations_call(machine, first,
                                (uint32_t[]){second, guest_long(machine, arguments + 12),
                                             guest_long(machine, arguments + 16)});
    default: return 0;
    }
}

bool ocs_guest_wants_warp(const ocs_machine *machine)
{
    return machine->host_port.requests.warp;
}

// ---- The printf port

enum { PORT_ARGUMENT = 0, PORT_FORMAT = 4, PORT_PACKED = 8 };

typedef struct {
    ocs_machine *machine;
    unsigned taken; // from the queue
} Printer;

typedef struct {
    char flags[8];
    int width, precision; // a precision below 0 is none
    bool is_long;
    bool of_clocks; // %[CYCLES]d takes no argument, but the colour clocks since the last message
    char kind;
} Conversion;

static Clock cpu_now(const ocs_machine *machine)
{
    return machine->cpu.clock / 2;
}

static uint32_t take_argument(Printer *printer, bool is_long)
{
    PrintfPort *port = &printer->machine->host_port.printf;
    if (!port->packed)
        return printer->taken < port->count ? port->arguments[printer->taken++] : 0;
    uint32_t address = port->packed;
    port->packed += is_long ? 4 : 2;
    return is_long ? guest_long(printer->machine, address) : guest_word(printer->machine, address);
}

static int parse_number(const char **format)
{
    int number = 0;
    for (; isdigit((unsigned char)**format); ++*format)
        number = MIN(10 * number + (**format - '0'), MAX_WIDTH);
    return number;
}

static Conversion parse_conversion(const char **format)
{
    Conversion conversion = {.precision = -1};
    size_t flags = strspn(*format, "-+ #0");
    memcpy(conversion.flags, *format, MIN(flags, sizeof conversion.flags - 1));
    *format += flags;
    conversion.width = parse_number(format);
    if (**format == '.') {
        ++*format;
        conversion.precision = parse_number(format);
    }
    static const char clocks[] = "[CYCLES]";
    conversion.of_clocks = strncmp(*format, clocks, strlen(clocks)) == 0;
    *format += conversion.of_clocks ? strlen(clocks) : 0;
    conversion.is_long = conversion.of_clocks || **format == 'l';
    *format += strspn(*format, "lh");
    conversion.kind = **format;
    *format += conversion.kind != '\0';
    return conversion;
}

static void format_number(const Conversion *conversion, uint32_t value, char *text, size_t size)
{
    if (!conversion->is_long)
        value = strchr("di", conversion->kind) ? (uint32_t)(int16_t)value : (uint16_t)value;
    char format[16];
    (void)snprintf(format, sizeof format, "%%%s*.*%c", conversion->flags, conversion->kind);
    (void)snprintf(text, size, format, conversion->width, conversion->precision, value);
}

static void take_text(Printer *printer, const Conversion *conversion, char *text, size_t size)
{
    const ocs_machine *machine = printer->machine;
    uint32_t value = take_argument(printer, conversion->is_long || conversion->kind != 'c');
    if (conversion->kind == 's')
        guest_string(machine, value, text, size);
    else if (conversion->kind == 'b')
        guest_string(machine, value + 1, text, (guest_word(machine, value) >> 8) + 1U);
    else
        (void)snprintf(text, size, conversion->kind == 'p' ? "$%08x" : "%c", value);
}

static uint32_t take_number(Printer *printer, const Conversion *conversion)
{
    if (!conversion->of_clocks)
        return take_argument(printer, conversion->is_long);
    Clock last = printer->machine->host_port.printf.printed_at;
    return last ? (uint32_t)(cpu_now(printer->machine) - last) : 0;
}

static void print_conversion(Printer *printer, const Conversion *conversion)
{
    char text[MAX_TEXT] = {conversion->kind}, plain[MAX_TEXT];
    if (conversion->kind && strchr("diuxXo", conversion->kind)) {
        format_number(conversion, take_number(printer, conversion), text, sizeof text);
    } else if (conversion->kind && strchr("sbpc", conversion->kind)) {
        take_text(printer, conversion, plain, sizeof plain);
        int width = strchr(conversion->flags, '-') ? -conversion->width : conversion->width;
        (void)snprintf(text, sizeof text, "%*.*s", width, conversion->precision, plain);
    }
    machine_log(printer->machine, text, strlen(text));
}

static void print_format(ocs_machine *machine, uint32_t address)
{
    char text[MAX_TEXT];
    Printer printer = {machine, 0};
    for (const char *format = guest_string(machine, address, text, sizeof text); *format;) {
        size_t plain = strcspn(format, "%");
        machine_log(machine, format, plain);
        format += plain;
        if (*format) {
            format++;
            Conversion conversion = parse_conversion(&format);
            print_conversion(&printer, &conversion);
        }
    }
    machine->host_port.printf = (PrintfPort){.printed_at = cpu_now(machine)};
}

static void queue_argument(PrintfPort *port, uint32_t value)
{
    port->overflowed = port->count == PRINTF_MAX_ARGUMENTS;
    if (!port->overflowed)
        port->arguments[port->count++] = value;
}

// A long arrives as its upper word, and then its lower word two bytes on.
void printf_port_write(ocs_machine *machine, uint32_t address, uint16_t value, bool is_byte)
{
    PrintfPort *port = &machine->host_port.printf;
    uint32_t offset = address - PRINTF_PORT_START, whole = (uint32_t)port->upper << 16 | value;
    port->upper = value;
    if (offset == PORT_ARGUMENT)
        queue_argument(port, value);
    else if (is_byte)
        return;
    else if (offset == PORT_ARGUMENT + 2 && port->count && !port->overflowed)
        port->arguments[port->count - 1] = whole;
    else if (offset == PORT_FORMAT + 2)
        print_format(machine, whole);
    else if (offset == PORT_PACKED + 2)
        port->packed = whole;
}
