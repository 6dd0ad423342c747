#include "core/base/base.h"
#include "front/cli/command.h"
#include "harness/goldens.h"
#include "ocsemu/ocsemu.h"
#include "os/file.h"
#include "os/signals.h"
#include "os/start.h"

#include <stdio.h>
#include <string.h>

static const Command *const commands[] = {&run_command,     &capture_command, &test_command,
                                          &debug_command,   &check_command,   &profile_command,
                                          &inspect_command, &disk_command,    &dap_command};

static void print_help(void)
{
    puts("Usage: ocsemu COMMAND [FILE...] [FLAG...]\n\n"
         "An Amiga 500 emulator for people who write demos.\n\n"
         "Commands:");
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        printf("  %-10s%s\n", commands[i]->name, commands[i]->summary);
    puts("\nFILE is a disk image, a boot block or an executable, also in a gzip, zip, LhA or DMS\n"
         "file. 'ocsemu COMMAND --help' lists the flags, and 'ocsemu --version' the version.");
}

static ExitStatus run_with_arguments(const Command *command, char **words, Error *message)
{
    Arguments arguments;
    ExitStatus status = STATUS_SUCCESS;
    if (!command_parse(command, words, &arguments, message))
        status = STATUS_BAD_INPUT;
    else if (arguments.help)
        command_print_help(command);
    else
        status = command->run(&arguments, message);
    arguments_free(command, &arguments);
    return status;
}

static ExitStatus dispatch(char **words, Error *message)
{
    const char *name = words[0];
    if (!name && start_was_by_icon())
        return run_with_arguments(&run_command, words, message);
    if (!name) {
        error_set(message, "no command given; see 'ocsemu --help'");
        return STATUS_BAD_INPUT;
    }
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i]->name) == 0)
            return run_with_arguments(commands[i], words + 1, message);

    if (strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help();
    } else if (strcmp(name, "--version") == 0) {
        puts("ocsemu " OCS_VERSION);
    } else if (file_info(name).kind == ENTRY_FILE) {
        return run_with_arguments(&run_command, words, message); // as when dropped on the icon
    } else {
        error_set(message, "unknown command '%s'; see 'ocsemu --help'", name);
        return STATUS_BAD_INPUT;
    }
    return STATUS_SUCCESS;
}

int main(int argc, char **argv)
{
    char **words = start_program(argc, argv);
    guard_set_rule(golden_guard_rule);
    Error message = {0};
    ExitStatus status = dispatch(words, &message);
    if (fflush(stdout) != 0 || ferror(stdout)) {
        error_set(&message, "cannot write standard output: it is closed or full");
        status = STATUS_BAD_INPUT;
    }
    if (message.text[0] || signals_interrupted())
        report("%s", message.text[0] ? message.text : "interrupted");
    if (status != STATUS_SUCCESS && !signals_interrupted() && start_was_by_icon()) {
        report("press Enter to close");
        getchar();
    }
    signals_pass_on();
    return (int)status;
}
