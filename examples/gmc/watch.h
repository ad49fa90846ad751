/* Ctrl-C, the timeout, the progress line, and output that has waited. */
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
/* Flushes stdout now or, if that has just been done, with the next output or report of progress. A
 * write for each of many quick verdicts would cost as much as finding them. */
void watch_flush_soon(void);

#endif
