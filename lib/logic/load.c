#include "logic/load.h"

#include "base/call.h"
#include "base/input.h"
#include "base/progress.h"
#include "base/stack.h"

#include <string.h>
#include <unistd.h>

enum { FORMAT_VERSION = 1, MAX_LOADED_ITEMS = 500000 };

/* The parents of one load, so that each is read once. */
typedef struct loader {
    gmc_context *ctx;
    names keys;
    logic_vec loaded;  /* by key; NULL while it loads */
    size_t item_count; /* of all its logics, each of which has its own copy of what it inherits */
} loader;

/* Where the names after `extends` are looked up, in this order and then among the shipped. */
typedef struct neighbours {
    logic_vec logics;
    const char *folder;
} neighbours;

document *document_from_text(pool *owner, const char *text, const char *source_name) {
    document *d = NEW_OBJECT(owner, document);
    const source *s = source_new(memory_of(d), source_name, text, strlen(text));
    d->start = table_tokenize(memory_of(d), s, false);
    return d;
}

document *document_from_file(pool *owner, const char *path) {
    document *d = NEW_OBJECT(owner, document);
    pool *reading = pool_child(scratch(owner->ctx));
    const source *s = input_read_all(input_open(reading, path), memory_of(d));
    pool_destroy(reading);
    d->start = table_tokenize(memory_of(d), s, false);
    const char *slash = strrchr(path, '/');
    d->folder = pool_copy(memory_of(d), path, slash ? (size_t)(slash + 1 - path) : 0);
    return d;
}

static const shipped_table *find_shipped(const char *name) {
    for (size_t i = 0; i < SHIPPED_TABLE_COUNT; i++)
        if (strcmp(SHIPPED_TABLES[i].name, name) == 0)
            return &SHIPPED_TABLES[i];
    return NULL;
}

static const char *suggest_shipped(gmc_context *ctx, const char *name) {
    names shipped = {.memory = scratch(ctx)};
    for (size_t i = 0; i < SHIPPED_TABLE_COUNT; i++)
        names_add(&shipped, SHIPPED_TABLES[i].name, strlen(SHIPPED_TABLES[i].name));
    return names_suggest(&shipped, name);
}

DEEPER2(gmc_logic *, make_logic, loader *, const blueprint *)

/* A faithful copy of a shipped table is that logic, so that gmc_logic_text() loses nothing. */
static gmc_logic *from_document(loader *l, document *d) {
    gmc_logic *logic = make_logic(l, &(blueprint){.documents = {&d, 1, 1}});
    const shipped_table *t = find_shipped(logic->name);
    bool is_shipped = t && strcmp(t->text, d->start.source->text) == 0;
    for (size_t i = 0; i < logic->parents.count; i++)
        is_shipped = is_shipped && logic->parents.at[i]->shipped_text;
    if (is_shipped) {
        logic->shipped_text = t->text;
        logic->is_mcf |= strcmp(t->name, "mcf") == 0;
    }
    return logic;
}

static gmc_logic *from_shipped(loader *l, const shipped_table *t) {
    const char *source_name = pool_format(scratch(l->ctx), "%s.logic", t->name);
    return from_document(l, document_from_text(scratch(l->ctx), t->text, source_name));
}

static gmc_logic *find_parent(loader *l, const neighbours *near, const char *name,
                              const cursor *at) {
    spend(l->ctx, near->logics.count);
    for (size_t i = near->logics.count; i-- > 0;)
        if (strcmp(near->logics.at[i]->name, name) == 0)
            return near->logics.at[i];
    const char *path =
        near->folder ? pool_format(scratch(l->ctx), "%s%s.logic", near->folder, name) : NULL;
    bool is_file = path && access(path, F_OK) == 0;
    const shipped_table *shipped = find_shipped(name);
    if (!is_file && !shipped)
        cursor_raise(at, GMC_ERROR_NAME, "the parent '%s' is missing: it is not %s%s%s%s", name,
                     path ? "the file " : "", path ? path : "",
                     path ? " or a shipped logic" : "a shipped logic",
                     suggest_shipped(l->ctx, name));

    const char *key = is_file ? path : name;
    uint32_t index = names_add(&l->keys, key, strlen(key));
    if (index == MAX_ANCESTORS)
        cursor_raise(at, GMC_ERROR_LIMIT, "a logic has at most %d ancestors", MAX_ANCESTORS);
    if (index == l->loaded.count) {
        vec_push(scratch(l->ctx), &l->loaded, NULL);
        gmc_logic *parent = is_file ? from_document(l, document_from_file(scratch(l->ctx), path))
                                    : from_shipped(l, shipped);
        l->loaded.at[index] = parent;
    }
    if (!l->loaded.at[index])
        cursor_raise(at, GMC_ERROR_INPUT, "the logic '%s' extends itself, through its parents",
                     name);
    return l->loaded.at[index];
}

