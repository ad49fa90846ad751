#include "session.h"

#include <stdlib.h>
#include <string.h>

/* A comma may also be part of one name: always in an assignment, and at times in a listed model. */
static gmc_set *states_of_list(session *s, const char *list) {
    gmc_set *states;
    gmc_status status = gmc_set_new_named(s->model, &list, 1, &states);
    if (status != GMC_ERROR_NAME || gmc_model_is_symbolic(s->model) || !strchr(list, ',')) {
        must(s, status);
        return states;
    }
    size_t size = strlen(list) + 1;
    char *copy = memcpy(allocate(size, 1), list, size);
    const char **names = allocate(size, sizeof *names);
    size_t count = 0;
    for (char *rest = copy, *name; (name = strsep(&rest, ","));)
        names[count++] = name + strspn(name, " ");
    must(s, gmc_set_new_named(s->model, names, count, &states));
    free(names);
    free(copy);
    return states;
}

static gmc_set *start_states(session *s) {
    gmc_set *states;
    const char **lists = option_values(&s->arguments, "from");
    must(s, *lists ? gmc_set_new_named(s->model, NULL, 0, &states)
                   : gmc_set_new_initial(s->model, &states));
    for (const char **list = lists; *list; list++) {
        gmc_set *before = states;
        gmc_set *more = states_of_list(s, *list);
        must(s, gmc_set_union(before, more, &states));
        gmc_set_unref(before);
        gmc_set_unref(more);
    }
    free(lists);
    return states;
}

static exit_status run(session *s) {
    session_model(s);
    gmc_expr *relation = relation_to_follow(s);
    gmc_set *from = start_states(s);
    gmc_set *reached;
    bool is_step = has_option(&s->arguments, "step");
    must(s, (is_step ? gmc_set_image : gmc_set_reach)(from, relation, &reached));
    if (s->is_json) {
        print_json_states(s, reached);
        puts("}");
    } else {
        print_states(s, reached, "", s->lists_states, "  ");
    }
    gmc_set_unref(reached);
    gmc_set_unref(from);
    gmc_expr_unref(relation);
    return EXIT_HOLDS;
}

static const command_option FROM_OPTION = {"from", 0, "STATE,...",
                                           "start at these states, not the initial ones", true};
static const command_option RELATION_OPTION = {"relation", 0, "R", "follow this relation, not any",
                                               false};
static const command_option STEP_OPTION = {"step", 0, NULL, "take exactly one step", false};

const command REACH_COMMAND = {
    .name = "reach",
    .synopsis = "MODEL [--from STATE,...] [--relation R] [--step] [OPTION...]",
    .summary = "count or list the reachable states",
    .description =
        "Finds the states that MODEL reaches from its initial states in zero or more steps.\n"
        "R is a relation of the model, or a program in the notation of pdl or of LOGIC.\n\n"
        "Examples:\n"
        "  gmc reach system.aut\n"
        "  gmc reach lecture.json --from s2,s3 --step --states\n"
        "  gmc reach four-states.json --relation 'r ; s'",
    .min_operands = 1,
    .max_operands = 1,
    .options = (const command_option *const[]){&FROM_OPTION, &RELATION_OPTION, &STEP_OPTION,
                                               &STATES_OPTION, &JSON_OPTION, &LOGIC_OPTION,
                                               &FORMAT_OPTION, &ENGINE_OPTION, NULL},
    .run = run};
