/* The inside of a logic. */
#ifndef GMC_LOGIC_LOGIC_H
#define GMC_LOGIC_LOGIC_H

#include "logic/convert.h"
#include "logic/grammar.h"
#include "logic/table.h"

enum { MAX_ANCESTORS = 1000 };

typedef VEC(gmc_logic *) logic_vec;

/* A name of the model that rule bodies may use. */
typedef struct declaration {
    expr *name;
    uint32_t arity; /* 0 for a letter */
} declaration;

typedef struct requirement {
    condition condition;
    definition smaller, larger;
} requirement;

typedef struct table {
    cursor items; /* after the heading */
    /* Where in the source it starts, and where its `version` and `logic` lines stand. */
    size_t start, heading_start, heading_end;
} table;

struct gmc_logic {
    object base;
    const char *name;
    int64_t identity;
    const char *shipped_text; /* NULL unless it is shipped */
    bool is_mcf;              /* its formulas are read as mCRL2 writes them */
    logic_vec parents;
    logic_vec ancestors; /* each after its own */
    VEC(table) tables;

    names rule_names;
    VEC(rule *) rules;
    names declared_names;
    VEC(declaration) declarations;
    VEC(const requirement *) requirements;
    const definition *designated;
    bool is_designated_disputed;
    expr *others;
    grammar grammar;
};

static inline gmc_context *logic_context(const gmc_logic *logic) {
    return logic->base.memory.ctx;
}

static inline rule *logic_find_rule(const gmc_logic *logic, const char *name, size_t size) {
    uint32_t index = names_find(&logic->rule_names, name, size);
    return index == NO_INDEX ? NULL : logic->rules.at[index];
}

/* inherit.c. `blame` is where an error is reported. */

rule *logic_add_rule(gmc_logic *logic, const definition *d);
void logic_declare(gmc_logic *logic, const char *name, uint32_t arity, const cursor *blame);
/* Takes over everything but the notations. */
void logic_inherit(gmc_logic *logic, gmc_logic *parent, const cursor *blame);
void logic_inherit_notations(gmc_logic *logic, const cursor *blame);
/* Raises if two parents disagree on something that the logic has not settled. */
void logic_check_settled(const gmc_logic *logic, const cursor *blame);

/* assemble.c */

/* Reads the logic's tables, once it has inherited, and makes it ready for use. */
void logic_assemble(gmc_logic *logic, const definition *const *callbacks, size_t count,
                    const cursor *blame);

#endif