static bool is_part_of_name(const cursor *c) {
    return c->at->kind == TABLE_WORD || c->at->kind == TABLE_NUMBER || cursor_is(c, "-");
}

char *read_logic_name(cursor *c, pool *memory) {
    if (!is_part_of_name(c) || cursor_is(c, "-"))
        cursor_unexpected(c, "the name of a logic");
    const char *start = cursor_text(c);
    const char *end = start;
    for (; is_part_of_name(c) && cursor_text(c) == end; c->at++)
        end += c->at->size;
    return pool_copy(memory, start, (size_t)(end - start));
}

static void adopt_parent(gmc_logic *logic, gmc_logic *parent, const cursor *at) {
    if (strcmp(parent->name, logic->name) == 0)
        cursor_raise(at, GMC_ERROR_INPUT, "the logic '%s' extends itself, or a logic of its name",
                     logic->name);
    logic_inherit(logic, parent, at);
}

static void read_logic_line(loader *l, gmc_logic *logic, const neighbours *near, cursor *c) {
    const char *name = read_logic_name(c, memory_of(logic));
    if (!logic->name)
        logic->name = name;
    for (bool has_more = cursor_accept(c, "extends"); has_more; has_more = cursor_accept(c, ",")) {
        const cursor at = *c;
        const char *parent = read_logic_name(c, scratch(l->ctx));
        if (strcmp(parent, name) == 0)
            cursor_raise(&at, GMC_ERROR_INPUT, "the logic '%s' extends itself", name);
        adopt_parent(logic, find_parent(l, near, parent, &at), &at);
    }
}

static bool accept_keyword(cursor *c, const char *keyword) {
    return !cursor_next_is(c, "(") && cursor_accept(c, keyword);
}

static void end_heading_line(table *t) {
    cursor_expect_end(&t->items);
    t->heading_end = t->items.at->offset;
    cursor_skip_item(&t->items);
}

/* Gives the logic the table at `first`, with the name and the parents that its heading has. */
static void add_table(loader *l, gmc_logic *logic, const neighbours *near, document *d,
                      const table_token *first) {
    size_t start = first == d->start.at ? 0 : first[-1].offset + first[-1].size;
    table t = {{l->ctx, d->start.source, first}, start, first->offset, first->offset};
    object_hold(memory_of(logic), d);
    if (accept_keyword(&t.items, "version")) {
        const cursor at = t.items;
        uint32_t version = cursor_take_number(&t.items, "the number of a version");
        if (version != FORMAT_VERSION)
            cursor_raise(&at, GMC_ERROR_UNSUPPORTED,
                         "the table is of version %u, and this libgmc reads version %d", version,
                         FORMAT_VERSION);
        end_heading_line(&t);
    }
    if (accept_keyword(&t.items, "logic")) {
        read_logic_line(l, logic, near, &t.items);
        end_heading_line(&t);
    }
    vec_push(memory_of(logic), &logic->tables, t);
}

static gmc_logic *new_logic(gmc_context *ctx) {
    gmc_logic *logic = NEW_OBJECT(scratch(ctx), gmc_logic);
    logic->identity = expr_unique_number(ctx);
    logic->rule_names.memory = logic->declared_names.memory = memory_of(logic);
    return logic;
}

/* Where faults of the logic as a whole are reported. */
static cursor heading_of(const gmc_logic *logic, const table_token *fallback) {
    cursor heading = {logic_context(logic), NULL, fallback};
    if (logic->tables.count) {
        const table *t = logic->tables.at;
        for (heading = t->items; heading.at->offset > t->heading_start;)
            heading.at--;
    }
    return heading;
}

static void complete(loader *l, gmc_logic *logic, const blueprint *plan) {
    const table_token nowhere = {0, 0, TABLE_END};
    const cursor heading = heading_of(logic, &nowhere);
    if (!logic->name)
        cursor_raise(&heading, GMC_ERROR_INPUT, "a table starts with a line 'logic NAME'");
    for (size_t i = 0; i < plan->parents.count; i++)
        adopt_parent(logic, plan->parents.at[i], &heading);
    logic_assemble(logic, plan->callbacks.at, plan->callbacks.count, &heading);
    l->item_count +=
        logic->grammar.by_shape.count + logic->declarations.count + logic->requirements.count;
    if (l->item_count > MAX_LOADED_ITEMS)
        cursor_raise(&heading, GMC_ERROR_LIMIT,
                     "the logic and its ancestors have more than %d items between them",
                     MAX_LOADED_ITEMS);
}

