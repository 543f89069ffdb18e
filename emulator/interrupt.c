#include "emulator/interrupt.h"

#include <glib.h>
#include <signal.h>

static volatile sig_atomic_t came;

static void on_signal(G_GNUC_UNUSED int number)
{
    came = true;
}

void interrupt_catch(void)
{
    struct sigaction action = {.sa_handler = on_signal};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

bool interrupt_came(void)
{
    return came;
}
