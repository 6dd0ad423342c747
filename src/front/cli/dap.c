// ocsemu dap: the debugger for editors.
#include "front/dap/dap.h"
#include "front/cli/command.h"
#include "front/window/player.h"
#include "os/protocol_streams.h"

static ExitStatus serve(const Arguments *arguments, Error *message)
{
    Channel *input;
    FILE *output;
    if (arguments->paths.count > 0) {
        error_set(message, "dap takes no FILE: the editor names it as \"program\"");
        return STATUS_BAD_INPUT;
    }
    if (!protocol_streams_take(&input, &output, message))
        return STATUS_BAD_INPUT;
    bool ok = dap_serve(input, output, player_open_directed_face, message);
    channel_close(input);
    fclose(output);
    return ok ? STATUS_SUCCESS : STATUS_BAD_INPUT;
}

const Command dap_command = {
    .name = "dap",
    .usage = "",
    .summary = "Serve an editor: the Debug Adapter Protocol on standard input and output",
    .options = (const Option[]){{0}},
    .needs_no_machine = true,
    .run = serve,
};
