#include "base/bits.h"
#include "base/call.h"
#include "model/listed/listed.h"
#include "model/symbolic/diagram.h"

#include <gmc/set.h>

struct gmc_iterator {
    object base;
    gmc_set *set;
    size_t next;        /* on a listed model */
    diagram_walk *walk; /* on a symbolic one */
    buffer name;
};

DEFINE_REF_AND_UNREF(gmc_iterator)

gmc_status gmc_iterator_new(gmc_set *set, gmc_iterator **iterator) {
    CLEAR_RESULT(iterator);
    BEGIN_CALL_ON(set);
    REQUIRE(ctx, iterator);
    gmc_iterator *i = NEW_OBJECT(scratch(ctx), gmc_iterator);
    i->set = object_hold(memory_of(i), set);
    i->name.memory = memory_of(i);
    if (set->model->symbolic)
        i->walk = diagram_walk_new(memory_of(i), set);
    *iterator = gmc_iterator_ref(i);
    return END_CALL();
}

static bool advance(gmc_iterator *i) {
    if (i->walk)
        return diagram_walk_next(i->walk, &i->name);
    const listed *l = i->set->model->listed;
    i->next = bits_next(i->set->bits, l->state_count, i->next);
    if (i->next == l->state_count)
        return false;
    listed_put_name(l, (uint32_t)i->next, &i->name);
    i->next++;
    return true;
}

gmc_status gmc_iterator_next(gmc_iterator *iterator, const char **name) {
    CLEAR_RESULT(name);
    BEGIN_CALL_ON(iterator);
    REQUIRE(ctx, name);
    iterator->name.size = 0;
    if (advance(iterator))
        *name = buffer_string(&iterator->name);
    return END_CALL();
}
