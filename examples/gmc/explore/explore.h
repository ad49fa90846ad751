/* The commands that explore logics. */
#ifndef GMC_COMMAND_EXPLORE_H
#define GMC_COMMAND_EXPLORE_H

#include "session.h"

extern const command EXPLAIN_COMMAND, DRAW_COMMAND, VALID_COMMAND, REFUTE_COMMAND, COMPARE_COMMAND;

/* Their entries in COMMANDS, each with a comma after it. */
#define EXPLORE_COMMANDS                                                                           \
    &EXPLAIN_COMMAND, &DRAW_COMMAND, &VALID_COMMAND, &REFUTE_COMMAND, &COMPARE_COMMAND,

/* operands.c */

extern const command_option SPEC_OPTION;

/* The value of an option that takes a whole number. */
size_t count_option(session *s, const char *name, size_t otherwise);
/* The index of the specification that --spec names. */
size_t chosen_spec(session *s);
/* The one formula from operand `first` on or of -f, for the caller to release; NULL if none is. */
gmc_formula *optional_formula(session *s, size_t first);
gmc_formula *required_formula(session *s, size_t first);

#endif
