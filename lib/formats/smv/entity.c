/* Names: adding entities, and finding what a path such as a.b[1] stands for. */
#include "base/progress.h"
#include "base/stack.h"
#include "formats/smv/program.h"

#include <string.h>

void program_make_room(const reading *r, const syntax *cause, uint64_t count) {
    if (count > MAX_SMV_ENTITIES || r->program->size + count > MAX_SMV_ENTITIES)
        REJECT_AS(GMC_ERROR_LIMIT, r, cause,
                  "the modules expand to more than %d declarations and statements",
                  MAX_SMV_ENTITIES);
}

void program_grow(const reading *r, const syntax *cause) {
    spend(r->program->ctx, 4);
    program_make_room(r, cause, 1);
    r->program->size++;
}

entity *entity_member(const program *p, const entity *owner, int64_t key) {
    return (entity *)map_find(&p->members, (uintptr_t)owner, (uintptr_t)key);
}

static const char *full_name(program *p, const entity *owner, int64_t key) {
    if (key & 1)
        return pool_format(p->memory, "%s[%lld]", owner->name, (long long)(key - 1) / 2);
    const char *word = names_at(&p->words, (uint32_t)(key / 2));
    return owner == p->main ? word : pool_format(p->memory, "%s.%s", owner->name, word);
}

entity *entity_add(const reading *r, const syntax *cause, entity *owner, int64_t key) {
    program *p = r->program;
    entity *e = entity_member(p, owner, key);
    if (e)
        return e;
    program_grow(r, cause);
    e = NEW(p->memory, entity);
    *e = (entity){.name = full_name(p, owner, key), .parent = owner};
    size_t size = strlen(e->name);
    if (size > MAX_SMV_NAME)
        REJECT_AS(GMC_ERROR_LIMIT, r, cause, "a full name may be %d bytes long", MAX_SMV_NAME);
    p->size += size / 64;
    map_store(&p->members, (uintptr_t)owner, (uintptr_t)key, (uintptr_t)e);
    return e;
}

int64_t path_key(const reading *r, const syntax *path) {
    const syntax *step = second_of(path);
    if (path->kind == SYN_INDEX)
        return index_key(translate_constant(r, step));
    if (step->kind == SYN_NAME)
        return word_key(step->number);
    const char *digits = pool_format(scratch(r->program->ctx), "%lld", (long long)step->number);
    return word_key(names_add(&r->program->words, digits, strlen(digits)));
}

DEEPER2(entity *, find, const reading *, const syntax *)

static bool has_constant_index(const reading *r, const syntax *path) {
    int64_t index;
    return path->kind != SYN_INDEX || term_constant(translate(r, second_of(path)).term, &index);
}

static entity *find(const reading *r, const syntax *path) {
    program *p = r->program;
    if (stack_is_low(p->ctx))
        return find_deeper(p->ctx, r, path);
    spend(p->ctx, 4);
    if (path->kind == SYN_SELF)
        return r->scope;
    if (path->kind == SYN_NAME)
        return entity_follow(p, entity_member(p, r->scope, word_key(path->number)));
    entity *owner = is_path(path) ? find(r, path->first) : NULL;
    if (!owner || !has_constant_index(r, path))
        return NULL;
    return entity_follow(p, entity_member(p, owner, path_key(r, path)));
}

entity *path_find(const reading *r, const syntax *path) {
    return find(r, path);
}

entity *entity_follow(program *p, entity *e) {
    if (!e || e->kind != ENTITY_DEFINE || !is_path(e->define.right_side->body))
        return e;
    if (e->define.target)
        return e->define.target;
    const right_side *d = e->define.right_side;
    reading r = reading_in(p, d->scope, d->site, d->allowed);
    if (e->define.followed_in == p->attempt)
        REJECT(&r, d->body, "'%s' is defined in terms of itself", e->name);
    e->define.followed_in = p->attempt;
    e->define.target = find(&r, d->body);
    e->define.followed_in = 0;
    if (!e->define.target && p->is_flat)
        e->define.target = e;
    return e->define.target ? e->define.target : e;
}

static const char *suggestion(const program *p, const entity *owner, const char *word,
                              bool has_constants) {
    names known = {.memory = scratch(p->ctx)};
    for (uint32_t i = 0; i < names_count(&p->words); i++)
        if (entity_member(p, owner, word_key(i)) ||
            (has_constants && map_find(&p->constants, i, 0)))
            names_add(&known, names_at(&p->words, i), p->words.entries.at[i].size);
    return names_suggest(&known, word);
}

void reject_unknown(const reading *r, const syntax *path, const entity *owner) {
    const program *p = r->program;
    const syntax *last = path->kind == SYN_MEMBER ? second_of(path) : path;
    const char *advice = "";
    if (owner && last->kind == SYN_NAME) {
        const char *word = names_at(&p->words, (uint32_t)last->number);
        size_t stem = strcspn(word, "-");
        bool hides_minus =
            word[stem] && entity_member(p, owner, word_key(names_find(&p->words, word, stem)));
        advice = hides_minus ? "; '-' is part of a name unless a space comes before it"
                             : suggestion(p, owner, word, path == last);
    }
    REJECT_AS(GMC_ERROR_NAME, r, last, "'%s' is not declared%s",
              smv_text(scratch(p->ctx), r->text, &r->program->words, path->where), advice);
}
