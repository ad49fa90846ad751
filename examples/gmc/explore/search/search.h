/* The commands that search: their entries in COMMANDS, each with a comma after it. */
#ifndef GMC_COMMAND_SEARCH_H
#define GMC_COMMAND_SEARCH_H

#include "command.h"

#define SEARCH_COMMANDS

#endif
