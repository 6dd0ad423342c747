// A command of the ocsemu program. To add one, define a Command in a file of its own, declare it
// here and list it in main.c. Flags, the machine's among them, and --help come from its table.
#ifndef OCS_APP_COMMAND_H
#define OCS_APP_COMMAND_H

#include "os/file.h"
#include "session/emulation.h"

typedef enum {
    STATUS_SUCCESS = 0,
    STATUS_FOUND_SOMETHING = 1, // a test or check did
    STATUS_BAD_INPUT = 2,
    STATUS_CUT_SHORT = 3, // by the guest
} ExitStatus;

typedef struct {
    const Option *option;
    const char *value; // NULL for a bare switch
} Flag;

typedef struct {
    PathList paths;
    struct {
        Flag *items;
        size_t count;
    } flags; // as they were given
    MachineOptions machine;
    void *settings; // what the command's own options describe; zero where no flag was given
    bool help;
} Arguments;

typedef struct {
    const char *name;
    const char *usage;
    const char *summary;
    const Option *options;
    size_t settings_size;
    bool needs_no_machine; // and so takes none of its flags
    // Whatever it leaves in `message` is printed for it.
    ExitStatus (*run)(const Arguments *arguments, Error *message);
    void (*free_settings)(void *settings); // what they point to, or NULL
} Command;

extern const Command run_command, capture_command, test_command, debug_command, check_command,
    profile_command, inspect_command, disk_command, dap_command;

// Takes the words after the command's name, up to a NULL. The arguments must be freed either way.
bool command_parse(const Command *command, char **words, Arguments *arguments, Error *error);
void arguments_free(const Command *command, Arguments *arguments);

// Without a FILE or a ROM, the built-in demo.
Emulation *open_program_or_demo(const Arguments *arguments, Error *error);

// "ocsemu debug FILE FLAG...", with the flags that it shares but for one. The caller frees it.
char *debug_command_line(const Arguments *arguments, const char *left_out);

void command_print_help(const Command *command);

#endif
