/* The commands that explore logics. */
#ifndef GMC_COMMAND_EXPLORE_H
#define GMC_COMMAND_EXPLORE_H

#include "command.h"
#include "explore/search/search.h"

/* Their entries in COMMANDS, each with a comma after it. */
#define EXPLORE_COMMANDS SEARCH_COMMANDS

#endif
