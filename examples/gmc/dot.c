/* A DOT graph as a model. */
#include "dot_graph.h"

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

/* Graphviz numbers the nodes as they first appear, from 1. */
static uint32_t state_of(Agnode_t *node) {
    return (uint32_t)AGSEQ(node) - 1;
}

static void add_state(dot_reader *r, Agnode_t *node) {
    const char *name = agnameof(node);
    if (*name == '%')
        refuse(r->s, "%s: Graphviz's parser loses the name of a node that starts with %%", r->path);
    must_build(r, gmc_model_builder_add_states(r->builder, &name, 1));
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
    uint32_t to = state_of(aghead(edge));
    must_build(r, gmc_model_builder_add_pairs(r->builder, *label ? label : UNLABELLED_RELATION,
                                              (const uint32_t[]){from, to, to, from},
                                              agisdirected(r->graph) ? 1 : 2));
}

static void add_node(dot_reader *r, Agnode_t *node) {
    uint32_t state = state_of(node);
    if (is_initial(r, node))
        must_build(r, gmc_model_builder_add_initial(r->builder, &state, 1));
    add_letters(r, attribute(node, "letters"), state);
    for (Agedge_t *edge = agfstout(r->graph, node); edge; edge = agnxtout(r->graph, edge))
        add_edge(r, edge, state);
}

gmc_model *read_dot(session *s, const char *path) {
    dot_reader r = {.s = s, .path = path, .graph = load_graph(s, path)};
    must(s, gmc_model_builder_new(s->ctx, &r.builder));
    for (Agnode_t *node = agfstnode(r.graph); node; node = agnxtnode(r.graph, node))
        add_state(&r, node);
    for (Agnode_t *node = agfstnode(r.graph); node; node = agnxtnode(r.graph, node))
        add_node(&r, node);
    gmc_model *model;
    must_build(&r, gmc_model_builder_finish(r.builder, &model));
    gmc_model_builder_unref(r.builder);
    return model;
}
