/* Chooses the states of a picture. */
#include "draw/scene.h"

#include "base/call.h"
#include "base/progress.h"
#include "model/listed/listed.h"

#include <gmc/draw.h>
#include <string.h>

scene scene_new(world *w, size_t most) {
    if (most > MAX_DRAWN_STATES)
        raise_error(w->ctx, GMC_ERROR_LIMIT, "a picture has at most %d states, not %zu",
                    MAX_DRAWN_STATES, most);
    pool *p = scratch(w->ctx);
    map empty = {.memory = p};
    return (scene){.w = w,
                   .memory = p,
                   .most = most ? most : USUAL_STATES,
                   .actor_numbers = empty,
                   .line_numbers = empty,
                   .labelled = empty,
                   .labels = {.memory = p},
                   .root = NO_INDEX};
}

uint32_t scene_find(const scene *s, uint32_t element) {
    return (uint32_t)map_find(&s->actor_numbers, element, 0) - 1;
}

uint32_t scene_add(scene *s, uint32_t element) {
    spend(s->w->ctx, 4);
    if (scene_find(s, element) == NO_INDEX && s->actors.count < s->most) {
        vec_push(s->memory, &s->actors,
                 (actor){.element = element, .claims = {.memory = s->memory}});
        map_store(&s->actor_numbers, element, 0, s->actors.count);
    }
    return scene_find(s, element);
}

static void add_crowd(scene *s, crowd c) {
    for (uint32_t element;
         s->actors.count < s->most && (element = crowd_next(s->w, &c)) != NO_INDEX;)
        scene_add(s, element);
}

/* `any` leaves auxiliary elements out, and may list a whole closure, so stored rows come first. */
static void add_neighbours(scene *s, uint32_t element) {
    const listed *l = s->w->model->listed;
    for (size_t e = l ? l->forward.offsets[element] : 0; l && e < l->forward.offsets[element + 1];
         e++)
        scene_add(s, l->forward.targets[e]);
    if (s->actors.count < s->most)
        add_crowd(s, crowd_of_successors(s->w, s->memory, world_any(s->w), element, NULL));
}

void scene_spread(scene *s) {
    world *w = s->w;
    size_t forward = 0, backward = 0;
    while (s->actors.count < s->most && backward < s->actors.count) {
        if (forward < s->actors.count)
            add_neighbours(s, s->actors.at[forward++].element);
        else
            add_crowd(s, crowd_of_successors(w, s->memory,
                                             make_converse(&w->lowering->converses, world_any(w)),
                                             s->actors.at[backward++].element, NULL));
    }
    if (s->actors.count < s->most)
        add_crowd(s, crowd_of_set(w, s->memory, world_value(w, make_true(w->ctx))));
}

static uintptr_t pair_key(uint32_t from, uint32_t to, line_style style) {
    return ((uintptr_t)from * MAX_DRAWN_STATES + to) * (LINE_GAP + 1) + style;
}

const line *scene_line(const scene *s, uint32_t from, uint32_t to) {
    return (const line *)map_find(&s->line_numbers, pair_key(from, to, LINE_ARROW), 0);
}

void scene_connect(scene *s, uint32_t from, uint32_t to, line_style style, const char *label) {
    uintptr_t key = pair_key(from, to, style);
    uint32_t number = names_add(&s->labels, label, strlen(label));
    spend(s->w->ctx, 16);
    if (map_find(&s->labelled, key, number) ||
        map_find(&s->labelled, pair_key(from, to, LINE_TAKEN), number) ||
        (style == LINE_SAME && map_find(&s->labelled, pair_key(to, from, LINE_TAKEN), number)))
        return;
    line *l = (line *)map_find(&s->line_numbers, key, 0);
    if (!l && s->lines.count == MAX_DRAWN_LINES) {
        s->lacks_lines = true;
        return;
    }
    map_store(&s->labelled, key, number, 1);
    if (!l) {
        l = NEW(s->memory, line);
        *l = (line){from, to, style, {0}};
        vec_push(s->memory, &s->lines, l);
        map_store(&s->line_numbers, key, 0, (uintptr_t)l);
    }
    vec_push(s->memory, &l->labels, names_at(&s->labels, number));
}

/* A few states only, so that there is room for their neighbours. */
static void add_centre(scene *s, gmc_set *around) {
    gmc_model *model = s->w->model;
    bool all_fit = model->listed && model->listed->element_count <= s->most;
    size_t count = all_fit ? s->most : around || model->has_initial ? (s->most + 3) / 4 : 1;
    crowd centre = crowd_of_set(s->w, s->memory,
                                all_fit  ? sets_all(model)
                                : around ? around
                                         : sets_initial(model));
    for (uint32_t element; count-- && (element = crowd_next(s->w, &centre)) != NO_INDEX;)
        scene_add(s, element);
}

gmc_status gmc_draw_model(gmc_model *model, gmc_set *marked, gmc_set *around, size_t max_states,
                          gmc_text **dot) {
    CLEAR_RESULT(dot);
    BEGIN_CALL_ON(model);
    REQUIRE(ctx, dot);
    if (marked)
        require_same_model(ctx, model, marked);
    if (around)
        require_same_model(ctx, model, around);
    world *w = NEW(scratch(ctx), world);
    world_init(w, model, scratch(ctx));
    world_enter(w, NULL);
    scene s = scene_new(w, max_states);
    s.marked = marked;
    add_centre(&s, around);
    scene_spread(&s);
    scene_add_relations(&s);
    gmc_text *text = text_new(ctx);
    scene_write(&s, text_buffer(text));
    *dot = gmc_text_ref(text);
    return END_CALL();
}
