/* Pictures of one expression, and of a logic's rules. */
#include "draw/pages.h"

#include "base/call.h"
#include "logic/formula.h"

#include <gmc/draw.h>
#include <math.h>
#include <sys/param.h>

enum { MAX_DRAWN_RULES = 500, MAX_HEAD = 200, PARTS_OF_ALL_RULES = 20000 };

static gmc_text *written(figure f) {
    gmc_text *text = text_new(f.memory->ctx);
    figure_write(&f, text_buffer(text));
    return gmc_text_ref(text);
}

gmc_status gmc_draw_expr(gmc_expr *e, gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(e);
    REQUIRE(ctx, dot);
    artist a = artist_new(ctx);
    *dot = written(figure_of(&a, e));
    return END_CALL();
}

typedef struct entry {
    figure head, body;
} entry;

static entry entry_of(gmc_logic *logic, size_t index) {
    gmc_context *ctx = context_of(logic);
    gmc_formula *sample;
    if (gmc_logic_rule_formula(logic, index, &sample) != GMC_OK)
        raise_again(ctx);
    pool_defer(scratch(ctx), object_unref, sample);
    buffer head = {.memory = scratch(ctx)};
    formula_print(&head, logic, sample->root, MAX_HEAD);
    artist a = artist_new(ctx);
    a.room = MIN(a.room, PARTS_OF_ALL_RULES / (int)gmc_logic_rule_count(logic));
    return (entry){figure_text(a.memory, buffer_string(&head), FACE_WORD),
                   figure_of(&a, formula_convert_any(sample))};
}

static const float ROW_GAP = 16;

static float height_of(const entry *e) {
    return fmaxf(e->head.above, e->body.above) + fmaxf(e->head.below, e->body.below) + ROW_GAP;
}

/* Rows from y = 0 downwards, with their := signs in line. */
static figure column_of_entries(pool *p, const entry *entries, size_t count) {
    figure sign = figure_text(p, ":=", FACE_WORD), column = {.memory = p};
    float heads = 0, top = 0;
    for (size_t i = 0; i < count; i++)
        heads = fmaxf(heads, entries[i].head.width);
    for (const entry *e = entries; e < entries + count; e++) {
        float axis = top - fmaxf(e->head.above, e->body.above);
        figure_place(&column, e->head, heads - e->head.width, axis);
        figure_place(&column, sign, heads + 10, axis);
        figure_place(&column, e->body, heads + sign.width + 20, axis);
        top -= height_of(e);
    }
    return column;
}

static figure in_columns(pool *p, const entry *entries, size_t count, float tallest) {
    figure table = {.memory = p};
    for (size_t first = 0, last = 0; first < count; first = last) {
        float height = 0;
        while (last < count && height < tallest)
            height += height_of(&entries[last++]);
        figure_append(&table, column_of_entries(p, entries + first, last - first), first ? 44 : 0);
    }
    return table;
}

/* As few columns as make it wider than it is tall, like a slide. */
static figure rules_figure(gmc_logic *logic) {
    pool *p = scratch(context_of(logic));
    size_t count = gmc_logic_rule_count(logic);
    if (count > MAX_DRAWN_RULES)
        raise_error(p->ctx, GMC_ERROR_LIMIT, "a picture has at most %d rules, and %s has %zu",
                    MAX_DRAWN_RULES, logic_name(logic), count);
    entry *entries = NEW_ARRAY(p, entry, count + 1);
    float height = 0;
    for (size_t i = 0; i < count; i++) {
        entries[i] = entry_of(logic, i);
        height += height_of(&entries[i]);
    }
    for (size_t columns = 1;; columns++) {
        figure table = in_columns(p, entries, count, height / (float)columns);
        if (table.width >= table.below || columns >= count)
            return table;
    }
}

static void add_centred(figure *f, const char *text, face style, float y) {
    figure line = figure_text(f->memory, text, style);
    figure_place(f, line, fmaxf(0, (f->width - line.width) / 2), y);
}

gmc_status gmc_draw_logic(gmc_logic *logic, gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(logic);
    REQUIRE(ctx, dot);
    figure f = rules_figure(logic);
    add_centred(&f, pool_format(f.memory, "logic %s", logic_name(logic)), FACE_WORD, 26);
    for (size_t i = 0; i < logic_condition_count(logic); i++)
        add_centred(&f, pool_format(f.memory, "requires: %s", logic_condition(logic, i)->text),
                    FACE_SMALL, -f.below - (i ? 9 : 24));
    *dot = written(f);
    return END_CALL();
}
