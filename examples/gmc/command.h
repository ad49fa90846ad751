/* Commands and their arguments. A command is one `command` value, listed in main.c. */
#ifndef GMC_COMMAND_H
#define GMC_COMMAND_H

#include <stddef.h>
#include <stdio.h>

typedef enum exit_status {
    EXIT_HOLDS = 0,
    EXIT_FAILS = 1,
    EXIT_BAD_INPUT = 2,
    EXIT_LIMIT = 3
} exit_status;

/* Options of different commands may share a name if they agree on whether it takes a value. */
typedef struct command_option {
    const char *name;  /* without the dashes */
    char letter;       /* 0 if there is no short form */
    const char *value; /* what the help calls it; NULL for a switch */
    const char *help;
    bool repeats;
} command_option;

extern const command_option LOGIC_OPTION, FILE_OPTION, FORMAT_OPTION, AT_OPTION, STATES_OPTION,
    ENGINE_OPTION, IGNORE_CONDITIONS_OPTION, JSON_OPTION;

/* An option as it was given, or an operand, which has no name. */
typedef struct argument {
    const char *name;
    const char *value;
} argument;

typedef struct session session;

typedef struct command {
    const char *name;
    const char *synopsis; /* what follows the name */
    const char *summary;  /* one line */
    const char *description;
    size_t min_operands, max_operands;
    const command_option *const *options; /* ended by NULL; limits and --help need not be listed */
    exit_status (*run)(session *s);
} command;

extern const command CHECK_COMMAND, CONVERT_COMMAND, REACH_COMMAND, LOGICS_COMMAND;
/* Every command, ended by NULL. */
extern const command *const COMMANDS[];
extern const command_option *const COMMON_OPTIONS[];

/* A command line, in its order, without the command's name. */
typedef struct arguments {
    const command *command;
    argument *at;
    size_t count;
    argument *options; /* a copy without the operands, of which there may be very many */
    size_t option_count;
} arguments;

/* It exits after --help or --version, and on bad usage. */
arguments arguments_parse(int count, char **words);
void arguments_free(arguments *a);
/* NULL past the last. */
const char *operand_at(const arguments *a, size_t index);
/* The value of occurrence `index` of the option, or NULL past the last. A switch has "". */
const char *option_at(const arguments *a, const char *name, size_t index);
size_t option_count(const arguments *a, const char *name);
/* The values of all its occurrences, ended by NULL, for free(). */
const char **option_values(const arguments *a, const char *name);

static inline const char *option_value(const arguments *a, const char *name) {
    return option_at(a, name, 0);
}

static inline bool has_option(const arguments *a, const char *name) {
    return option_at(a, name, 0) != NULL;
}

void print_overview(FILE *out);
void print_help(const command *c);

/* Exits with EXIT_BAD_INPUT. `c` may be NULL. */
[[gnu::format(printf, 2, 3)]] [[noreturn]] void usage_error(const command *c, const char *format,
                                                            ...);

#endif
