/* What several of these commands take from the command line. */
#include "explore/explore.h"

#include <errno.h>
#include <stdlib.h>

const command_option SPEC_OPTION = {"spec", 0, "N",
                                    "explain the model file's Nth specification, from 1", false};

size_t count_option(session *s, const char *name, size_t otherwise) {
    const char *text = option_value(&s->arguments, name);
    if (!text)
        return otherwise;
    char *end;
    errno = 0;
    unsigned long long value = strtoull(text, &end, 10);
    if (*text < '0' || *text > '9' || *end || errno || value > SIZE_MAX)
        refuse(s, "--%s takes a whole number, not '%s'", name, text);
    return (size_t)value;
}

size_t chosen_spec(session *s) {
    size_t number = count_option(s, "spec", 0), count = gmc_spec_count(session_model(s));
    if (number < 1 || number > count)
        refuse(s, "there is no specification %zu: %s has %zu, numbered from 1", number,
               operand_at(&s->arguments, 0), count);
    return number - 1;
}

gmc_formula *optional_formula(session *s, size_t first) {
    formulas typed = formulas_read(s, first);
    if (typed.count > 1)
        refuse(s, "'%s' takes one formula, not %zu", s->arguments.command->name, typed.count);
    gmc_formula *formula = typed.count ? gmc_formula_ref(typed.at[0]) : NULL;
    formulas_release(&typed);
    return formula;
}

gmc_formula *required_formula(session *s, size_t first) {
    gmc_formula *formula = optional_formula(s, first);
    if (!formula)
        usage_error(s->arguments.command, "give a formula, or a file of one with -f");
    return formula;
}
