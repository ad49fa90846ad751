/* A symbolic model's bits as the variables of one manager. */
#ifndef GMC_BDD_LAYOUT_H
#define GMC_BDD_LAYOUT_H

#include "bdd/dd.h"
#include "model/symbolic/diagram.h"
#include "model/symbolic/symbolic.h"

/* A bit of a state variable has `copies` variables side by side; any other has one. */
typedef struct layout {
    symbolic *model;
    pool *memory;
    manager *dds;
    uint32_t copies, variable_count;
    int *variables; /* the first of each bit */
    uint32_t *bits; /* of each variable */
} layout;

/* `order` has all the model's bits from the top, or is NULL for 0, 1, 2 and so on. */
layout *layout_new(pool *p, symbolic *model, const uint32_t *order, uint32_t copies);

static inline gmc_variable_role role_of(const layout *l, uint32_t bit) {
    return symbolic_owner(l->model, bit)->role;
}

/* Writes the bits as they stand now, from the top. */
void layout_read_order(const layout *l, uint32_t *order);

/* The diagram may be one of a model that this one was derived from. */
dd layout_import(const layout *l, const diagram *d);
/* `f` depends only on the current values of the bits of `model`: the layout's, or its base. */
diagram *layout_export(const layout *l, dd f, const symbolic *model, pool *p);

/* space.c */
struct space;
const layout *symbolic_space_layout(const struct space *s);

/* compile.c */

/* Pushes a root for each wire, and writes it to `results`. */
void layout_compile(const layout *l, const wire *wires, size_t count, dd *results);
dd layout_compile_all(const layout *l, const wire *wires, size_t count);
/* The conjunction or disjunction of rooted `parts`. */
dd dds_combine(manager *m, const dd *parts, size_t count, bool is_union);

#endif
