#include "dot_graph.h"

#include <stdlib.h>
#include <string.h>

static session *reading;
static char complaint[512];

/* Graphviz hands over a message in pieces. */
static int note_complaint(char *piece) {
    size_t size = strlen(complaint);
    snprintf(complaint + size, sizeof complaint - size, "%s", piece);
    return 0;
}

/* Graphviz knows only one kind of line ending. */
static int read_some(void *channel, char *to, int capacity) {
    stop_if_asked(reading);
    const char **next = channel;
    int size = 0;
    for (const char *c; *(c = *next) && size < capacity; ++*next)
        if (c[0] != '\r' || c[1] != '\n')
            to[size++] = (char)(*c == '\r' ? '\n' : *c);
    return size;
}

/* One line, such as {...} -> {...}, may make any number of edges. */
static void note_object(void *state, int type, void *object) {
    stop_if_asked(reading);
    AgIdDisc.idregister(state, type, object);
}

#ifdef CGRAPH_TAKES_AN_ALLOCATOR
/* With Graphviz's own allocator, running out of memory is a crash. */
static void *resize(void *, void *block, size_t old_size, size_t size) {
    char *resized = realloc(block, size ? size : 1);
    if (!resized)
        stop(reading, GMC_ERROR_MEMORY, "out of memory");
    if (size > old_size)
        memset(resized + old_size, 0, size - old_size);
    return resized;
}

static void *take(void *heap, size_t size) {
    return resize(heap, NULL, 0, size);
}
#endif

/* The graph keeps pointers to its parts. */
static Agdisc_t *discipline(void) {
    static Agiodisc_t io;
    static Agiddisc_t ids;
    static Agdisc_t ours;
    io = AgIoDisc;
    io.afread = read_some;
    ids = AgIdDisc;
    ids.idregister = note_object;
    ours = AgDefaultDisc;
    ours.id = &ids;
    ours.io = &io;
#ifdef CGRAPH_TAKES_AN_ALLOCATOR
    static Agmemdisc_t memory;
    memory = AgMemDisc;
    memory.alloc = take;
    memory.resize = resize;
    ours.mem = &memory;
#endif
    return &ours;
}

Agraph_t *load_graph(session *s, const char *path) {
    gmc_text *text;
    must(s, gmc_text_load(s->ctx, path, &text));
    reading = s;
    agseterrf(note_complaint);
    const char *next = gmc_text_data(text);
    static Agraph_t *volatile graph; /* so that it is never lost */
    graph = agread(&next, discipline());
    bool has_second = graph && agread(&next, discipline());
    gmc_text_unref(text);
    complaint[strcspn(complaint, "\n")] = '\0';
    const char *colon = strstr(complaint, ": ");
    const char *cause = colon ? colon + 2 : complaint;
    if (strstr(cause, "memory exhausted") == cause) /* its parser's stack, whose size is fixed */
        refuse(s, "%s: Graphviz cannot read so long a chain of edges, or so deep a nesting,%s",
               path, cause + strlen("memory exhausted"));
    if (agerrors())
        refuse(s, "%s: %s", path, cause);
    if (!graph || has_second)
        refuse(s, "%s: expected exactly one graph", path);
    if (*cause)
        fprintf(stderr, "gmc: warning: %s: %s\n", path, cause);
    return graph;
}
