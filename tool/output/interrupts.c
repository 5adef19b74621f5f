#include "tool/output/interrupts.h"

#include <glib.h>

static const int interrupts[] = {SIGHUP, SIGINT, SIGQUIT, SIGTERM};

sigset_t interrupts_hold(void)
{
    sigset_t held, before;
    sigemptyset(&held);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++)
        sigaddset(&held, interrupts[i]);
    pthread_sigmask(SIG_BLOCK, &held, &before);
    return before;
}

void interrupts_release(const sigset_t *before)
{
    pthread_sigmask(SIG_SETMASK, before, NULL);
}

/* An ignored signal, as under nohup, is pending too while it is blocked. */
bool interrupts_are_waiting(void)
{
    sigset_t pending;
    sigpending(&pending);
    for (size_t i = 0; i < G_N_ELEMENTS(interrupts); i++) {
        struct sigaction action;
        if (sigismember(&pending, interrupts[i]) && sigaction(interrupts[i], NULL, &action) == 0 &&
            action.sa_handler != SIG_IGN)
            return true;
    }
    return false;
}
