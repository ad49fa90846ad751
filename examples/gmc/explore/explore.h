/* The commands that explore logics. */
#ifndef GMC_COMMAND_EXPLORE_H
#define GMC_COMMAND_EXPLORE_H

#include "command.h"
#include "explore/search/search.h"

extern const command EXPLAIN_COMMAND, DRAW_COMMAND;
extern const command_option SPEC_OPTION;

/* Their entries in COMMANDS, each with a comma after it. */
#define EXPLORE_COMMANDS &EXPLAIN_COMMAND, &DRAW_COMMAND, SEARCH_COMMANDS

/* The value of an option that takes a whole number. */
size_t count_option(session *s, const char *name, size_t otherwise);
/* The index of the specification that --spec names. */
size_t chosen_spec(session *s);

#endif
