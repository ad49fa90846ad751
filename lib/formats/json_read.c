/* JSON models, in one pass. Keys come in any order, so a name that is not a state yet gets a
 * provisional index, which is replaced at the end. */
#include "base/call.h"
#include "base/progress.h"
#include "formats/json.h"
#include "formats/readers.h"
#include "model/listed/builder.h"

#include <stdlib.h>
#include <string.h>

#define PROVISIONAL UINT32_C(0x80000000)

/* Each equivalence takes a word for every element, whatever the file says about it. */
enum { STATES_PER_BYTE = 16 };

/* Names, with where each was first seen. */
typedef struct mentions {
    names texts;
    VEC(place) places;
} mentions;

typedef struct json_reader {
    window *w;
    json_stream *stream;
    const json_token *token;
    size_t tokens_prefetched;
    model_parts parts;
    mentions early, auxiliary;
    VEC(place) relation_places;
    place states_place, initial_place;
    place blamed; /* for an error of the builder; without a line, the token is */
    gmc_model *model;
} json_reader;

#define REFUSE(r, ...) window_raise((r)->w, (r)->token->offset, GMC_ERROR_INPUT, __VA_ARGS__)

static void prefetch_names(json_reader *r) {
    name_entry batch[NAME_BATCH];
    size_t count;
    r->tokens_prefetched = json_peek_names(r->stream, batch, &count);
    names_prefetch(&r->parts.universe.element_names, batch, count);
    names_prefetch(&r->early.texts, batch, count);
    names_prefetch(&r->auxiliary.texts, batch, count);
}

static json_kind advance(json_reader *r) {
    r->token = json_next(r->stream);
    if (r->tokens_prefetched-- == 0)
        prefetch_names(r);
    return r->token->kind;
}

static bool has_more(json_reader *r) {
    return advance(r) != JSON_END;
}

static place here(json_reader *r) {
    return window_place(r->w, r->token->offset);
}

static void expect(json_reader *r, json_kind kind, const char *what) {
    if (r->token->kind != kind)
        REFUSE(r, "expected %s", what);
}

static void expect_name(json_reader *r) {
    if (r->token->kind != JSON_NUMBER)
        expect(r, JSON_STRING, "the name of a state: a string or a number");
}

/* Which of `words`, a list ended by NULL, the token is. `seen` keeps it from coming twice. */
static unsigned choose(json_reader *r, const char *const *words, const char *what, unsigned *seen) {
    unsigned index = 0;
    while (words[index] && strcmp(words[index], r->token->text) != 0)
        index++;
    if (!words[index]) {
        buffer known = {.memory = scratch(r->w->ctx)};
        for (size_t i = 0; words[i]; i++)
            buffer_format(&known, "%s%s", i ? ", " : "", words[i]);
        REFUSE(r, "unknown %s '%s'; expected one of %s", what, r->token->text, known.data);
    }
    if (*seen >> index & 1)
        REFUSE(r, "the %s '%s' is repeated", what, r->token->text);
    *seen |= 1U << index;
    return index;
}

static uint32_t mention(json_reader *r, mentions *m) {
    uint32_t index = names_add(&m->texts, r->token->text, r->token->size);
    if (index == m->places.count)
        vec_push(m->texts.memory, &m->places, here(r));
    return index;
}

/* Appends the list of elements that starts at the token, and returns its length. */
static size_t read_elements(json_reader *r, pool *p, index_vec *elements, const char *what) {
    expect(r, JSON_ARRAY, what);
    size_t before = elements->count;
    while (has_more(r)) {
        expect_name(r);
        uint32_t element = listed_find(&r->parts.universe, r->token->text, r->token->size);
        if (element == NO_INDEX)
            element = PROVISIONAL | mention(r, &r->early);
        vec_push(p, elements, element);
    }
    return elements->count - before;
}

static void read_version(json_reader *r) {
    expect(r, JSON_NUMBER, "the version as a number");
    if (strcmp(r->token->text, "1") != 0)
        window_raise(r->w, r->token->offset, GMC_ERROR_UNSUPPORTED,
                     "this is version %s of the format, and only version 1 is known",
                     r->token->text);
}

static void read_states(json_reader *r) {
    r->states_place = here(r);
    if (r->token->kind == JSON_NUMBER) {
        if (strspn(r->token->text, "0123456789") < r->token->size)
            REFUSE(r, "expected the number of states in decimal digits");
        parts_add_numbered(&r->parts, strtoul(r->token->text, NULL, 10), true);
        return;
    }
    expect(r, JSON_ARRAY, "a list of states, or their number");
    while (has_more(r)) {
        expect_name(r);
        parts_add_named(&r->parts, r->token->text, r->token->size, true);
    }
}

