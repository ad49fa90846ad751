/* Graphviz runs as a program of its own, so other commands do not pay for loading it. So does the
 * translation of its layout, which could not be interrupted otherwise. */
#include "explore/picture.h"

#include <errno.h>
#include <poll.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { NOT_RUNNABLE = 127, MILLISECONDS_PER_LOOK = 10 };

/* A child's work, which writes to the standard output and gives an exit status. */
typedef int (*work_fn)(const char *operand, FILE *input);

/* Through a pipe, since Graphviz does not notice a full disk. */
static char *read_to_end(session *s, int descriptor) {
    char *text, chunk[1 << 16];
    size_t size;
    FILE *all = open_memstream(&text, &size);
    ssize_t count = 1;
    while (all && count > 0) {
        stop_if_asked(s);
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, MILLISECONDS_PER_LOOK) <= 0)
            continue;
        count = read(descriptor, chunk, sizeof chunk);
        if (count > 0 && fwrite(chunk, (size_t)count, 1, all) != 1)
            count = -1;
    }
    if (count != 0 || fclose(all) != 0 || !text)
        stop(s, GMC_ERROR_MEMORY, "out of memory");
    close(descriptor);
    return text;
}

static char *output_of(session *s, work_fn work, const char *operand, FILE *input) {
    int ends[2], status;
    pid_t child = pipe(ends) == 0 ? fork() : -1;
    if (child < 0)
        refuse(s, "cannot start a process for the layout: %s", strerror(errno));
    if (child == 0) {
        prctl(PR_SET_PDEATHSIG, SIGKILL);
        close(ends[0]);
        _Exit(dup2(ends[1], STDOUT_FILENO) < 0 ? EXIT_FAILURE : work(operand, input));
    }
    close(ends[1]);
    char *text = read_to_end(s, ends[0]);
    bool has_exited = waitpid(child, &status, 0) == child && WIFEXITED(status);
    stop_if_asked(s);
    if (has_exited && WEXITSTATUS(status) == NOT_RUNNABLE)
        refuse(s,
               "cannot run Graphviz's 'dot', which SVG and TikZ need; --to dot works without it");
    if (!has_exited || WEXITSTATUS(status) != EXIT_SUCCESS)
        refuse(s, "the layout by Graphviz's 'dot' failed; --to dot shows what it was given");
    return text;
}

static int become_graphviz(const char *option, FILE *input) {
    if (dup2(fileno(input), STDIN_FILENO) >= 0)
        execlp("dot", "dot", option, (char *)NULL);
    return NOT_RUNNABLE;
}

static char *run_graphviz(session *s, const char *dot, const char *option) {
    FILE *input = tmpfile();
    if (!input || fputs(dot, input) == EOF || fflush(input) != 0 || fseek(input, 0, SEEK_SET) != 0)
        refuse(s, "cannot write a temporary file for Graphviz: %s", strerror(errno));
    char *text = output_of(s, become_graphviz, option, input);
    (void)fclose(input);
    return text;
}

char *svg_of(session *s, const char *dot) {
    return run_graphviz(s, dot, "-Tsvg");
}

static int translate_layout(const char *layout, FILE *) {
    return write_tikz(stdout, layout) && fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}

char *tikz_of(session *s, const char *dot) {
    char *layout = run_graphviz(s, dot, "-Tjson");
    char *tikz = output_of(s, translate_layout, layout, NULL);
    free(layout);
    return tikz;
}