/* Makes logics of all the document's tables but the last, and returns the start of that. */
static const table_token *load_earlier_tables(loader *l, neighbours *near, document *d) {
    const table_token *first = d->start.at;
    for (const table_token *t = first; t->kind != TABLE_END || t->size; t++) {
        if (t->kind != TABLE_END)
            continue;
        if (near->logics.count >= MAX_ANCESTORS)
            raise_at(l->ctx, GMC_ERROR_LIMIT, d->start.source, t->offset,
                     "a text has at most %d tables", MAX_ANCESTORS);
        gmc_logic *earlier = new_logic(l->ctx);
        add_table(l, earlier, near, d, first);
        complete(l, earlier, &(blueprint){0});
        vec_push(scratch(l->ctx), &near->logics, earlier);
        first = t + 1;
    }
    return first;
}

static gmc_logic *make_logic(loader *l, const blueprint *plan) {
    if (stack_is_low(l->ctx))
        return make_logic_deeper(l->ctx, l, plan);
    gmc_logic *logic = new_logic(l->ctx);
    logic->name = plan->name;
    object_hold(memory_of(logic), plan->keeper);
    neighbours near = {0};
    for (size_t i = 0; i < plan->parents.count; i++)
        vec_push(scratch(l->ctx), &near.logics, plan->parents.at[i]);
    for (size_t i = 0; i < plan->documents.count; i++) {
        document *d = plan->documents.at[i];
        near.folder = d->folder;
        add_table(l, logic, &near, d, load_earlier_tables(l, &near, d));
    }
    complete(l, logic, plan);
    return logic;
}

static loader loader_for(gmc_context *ctx) {
    return (loader){.ctx = ctx, .keys = {.memory = scratch(ctx)}};
}

gmc_logic *logic_from_blueprint(gmc_context *ctx, const blueprint *plan) {
    loader l = loader_for(ctx);
    return make_logic(&l, plan);
}

static gmc_logic *logic_from_document(document *d) {
    loader l = loader_for(memory_of(d)->ctx);
    return from_document(&l, d);
}

gmc_logic *logic_shipped(gmc_context *ctx, const char *name) {
    const shipped_table *t = find_shipped(name);
    if (!t)
        raise_error(ctx, GMC_ERROR_NAME, "'%s' is neither a shipped logic nor a file%s", name,
                    suggest_shipped(ctx, name));
    loader l = loader_for(ctx);
    return from_shipped(&l, t);
}

static bool is_path(const char *text) {
    return !find_shipped(text) &&
           (strpbrk(text, "/.") || strcmp(text, "-") == 0 || access(text, F_OK) == 0);
}

gmc_status gmc_logic_load(gmc_context *context, const char *name_or_path, gmc_logic **logic) {
    if (name_or_path && is_path(name_or_path))
        return gmc_logic_load_file(context, name_or_path, logic);
    CLEAR_RESULT(logic);
    BEGIN_CALL(context);
    REQUIRE(context, name_or_path);
    REQUIRE(context, logic);
    *logic = gmc_logic_ref(logic_shipped(context, name_or_path));
    return END_CALL();
}

gmc_status gmc_logic_load_file(gmc_context *context, const char *path, gmc_logic **logic) {
    CLEAR_RESULT(logic);
    BEGIN_CALL(context);
    REQUIRE(context, path);
    REQUIRE(context, logic);
    *logic = gmc_logic_ref(logic_from_document(document_from_file(scratch(context), path)));
    return END_CALL();
}

gmc_status gmc_logic_parse(gmc_context *context, const char *text, const char *source_name,
                           gmc_logic **logic) {
    CLEAR_RESULT(logic);
    BEGIN_CALL(context);
    REQUIRE(context, text);
    REQUIRE(context, logic);
    *logic =
        gmc_logic_ref(logic_from_document(document_from_text(scratch(context), text, source_name)));
    return END_CALL();
}

const char *gmc_shipped_logic_name(size_t index) {
    return index < SHIPPED_TABLE_COUNT ? SHIPPED_TABLES[index].name : NULL;
}

const char *gmc_shipped_logic_summary(size_t index) {
    return index < SHIPPED_TABLE_COUNT ? SHIPPED_TABLES[index].summary : NULL;
}

const char *gmc_shipped_logic_text(size_t index) {
    return index < SHIPPED_TABLE_COUNT ? SHIPPED_TABLES[index].text : NULL;
}
