/* Graphviz runs as a program of its own, so other commands do not pay for loading it. */
#include "explore/picture.h"

#include <errno.h>
#include <signal.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

static pid_t running;

static void stop_graphviz(void) {
    if (running)
        kill(running, SIGKILL);
}

static FILE *temporary_file(session *s, const char *contents) {
    FILE *file = tmpfile();
    if (!file || fputs(contents, file) == EOF || fflush(file) != 0 || fseek(file, 0, SEEK_SET) != 0)
        refuse(s, "cannot write a temporary file for Graphviz: %s", strerror(errno));
    return file;
}

static void start(session *s, const char *option, FILE *in, FILE *out) {
    posix_spawn_file_actions_t actions;
    char *words[] = {"dot", (char *)option, NULL};
    pid_t child = 0;
    int error = posix_spawn_file_actions_init(&actions);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(in), STDIN_FILENO);
    if (!error)
        error = posix_spawn_file_actions_adddup2(&actions, fileno(out), STDOUT_FILENO);
    if (!error)
        error = posix_spawnp(&child, words[0], &actions, NULL, words, environ);
    if (error)
        refuse(
            s,
            "cannot run Graphviz's 'dot', which SVG and TikZ need: %s; --to dot works without it",
            strerror(error));
    posix_spawn_file_actions_destroy(&actions);
    running = child;
    (void)atexit(stop_graphviz);
}

/* It looks up now and then, for Ctrl-C and the timeout. */
static void await_success(session *s) {
    int status = 0;
    pid_t ended;
    while ((ended = waitpid(running, &status, WNOHANG)) == 0) {
        stop_if_asked(s);
        nanosleep(&(struct timespec){.tv_nsec = 2000000}, NULL);
    }
    running = 0;
    stop_if_asked(s);
    if (ended < 0 || !WIFEXITED(status) || WEXITSTATUS(status) != 0)
        refuse(s, "Graphviz's 'dot' failed; --to dot shows what it was given");
}

char *run_graphviz(session *s, const char *dot, const char *option) {
    FILE *in = temporary_file(s, dot), *out = temporary_file(s, "");
    start(s, option, in, out);
    await_success(s);
    long size = fseek(out, 0, SEEK_END) == 0 ? ftell(out) : -1;
    char *text = allocate(size < 0 ? 1 : (size_t)size + 1, 1);
    if (size < 0 || fseek(out, 0, SEEK_SET) != 0 ||
        fread(text, 1, (size_t)size, out) != (size_t)size)
        refuse(s, "cannot read what Graphviz wrote: %s", strerror(errno));
    (void)fclose(in);
    (void)fclose(out);
    return text;
}
