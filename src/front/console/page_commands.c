// The inspector's page, from a debugging session.
#include "front/console/command.h"
#include "front/web/page.h"

#include <stdlib.h>

static bool inspect(Call *call)
{
    char *path = NULL;
    if (has_argument(call) && !next_word_is(call, "rom") && !take_path(call, &path))
        return false;
    PageSettings page = {
        .contents = {.source = true, .rom = accept_word(call, "rom"), .host_paths = true},
        .at = peek_beam(call->machine)};
    page.frames = page.at.frame + 1;
    // A state holds the ROM. Without one the page starts at power-on, as most histories do.
    page.contents.state = !debugger_history_is_whole(call->debugger);
    if (page.contents.state && call->debugger->emulation->program.rom.size && !page.contents.rom)
        return FAIL(call->error,
                    "this history begins with a state, which holds the ROM; add 'rom'");
    Bytes blank = {0};
    StringBuilder told = {0};
    bool ok = no_more_arguments(call) && page_read_blank(&blank, call->error) &&
              page_write(blank, call->debugger, &page, path, &told, call->error);
    if (ok)
        say(call, "%s", told.text);
    bytes_free(&blank);
    free(told.text);
    return ok;
}

const ConsoleCommand page_commands[] = {
    {"inspect", NULL, "[FILE] [rom]", inspect,
     "Open this moment in the browser, or write that page to FILE; with rom, the --rom image too."},
    {0},
};
