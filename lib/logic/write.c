/* A logic as the text of its tables. */
#include "logic/logic.h"

#include "base/call.h"
#include "base/map.h"
#include "base/progress.h"

#include <string.h>

typedef struct writer {
    gmc_context *ctx;
    buffer *out;
    names taken;
    map spellings; /* by logic */
} writer;

static bool has_callback(const gmc_logic *logic) {
    for (size_t i = 0; i < logic->rules.count; i++)
        if (logic->rules.at[i]->is->callback)
            return true;
    return false;
}

/* Two ancestors may have one name, but two tables of one text may not. */
static void choose_name(writer *w, const gmc_logic *logic, bool must_differ) {
    const char *name = logic->name;
    for (size_t n = 2; must_differ && names_find(&w->taken, name, strlen(name)) != NO_INDEX; n++)
        name = pool_format(scratch(w->ctx), "%s-%zu", logic->name, n);
    names_add(&w->taken, name, strlen(name));
    map_store(&w->spellings, (uintptr_t)logic, 0, (uintptr_t)name);
}

static void write_heading(writer *w, const gmc_logic *logic) {
    buffer_format(w->out, "logic %s", (const char *)map_get(&w->spellings, logic, NULL));
    for (size_t i = 0; i < logic->parents.count; i++)
        buffer_format(w->out, "%s %s", i ? "," : " extends",
                      (const char *)map_get(&w->spellings, logic->parents.at[i], NULL));
}

static size_t line_start(const char *text, size_t offset) {
    while (offset && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset;
}

/* Each item starts at the margin, so that the tables' own margins cannot join two items. */
static void write_items(writer *w, const table *t, size_t from) {
    const char *text = t->items.source->text;
    cursor c = t->items;
    for (;; cursor_skip_item(&c)) {
        size_t to = line_start(text, c.at->offset);
        spend(w->ctx, 1);
        if (to > from)
            buffer_add(w->out, text + from, to - from);
        from = c.at->offset;
        if (c.at->kind == TABLE_END)
            break;
    }
    if (w->out->size && w->out->data[w->out->size - 1] != '\n')
        buffer_put_char(w->out, '\n');
}

static void write_logic(writer *w, const gmc_logic *logic) {
    if (has_callback(logic))
        raise_error(w->ctx, GMC_ERROR_UNSUPPORTED,
                    "the logic %s has a rule that is a callback, so it has no table", logic->name);
    const table *first = logic->tables.at;
    bool has_heading = logic->tables.count && first->heading_end > first->heading_start;
    if (has_heading) {
        const char *text = first->items.source->text;
        buffer_add(w->out, text + first->start,
                   line_start(text, first->heading_start) - first->start);
    }
    write_heading(w, logic);
    buffer_put(w->out, has_heading ? "" : "\n");
    for (size_t i = 0; i < logic->tables.count; i++) {
        const table *t = &logic->tables.at[i];
        write_items(w, t, t->heading_end > t->heading_start ? t->heading_end : t->start);
    }
}

static void write_family(buffer *out, const gmc_logic *logic) {
    gmc_context *ctx = logic_context(logic);
    writer w = {ctx, out, {.memory = scratch(ctx)}, {.memory = scratch(ctx)}};
    for (size_t i = 0; i < logic->ancestors.count; i++)
        if (logic->ancestors.at[i]->shipped_text)
            choose_name(&w, logic->ancestors.at[i], false);
    choose_name(&w, logic, false);
    for (size_t i = 0; i < logic->ancestors.count; i++) {
        const gmc_logic *ancestor = logic->ancestors.at[i];
        if (ancestor->shipped_text)
            continue;
        choose_name(&w, ancestor, true);
        write_logic(&w, ancestor);
        buffer_put(out, "---\n");
    }
    write_logic(&w, logic);
}

gmc_status gmc_logic_text(gmc_logic *logic, gmc_text **text) {
    CLEAR_RESULT(text);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, text);
    gmc_text *written = text_new(ctx);
    if (logic->shipped_text)
        buffer_put(text_buffer(written), logic->shipped_text);
    else
        write_family(text_buffer(written), logic);
    *text = gmc_text_ref(written);
    return END_CALL();
}