static void read_auxiliary(json_reader *r) {
    expect(r, JSON_ARRAY, "a list of auxiliary elements");
    for (size_t count = 0; has_more(r); count++) {
        expect_name(r);
        if (r->states_place.line)
            parts_add_named(&r->parts, r->token->text, r->token->size, false);
        else if (mention(r, &r->auxiliary) < count)
            REFUSE(r, "two elements are called '%s'", r->token->text);
    }
}

static void read_initial(json_reader *r) {
    r->initial_place = here(r);
    if (!read_elements(r, r->parts.staging, &r->parts.initial, "a list of initial states"))
        REFUSE(r, "the list of initial states is empty; leave it out to judge every state");
}

static void require_new_key(json_reader *r, const names *known, const char *what) {
    if (names_find(known, r->token->text, r->token->size) != NO_INDEX)
        REFUSE(r, "the %s '%s' is repeated", what, r->token->text);
}

static void read_letters(json_reader *r) {
    expect(r, JSON_OBJECT, "an object with a list of states for each letter");
    while (has_more(r)) {
        require_new_key(r, &r->parts.letters, "letter");
        index_vec *elements = parts_letter(&r->parts, r->token->text, r->token->size);
        advance(r);
        read_elements(r, r->parts.kept, elements, "a list of the states where the letter is true");
    }
}

static void read_tuples(json_reader *r, relation_parts *relation) {
    while (has_more(r)) {
        size_t arity = read_elements(r, r->parts.staging, &relation->cells,
                                     "a tuple, such as [\"source\", \"target\"]");
        if (arity == 0)
            REFUSE(r, "a tuple has at least one element");
        if (!relation->info.arity)
            relation->info.arity = (uint32_t)arity;
        if (arity != relation->info.arity)
            REFUSE(r, "this tuple has length %zu, but the relation has arity %u", arity,
                   relation->info.arity);
    }
}

static void read_closure(json_reader *r, relation_parts *relation) {
    while (has_more(r)) {
        unsigned flag = 0;
        expect(r, JSON_STRING, "\"reflexive\", \"symmetric\" or \"transitive\"");
        choose(r, CLOSURE_NAMES, "closure", &flag);
        relation->info.closure |= (uint8_t)flag;
    }
}

static void read_classes(json_reader *r, relation_parts *relation) {
    relation->info.is_classes = true;
    while (has_more(r)) {
        size_t size =
            read_elements(r, r->parts.staging, &relation->cells, "a class: a list of states");
        vec_push(r->parts.staging, &relation->class_sizes, (uint32_t)size);
    }
}

static void read_described_relation(json_reader *r, relation_parts *relation) {
    static const char *const KEYS[] = {"pairs", "close", "classes", NULL};
    static void (*const READERS[])(json_reader *, relation_parts *) = {read_tuples, read_closure,
                                                                       read_classes};
    enum { ONLY_CLASSES = 4 };
    relation->info.arity = 2;
    unsigned seen = 0;
    while (has_more(r)) {
        unsigned key = choose(r, KEYS, "key", &seen);
        if (seen > ONLY_CLASSES)
            REFUSE(r, "a relation has either \"classes\", or \"pairs\" and \"close\"");
        advance(r);
        expect(r, JSON_ARRAY, "a list");
        READERS[key](r, relation);
    }
    if (!seen)
        REFUSE(r, "expected \"pairs\" or \"classes\"");
}

static void read_relations(json_reader *r) {
    expect(r, JSON_OBJECT, "an object with the tuples of each relation");
    while (has_more(r)) {
        require_new_key(r, &r->parts.relations, "relation");
        vec_push(scratch(r->w->ctx), &r->relation_places, here(r));
        relation_parts *relation = parts_relation(&r->parts, r->token->text, r->token->size);
        if (advance(r) == JSON_OBJECT) {
            read_described_relation(r, relation);
        } else {
            expect(r, JSON_ARRAY, "a list of tuples, or an object with \"pairs\" or \"classes\"");
            read_tuples(r, relation);
        }
    }
}

static void read_document(json_reader *r) {
    static const char *const KEYS[] = {"version", "states",    "auxiliary", "initial",
                                       "letters", "relations", NULL};
    static void (*const READERS[])(json_reader *) = {read_version, read_states,  read_auxiliary,
                                                     read_initial, read_letters, read_relations};
    advance(r);
    expect(r, JSON_OBJECT, "a model: an object with \"states\"");
    unsigned seen = 0;
    while (has_more(r)) {
        unsigned key = choose(r, KEYS, "key", &seen);
        advance(r);
        READERS[key](r);
    }
    if (!r->states_place.line)
        REFUSE(r, "the model has no \"states\"");
    advance(r);
}

