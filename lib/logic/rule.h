/* An elimination rule, as one logic has it. */
#ifndef GMC_LOGIC_RULE_H
#define GMC_LOGIC_RULE_H

#include "base/source.h"
#include "expr/expr.h"

#include <gmc/logic.h>

enum { MAX_PARAMETERS = 64 };

typedef struct parameter {
    const char *name;
    gmc_parameter_kind kind;
} parameter;

/* What a rule, a side of a frame condition and `designated` have in common. */
typedef struct definition {
    const char *name;
    parameter *parameters;
    uint32_t parameter_count;
    gmc_sort sort;
    const struct term *body; /* NULL for a callback */
    gmc_rule_fn callback;
    void *user;
    bool binds;    /* has a `var` parameter */
    bool is_cheap; /* small and without calls, so not worth a memo */
    const source *source;
    const struct table_token *first; /* of its item in the table */
} definition;

typedef struct rule {
    const definition *is; /* shared with the ancestor that wrote it */
    uint32_t index;
    bool is_inherited;
    bool is_disputed;                 /* between parents, until the logic settles it */
    VEC(struct notation *) notations; /* the first is printed; the last is name(arg, ...) */
} rule;

/* The rule called `name`. It raises if there is none. */
const rule *logic_rule(const gmc_logic *logic, const char *name);
/* Whether the logic has the rule `name` as its shipped ancestor has it, not replaced. */
bool logic_keeps_rule(const gmc_logic *logic, const char *ancestor, const char *name);

#endif
