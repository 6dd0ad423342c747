#include "os/signals.h"

#include <signal.h>
#include <stdatomic.h>
#include <stdio.h>

static atomic_int received;

static void note_signal(int number)
{
    received = number;
#ifdef _WIN32
    signal(number, note_signal);
#endif
}

#ifdef _WIN32
void signals_install(void)
{
    signal(SIGINT, note_signal);
    signal(SIGBREAK, note_signal);
}
#else
// Without SA_RESTART a blocked read or write returns. A signal that the parent ignores, as nohup
// does, stays ignored.
static void catch_signal(int number)
{
    struct sigaction action;
    sigaction(number, NULL, &action);
    if (action.sa_handler != SIG_IGN)
        sigaction(number, &(struct sigaction){.sa_handler = note_signal}, NULL);
}

void signals_install(void)
{
    catch_signal(SIGINT);
    catch_signal(SIGTERM);
    catch_signal(SIGHUP);
    signal(SIGPIPE, SIG_IGN);
    signal(SIGXFSZ, SIG_IGN);
}
#endif

bool signals_interrupted(void)
{
    return received != 0 || ferror(stdout);
}

bool signals_take_ctrl_c(void)
{
    int expected = SIGINT;
    return atomic_compare_exchange_strong(&received, &expected, 0);
}

void signals_pass_on(void)
{
    if (received) {
        signal(received, SIG_DFL);
        raise(received);
    }
}
