/* DOT models, through Graphviz's own parser. It has global state and exits when memory runs out,
 * which is why the library does without it. */
#include "session.h"

#include <cgraph.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

static const char UNLABELLED_RELATION[] = "r";

typedef struct dot_reader {
    session *s;
    const char *path;
    Agraph_t *graph;
    gmc_model_builder *builder;
} dot_reader;

static char complaint[512];

/* Graphviz hands over a message in pieces. */
static int note_complaint(char *piece) {
    size_t size = strlen(complaint);
    snprintf(complaint + size, sizeof complaint - size, "%s", piece);
    return 0;
}

typedef struct dot_input {
    session *s;
    FILE *file;
} dot_input;

/* The only place where a long parse can be stopped. */
static int read_some(void *channel, char *to, int capacity) {
    dot_input *in = channel;
    size_t size = fread(to, 1, (size_t)capacity, in->file);
    stop_if_asked(in->s);
    return (int)size;
}

static Agraph_t *parse(session *s, const char *path) {
    FILE *file = strcmp(path, "-") == 0 ? stdin : fopen(path, "r");
    if (!file)
        refuse(s, "%s: %s", path, strerror(errno));
    agseterrf(note_complaint);
    static Agiodisc_t io; /* the graph keeps a pointer to it */
    io = AgIoDisc;
    io.afread = read_some;
    Agdisc_t discipline = AgDefaultDisc;
    discipline.io = &io;
    dot_input in = {s, file};
    Agraph_t *graph = agread(&in, &discipline);
    bool has_second = graph && agread(&in, &discipline);
    if (ferror(file))
        refuse(s, "%s: %s", path, strerror(errno));
    fclose(file);
    complaint[strcspn(complaint, "\n")] = '\0';
    const char *colon = strstr(complaint, ": ");
    const char *cause = colon ? colon + 2 : complaint;
    if (agerrors())
        refuse(s, "%s: %s", path, cause);
    if (!graph || has_second)
        refuse(s, "%s: expected exactly one graph, as UTF-8 text", path);
    if (*cause)
        fprintf(stderr, "gmc: warning: %s: %s\n", path, cause);
    return graph;
}

static void must_build(dot_reader *r, gmc_status status) {
    if (status == GMC_ERROR_INPUT)
        refuse(r->s, "%s: %s", r->path, gmc_error_message(r->s->ctx));
    must(r->s, status);
    stop_if_asked(r->s);
}

static const char *attribute(void *object, const char *name) {
    const char *value = agget(object, (char *)name);
    return value ? value : "";
}

static uint32_t state_of(dot_reader *r, Agnode_t *node) {
    const char *name = agnameof(node);
    uint32_t state;
    must_build(r, gmc_model_builder_find(r->builder, &name, 1, &state));
    return state;
}

static bool is_initial(dot_reader *r, Agnode_t *node) {
    static const char *const NO_THEN_YES[] = {"false", "true", "no", "yes", "0", "1", ""};
    const char *value = attribute(node, "initial");
    for (size_t i = 0; i < sizeof NO_THEN_YES / sizeof *NO_THEN_YES; i++)
        if (strcasecmp(value, NO_THEN_YES[i]) == 0)
            return i % 2;
    refuse(r->s, "%s: 'initial' of the node '%s' is true or false, not '%s'", r->path,
           agnameof(node), value);
}

static void add_letters(dot_reader *r, const char *list, uint32_t state) {
    size_t size = strlen(list) + 1;
    char *copy = memcpy(allocate(size, 1), list, size);
    for (char *rest = copy, *letter; (letter = strsep(&rest, ", \t\r\n"));)
        if (*letter)
            must_build(r, gmc_model_builder_add_letter(r->builder, letter, &state, 1));
    free(copy);
}

static void add_edge(dot_reader *r, Agedge_t *edge, uint32_t from) {
    const char *label = attribute(edge, "label");
    uint32_t to = state_of(r, aghead(edge));
    must_build(r, gmc_model_builder_add_pairs(r->builder, *label ? label : UNLABELLED_RELATION,
                                              (const uint32_t[]){from, to, to, from},
                                              agisdirected(r->graph) ? 1 : 2));
}

static void add_node(dot_reader *r, Agnode_t *node, uint32_t state) {
    if (is_initial(r, node))
        must_build(r, gmc_model_builder_add_initial(r->builder, &state, 1));
    add_letters(r, attribute(node, "letters"), state);
    for (Agedge_t *edge = agfstout(r->graph, node); edge; edge = agnxtout(r->graph, edge))
        add_edge(r, edge, state);
}

gmc_model *read_dot(session *s, const char *path) {
    dot_reader r = {.s = s, .path = path, .graph = parse(s, path)};
    must(s, gmc_model_builder_new(s->ctx, &r.builder));
    for (Agnode_t *node = agfstnode(r.graph); node; node = agnxtnode(r.graph, node))
        must_build(&r, gmc_model_builder_add_states(r.builder, &(const char *){agnameof(node)}, 1));
    uint32_t state = 0;
    for (Agnode_t *node = agfstnode(r.graph); node; node = agnxtnode(r.graph, node))
        add_node(&r, node, state++);
    gmc_model *model;
    must_build(&r, gmc_model_builder_finish(r.builder, &model));
    gmc_model_builder_unref(r.builder);
    agclose(r.graph);
    return model;
}
