/* The commands that search: their entries in COMMANDS, each with a comma after it. */
#ifndef GMC_COMMAND_SEARCH_H
#define GMC_COMMAND_SEARCH_H

#include "command.h"

extern const command VALID_COMMAND, REFUTE_COMMAND, COMPARE_COMMAND;

#define SEARCH_COMMANDS &VALID_COMMAND, &REFUTE_COMMAND, &COMPARE_COMMAND,

#endif
