/* Fair CTL as a logic: `ctl` builds every operator from EX, EU and EG, and here callbacks take
 * their place. */
#include "base/call.h"
#include "check/temporal/fair.h"
#include "logic/convert.h"
#include "logic/rule.h"

typedef enum primitive { RULE_EX, RULE_EU, RULE_EG } primitive;

static const struct {
    const char *name, *signature;
} PRIMITIVES[] = {
    [RULE_EX] = {"EX", "EX(a)"},
    [RULE_EU] = {"EU", "EU(a, b)"},
    [RULE_EG] = {"EG", "EG(a)"},
};

typedef struct fair_rule {
    const fair_paths *paths;
    primitive which;
    expr *const *arguments;
    expr *result;
} fair_rule;

static void apply_rule(void *argument) {
    fair_rule *own = argument;
    expr *a = own->arguments[0];
    own->result = own->which == RULE_EX   ? fair_next(own->paths, a)
                  : own->which == RULE_EU ? fair_until(own->paths, a, own->arguments[1])
                                          : fair_always(own->paths, a);
}

static gmc_status call_rule(void *user, gmc_logic *logic, gmc_expr *const *arguments, size_t,
                            gmc_expr **result) {
    fair_rule *own = user;
    own->arguments = arguments;
    gmc_status status = attempt(context_of(logic), apply_rule, own);
    *result = status == GMC_OK ? gmc_expr_ref(own->result) : NULL;
    return status;
}

static void pass_on(gmc_context *ctx, gmc_status status) {
    if (status != GMC_OK)
        raise_again(ctx);
}

gmc_logic *fair_logic(const fair_paths *paths, gmc_logic *logic) {
    if (!logic_descends_from(logic, "ctl") || (!paths->count && is_true(paths->states)))
        return logic;
    gmc_context *ctx = context_of(logic);
    gmc_logic *fair;
    gmc_logic_builder *builder;
    pass_on(ctx, gmc_logic_builder_new(ctx, "fair", &builder));
    pool_defer(scratch(ctx), object_unref, builder);
    pass_on(ctx, gmc_logic_builder_extend(builder, logic));
    for (primitive which = 0; which < COUNT_OF(PRIMITIVES); which++) {
        if (!logic_keeps_rule(logic, "ctl", PRIMITIVES[which].name))
            continue;
        fair_rule *own = NEW(scratch(ctx), fair_rule);
        *own = (fair_rule){.paths = paths, .which = which};
        pass_on(ctx, gmc_logic_builder_add_rule(builder, PRIMITIVES[which].signature, call_rule,
                                                own, NULL));
    }
    pass_on(ctx, gmc_logic_builder_finish(builder, &fair));
    pool_defer(scratch(ctx), object_unref, fair);
    return fair;
}
