#include "harness/guest_log.h"

#include "core/base/base.h"

#include <stdlib.h>
#include <string.h>

enum { PICTURE_MARK = '\f', KEPT_BYTES = 16 * 1024 };

static void receive(void *context, const char *text, size_t length)
{
    GuestLog *log = context;
    log->marked |= memchr(text, PICTURE_MARK, length) != NULL;
    for (size_t i = 0; i < length; i++) {
        char utf8[2];
        string_add_bytes(&log->fresh, utf8, guest_text_decode(&log->converter, text[i], utf8));
    }
}

void guest_log_open(GuestLog *log, ocs_machine *machine)
{
    *log = (GuestLog){.text = bytes_copy("", 1)};
    ocs_set_log(machine, receive, log);
}

static void forget_the_start(Bytes *text)
{
    if (text->size <= KEPT_BYTES)
        return;
    size_t cut = text->size - KEPT_BYTES;
    cut += (text->data[cut] & 0xC0) == 0x80; // the second byte of a character
    text->size -= cut;
    memmove(text->data, text->data + cut, text->size);
}

void guest_log_begin_frame(GuestLog *log)
{
    log->marked = false;
    forget_the_start(&log->text);
}

void guest_log_end_frame(GuestLog *log)
{
    log->unseen = log->fresh.length;
    if (log->unseen == 0)
        return;
    log->text.size--;
    bytes_append(&log->text, log->fresh.text, log->fresh.length);
    bytes_append(&log->text, "", 1);
    log->fresh.length = 0;
}

bool guest_log_gained(const GuestLog *log, const char *text)
{
    size_t length = log->text.size - 1, searched = MIN(length, log->unseen + strlen(text) - 1);
    return strstr((const char *)log->text.data + length - searched, text) != NULL;
}

char *guest_log_close(GuestLog *log)
{
    free(log->fresh.text);
    forget_the_start(&log->text);
    return (char *)log->text.data;
}
