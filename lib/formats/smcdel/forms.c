#include "formats/smcdel/smcdel.h"

#include "base/call.h"
#include "base/progress.h"

#include <string.h>

constexpr int MAX_FORMS = 1'000'000;

const index_list *list_of(structure *k, const uint32_t *indices, size_t count) {
    pool *p = scratch(k->s->ctx);
    size_t size = sizeof(index_list) + count * sizeof *indices;
    index_list *key = pool_alloc_raw(p, size, 1);
    key->count = (uint32_t)count;
    memcpy(key->at, indices, count * sizeof *indices);
    const void *kept = names_at(&k->lists, names_add(&k->lists, (const char *)key, size));
    pool_release(p, key, size);
    return kept;
}

form *form_of(structure *k, connective kind, const index_list *list, const form *first,
              const form *second) {
    const uintptr_t key[] = {kind, (uintptr_t)list, (uintptr_t)first, (uintptr_t)second};
    spend(k->s->ctx, 2);
    uint32_t index = names_find(&k->form_keys, (const char *)key, sizeof key);
    if (index != NO_INDEX)
        return k->forms.at[index];
    if (k->forms.count == MAX_FORMS)
        raise_error(k->s->ctx, GMC_ERROR_LIMIT, "the formulas have more than %d distinct parts",
                    MAX_FORMS);
    form *f = NEW(k->s->memory, form);
    *f = (form){.kind = kind, .list = list, .first = first, .second = second};
    f->is_boolean =
        kind < FORM_KNOWS && (!first || first->is_boolean) && (!second || second->is_boolean);
    f->leaves_states = (is_quantifier(f) && !f->is_boolean) || (first && first->leaves_states) ||
                       (second && second->leaves_states);
    vec_reserve(k->s->memory, &k->forms, k->forms.count + 1);
    names_add(&k->form_keys, (const char *)key, sizeof key);
    vec_push(k->s->memory, &k->forms, f);
    return f;
}

const form *form_fold(structure *k, connective kind, const form *const *parts, size_t count) {
    if (count == 1)
        return *parts;
    const form *first = form_fold(k, kind, parts, count / 2);
    return form_of(k, kind, NULL, first, form_fold(k, kind, parts + count / 2, count - count / 2));
}

typedef struct tally {
    const form *some, *one;
} tally;

static const form *only(structure *k, tally here, tally there) {
    return form_of(k, FORM_AND, NULL, here.one, form_of(k, FORM_NOT, NULL, there.some, NULL));
}

static tally count_parts(structure *k, const form *const *parts, size_t count) {
    if (count == 1)
        return (tally){*parts, *parts};
    tally left = count_parts(k, parts, count / 2);
    tally right = count_parts(k, parts + count / 2, count - count / 2);
    return (tally){form_of(k, FORM_OR, NULL, left.some, right.some),
                   form_of(k, FORM_OR, NULL, only(k, left, right), only(k, right, left))};
}

const form *form_one_of(structure *k, const form *const *parts, size_t count) {
    return count_parts(k, parts, count).one;
}