static void replace_provisional(gmc_context *ctx, index_vec *elements, const uint32_t *final) {
    for (size_t i = 0; i < elements->count; i++) {
        spend(ctx, 1);
        if (elements->at[i] & PROVISIONAL)
            elements->at[i] = final[elements->at[i] & ~PROVISIONAL];
    }
}

static void resolve_names(json_reader *r) {
    gmc_context *ctx = r->w->ctx;
    model_parts *parts = &r->parts;
    for (size_t i = 0; i < r->auxiliary.places.count; i++) {
        spend(ctx, 1);
        r->blamed = r->auxiliary.places.at[i];
        names_prefetch_at(&parts->universe.element_names, &r->auxiliary.texts, i);
        const name_entry *name = &r->auxiliary.texts.entries.at[i];
        parts_add_named(parts, name->text, name->size, false);
    }
    if (!r->early.places.count)
        return;
    uint32_t *final = NEW_ARRAY(r->early.texts.memory, uint32_t, r->early.places.count);
    for (uint32_t i = 0; i < r->early.places.count; i++) {
        spend(ctx, 1);
        r->blamed = r->early.places.at[i];
        names_prefetch_at(&parts->universe.element_names, &r->early.texts, i);
        final[i] = listed_require(&parts->universe, names_at(&r->early.texts, i));
    }
    replace_provisional(ctx, &parts->initial, final);
    for (size_t i = 0; i < parts->letter_elements.count; i++)
        replace_provisional(ctx, &parts->letter_elements.at[i], final);
    for (size_t i = 0; i < parts->relation_parts.count; i++)
        replace_provisional(ctx, &parts->relation_parts.at[i].cells, final);
}

static void check_initial(json_reader *r) {
    const listed *universe = &r->parts.universe;
    r->blamed = r->initial_place;
    for (size_t i = 0; i < r->parts.initial.count; i++) {
        uint32_t element = r->parts.initial.at[i];
        if (element < universe->state_count)
            continue;
        buffer name = {.memory = scratch(r->w->ctx)};
        listed_put_name(universe, element, &name);
        raise_error(r->w->ctx, GMC_ERROR_INPUT, "'%s' is auxiliary, so it cannot be initial",
                    buffer_string(&name));
    }
}

static void check_size(json_reader *r) {
    uint64_t copies = 1;
    for (size_t i = 0; i < r->parts.relation_parts.count; i++)
        copies += parts_is_equivalence(&r->parts.relation_parts.at[i]);
    r->blamed = r->states_place;
    if (copies * r->parts.universe.element_count >
        MAX_UNMENTIONED_STATES + STATES_PER_BYTE * r->w->in->position)
        raise_error(r->w->ctx, GMC_ERROR_LIMIT,
                    "too many states for so short a file: counted once, and again for each "
                    "equivalence, they may be %d plus %d for each byte",
                    MAX_UNMENTIONED_STATES, STATES_PER_BYTE);
}

static void read_model(void *reader) {
    json_reader *r = reader;
    read_document(r);
    if (r->parts.universe.state_count) {
        resolve_names(r);
        check_initial(r);
    }
    check_size(r);
    pool_destroy(r->early.texts.memory);
    r->model = parts_finish(&r->parts);
}

gmc_model *read_json(window *w) {
    pool *p = pool_child(scratch(w->ctx));
    json_reader r = {.w = w,
                     .stream = json_open(w),
                     .parts = parts_new(scratch(w->ctx)),
                     .early.texts.memory = p,
                     .auxiliary.texts.memory = p};
    gmc_status status = attempt(w->ctx, read_model, &r);
    if (status == GMC_OK)
        return r.model;
    /* The builder's errors come without a position. */
    bool is_about_text =
        status == GMC_ERROR_INPUT || status == GMC_ERROR_NAME || status == GMC_ERROR_LIMIT;
    if (!is_about_text || w->ctx->error.line || *w->ctx->error.file || !r.token)
        raise_again(w->ctx);
    if (r.parts.faulty_relation != NO_INDEX)
        r.blamed = r.relation_places.at[r.parts.faulty_relation];
    if (r.blamed.line)
        window_raise_again_at(w, r.blamed);
    window_raise_again(w, r.token->offset);
}
