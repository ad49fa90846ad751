/* The sections of an SMCDEL file: VARS, LAW, OBS and the queries. */
#include "formats/smcdel/smcdel.h"

#include "base/bits.h"
#include "base/call.h"
#include "base/limits.h"
#include "base/progress.h"
#include "formats/readers.h"
#include "model/symbolic/assignment.h"
#include "model/symbolic/diagram.h"

#include <string.h>

/* A TRUE? query, until the law's states are known. */
typedef struct pointed_query {
    size_t index, offset;
    const index_list *true_variables;
} pointed_query;

typedef struct reader {
    smcdel_parser parser;
    symbolic *s;
    size_t law_offset;
    VEC(pointed_query) pointed;
} reader;

static const char *take_new_name(reader *r, int token, const names *taken, const char *wanted) {
    smcdel_lexer *in = &r->parser.in;
    if (in->token != token)
        smcdel_unexpected(in, wanted);
    size_t size;
    const char *text = smcdel_token_text(in, &size);
    text = pool_copy(scratch(in->ctx), text, size);
    r->s->offset = in->start;
    if (names_find(taken, text, size) != NO_INDEX)
        raise_at(in->ctx, GMC_ERROR_NAME, in->source, in->start, "'%s' is declared twice", text);
    smcdel_advance(in);
    return text;
}

static void read_variables(reader *r) {
    smcdel_expect(&r->parser.in, SMCDEL_VARS, "VARS");
    do {
        const char *name =
            take_new_name(r, SMCDEL_NUMBER, &r->s->variable_names, "the number of a variable");
        symbolic_add_letter(r->s, name, symbolic_add_boolean(r->s, name, GMC_VARIABLE_STATE));
    } while (smcdel_accept(&r->parser.in, ','));
}

static void read_law(reader *r) {
    smcdel_expect(&r->parser.in, SMCDEL_LAW, "',' or LAW");
    r->law_offset = r->parser.in.start;
    r->parser.k->law = parse_form(&r->parser);
}

static void read_agents(reader *r) {
    smcdel_lexer *in = &r->parser.in;
    smcdel_expect(in, SMCDEL_OBS, "a connective or OBS");
    do {
        const char *name = take_new_name(r, SMCDEL_NAME, &r->s->model->relations, "an agent");
        smcdel_expect(in, ':', "':' after the agent");
        const index_list *observed = parse_variables(&r->parser);
        symbolic_add_observer(r->s, name, observed->at, observed->count);
    } while (in->token == SMCDEL_NAME);
}

static void read_state(reader *r) {
    enum { BYTES_PER_VARIABLE = 16 };
    smcdel_lexer *in = &r->parser.in;
    pointed_query query = {r->s->model->specs.count, in->start, NULL};
    if (r->pointed.count * r->s->variables.count > MAX_TEXT_BYTES / BYTES_PER_VARIABLE)
        raise_at(in->ctx, GMC_ERROR_LIMIT, in->source, in->start,
                 "the states of the TRUE? queries have more than %d values in all",
                 MAX_TEXT_BYTES / BYTES_PER_VARIABLE);
    smcdel_expect(in, '{', "a state, such as {1, 2}");
    if (in->token != '}')
        query.true_variables = parse_variables(&r->parser);
    smcdel_expect(in, '}', "',' or '}'");
    vec_push(scratch(in->ctx), &r->pointed, query);
}

static void read_queries(reader *r) {
    smcdel_lexer *in = &r->parser.in;
    query_writer *writer = query_writer_new(r->parser.k, in->source);
    while (in->token != SMCDEL_END) {
        spec query = {.kind = in->token == SMCDEL_TRUE_QUERY    ? SPEC_TRUE
                              : in->token == SMCDEL_VALID_QUERY ? SPEC_VALID
                                                                : SPEC_WHERE};
        if (in->token < SMCDEL_TRUE_QUERY || in->token > SMCDEL_WHERE_QUERY)
            smcdel_unexpected(in, r->s->model->specs.count
                                      ? "a connective, TRUE?, VALID? or WHERE?"
                                      : "',', an agent, TRUE?, VALID? or WHERE?");
        smcdel_advance(in);
        size_t start = in->start;
        if (query.kind == SPEC_TRUE)
            read_state(r);
        query.formula = query_formula(writer, parse_form(&r->parser));
        query.text = smcdel_one_line(r->s->memory, in->source, start, in->previous_end);
        vec_push(r->s->memory, &r->s->model->specs, query);
    }
}

static void name_state(reader *r, const pointed_query *query, const gmc_set *lawful) {
    symbolic *s = r->s;
    pool *work = pool_child(scratch(s->ctx));
    uint64_t *bits = bits_new(work, s->owners.count);
    spend(s->ctx, s->owners.count);
    for (uint32_t i = 0; query->true_variables && i < query->true_variables->count; i++)
        bits_add(bits, query->true_variables->at[i]);
    if (!diagram_contains(lawful->diagram, bits))
        raise_at(s->ctx, GMC_ERROR_INPUT, r->parser.in.source, query->offset,
                 "this state breaks the LAW");
    buffer name = {.memory = work};
    assignment_print(s, bits, &name);
    s->model->specs.at[query->index].state = pool_strdup(s->memory, buffer_string(&name));
    pool_destroy(work);
}

static void check_law(reader *r) {
    gmc_set *lawful = lawful_states(r->parser.k);
    if (diagram_is_empty(lawful->diagram))
        raise_at(r->s->ctx, GMC_ERROR_INPUT, r->parser.in.source, r->law_offset,
                 "the LAW is unsatisfiable, so there are no states");
    for (size_t i = 0; i < r->pointed.count; i++)
        name_state(r, &r->pointed.at[i], lawful);
}

/* A quoted letter is a formula in the file's own syntax. */
static uint32_t define_letter(gmc_model *model, const char *name) {
    structure *k = model->reader_data;
    gmc_context *ctx = k->s->ctx;
    size_t size = strlen(name);
    if (identifier_size(name) == size && strcmp(name, "Top") != 0 && strcmp(name, "Bot") != 0)
        return NO_INDEX;
    smcdel_parser parser = {
        .k = k, .in = smcdel_lexer_new(ctx, source_new(scratch(ctx), NULL, name, size))};
    const form *f = parse_form(&parser);
    smcdel_expect(&parser.in, SMCDEL_END, "a connective");
    return symbolic_add_letter(k->s, name, form_term(k, f));
}

gmc_model *read_smcdel(input *in) {
    gmc_context *ctx = in->ctx;
    symbolic *s = symbolic_new(ctx);
    structure *k = NEW(s->memory, structure);
    *k = (structure){.s = s, .lists = {.memory = s->memory}, .form_keys = {.memory = s->memory}};
    s->source = input_read_all(in, scratch(ctx));
    reader r = {.parser = {.k = k, .in = smcdel_lexer_new(ctx, s->source)}, .s = s};
    read_variables(&r);
    read_law(&r);
    read_agents(&r);
    read_queries(&r);
    s->source = NULL;
    symbolic_add_domain(s, form_term(k, k->law));
    gmc_model *model = symbolic_finish(s);
    model->default_logic = "pal";
    model->reader_data = k;
    model->define_letter = define_letter;
    check_law(&r);
    return model;
}
