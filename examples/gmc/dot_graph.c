#include "dot_graph.h"

#include <stdalign.h>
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
/* With Graphviz's own allocator, running out of memory is a crash, and freeing a large graph takes
 * long and cannot be stopped. */
typedef struct chunk {
    struct chunk *before;
    size_t room;
    alignas(void *) char bytes[];
} chunk;

static void *open_heap(Agdisc_t *discipline) {
    (void)discipline;
    return allocate(1, sizeof(chunk *));
}

/* Large blocks have room to grow: each new attribute resizes a block of every node. */
static size_t room_for(size_t size) {
    enum { SMALL = 256 };
    size_t room = SMALL;
    while (room < size)
        room *= 2;
    return size < SMALL ? size + -size % alignof(void *) : room;
}

static void *take(void *heap, size_t size) {
    enum { CHUNK_BYTES = 1 << 20 };
    chunk **last = heap;
    size = room_for(size);
    if (!*last || (*last)->room < size) {
        chunk *made = calloc(1, sizeof *made + CHUNK_BYTES + size);
        if (!made)
            stop(reading, GMC_ERROR_MEMORY, "out of memory");
        *made = (chunk){*last, CHUNK_BYTES + size};
        *last = made;
    }
    return (*last)->bytes + ((*last)->room -= size);
}

static void *resize(void *heap, void *block, size_t old_size, size_t size) {
    if (!block)
        return take(heap, size);
    return size <= room_for(old_size) ? block : memcpy(take(heap, size), block, old_size);
}

static void leave(void *heap, void *block) {
    (void)heap;
    (void)block;
}

static void close_heap(void *heap) {
    for (chunk *c = *(chunk **)heap, *before; c; c = before) {
        before = c->before;
        free(c);
    }
    free(heap);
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
    static Agmemdisc_t memory = {open_heap, take, resize, leave, close_heap};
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
    Agraph_t *graph = agread(&next, discipline());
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
