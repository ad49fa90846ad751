#include "watch.h"

#include "session.h"

#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/time.h>
#include <time.h>
#include <unistd.h>

enum { MICROSECONDS = 1000000, REMINDER_MICROSECONDS = 20000, LONGEST_TIMEOUT = 1000000000 };
static const double QUIET_SECONDS = 0.5, SECONDS_BETWEEN_FLUSHES = 0.01;

static gmc_context *volatile watched;
static volatile sig_atomic_t received;
static bool is_terminal, line_is_shown;
static double started, flushed;

static double now(void) {
    struct timespec time;
    clock_gettime(CLOCK_MONOTONIC, &time);
    return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

/* Output that its reader does not take must not keep the run past its time limit. */
static void leave_if_stuck(void) {
    static const char MESSAGE[] = "gmc: the time limit was reached, and the output is not read\n";
    static int reminders;
    bool is_stuck = poll(&(struct pollfd){STDOUT_FILENO, POLLOUT, 0}, 1, 0) == 0;
    reminders = is_stuck ? reminders + 1 : 0;
    if (reminders < MICROSECONDS / REMINDER_MICROSECONDS)
        return;
    if (poll(&(struct pollfd){STDERR_FILENO, POLLOUT, 0}, 1, 0) > 0)
        (void)!write(STDERR_FILENO, MESSAGE, sizeof MESSAGE - 1);
    _Exit(EXIT_LIMIT);
}

static void on_signal(int number) {
    int saved = errno;
    if (!received)
        received = number;
    gmc_context_interrupt(watched);
    if (number == SIGALRM)
        leave_if_stuck();
    errno = saved;
}

/* With SA_RESTART, since a write that a signal breaks loses the middle of the output. */
static void catch_signal(int number, int flags) {
    struct sigaction action = {.sa_handler = on_signal, .sa_flags = flags | SA_RESTART};
    struct sigaction before;
    sigaction(number, NULL, &before);
    if (number == SIGALRM || before.sa_handler != SIG_IGN)
        sigaction(number, &action, NULL);
}

static void start_timer(double seconds) {
    long long total = (long long)(seconds * MICROSECONDS) + 1;
    catch_signal(SIGALRM, 0);
    setitimer(ITIMER_REAL,
              &(struct itimerval){.it_interval = {0, REMINDER_MICROSECONDS},
                                  .it_value = {total / MICROSECONDS, total % MICROSECONDS}},
              NULL);
}

void watch_flush_soon(void) {
    if (now() - flushed < SECONDS_BETWEEN_FLUSHES)
        return;
    flush_output();
    flushed = now();
}

static bool on_progress(void *, const char *task, uint64_t done, uint64_t total) {
    watch_flush_soon();
    double elapsed = now() - started;
    if (!is_terminal || elapsed < QUIET_SECONDS)
        return true;
    char amount[32] = "";
    if (total)
        snprintf(amount, sizeof amount, " %.0f%%", 100.0 * (double)done / (double)total);
    else if (done)
        snprintf(amount, sizeof amount, " %" PRIu64, done);
    fprintf(stderr, "\r%s%s (%.1f s, %zu MB)\033[K", task, amount, elapsed,
            gmc_context_memory(watched) >> 20);
    line_is_shown = true;
    return true;
}

gmc_status watch_start(gmc_context *ctx, double seconds) {
    watched = ctx;
    started = now();
    catch_signal(SIGINT, (int)SA_RESETHAND); /* a second Ctrl-C kills */
    if (seconds > 0 && seconds < LONGEST_TIMEOUT)
        start_timer(seconds);
    is_terminal = isatty(STDERR_FILENO);
    return gmc_context_set_progress(ctx, on_progress, NULL, NULL);
}

void watch_stop(void) {
    setitimer(ITIMER_REAL, &(struct itimerval){0}, NULL);
    watched = NULL;
}

int watch_signal(void) {
    return received;
}

void watch_clear_line(void) {
    if (line_is_shown)
        fputs("\r\033[K", stderr);
    line_is_shown = false;
}
