/* Ctrl-C, the timeout and the progress line. */
#ifndef GMC_COMMAND_WATCH_H
#define GMC_COMMAND_WATCH_H

#include <gmc/gmc.h>

/* Interrupts `ctx` on Ctrl-C and after `seconds`, unless that is 0. Shows progress on a terminal.
 */
gmc_status watch_start(gmc_context *ctx, double seconds);
void watch_stop(void);
/* SIGINT or SIGALRM once one has come, or 0. */
int watch_signal(void);
void watch_clear_line(void);

#endif
