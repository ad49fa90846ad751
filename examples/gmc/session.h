/* What a running command has. Any error ends the process, so commands have no failure paths. */
#ifndef GMC_COMMAND_SESSION_H
#define GMC_COMMAND_SESSION_H

#include "command.h"

#include <gmc/gmc.h>

struct session {
    gmc_context *ctx;
    arguments arguments;
    bool is_json, lists_states;
    /* Once part of a JSON document is printed: what closes all of it but the outermost object. If
     * the run stops, this is printed and an "error" is added, so the output stays one document. */
    const char *json_closer;
    /* The document's start, up to its last value, if a limit stops a run that has printed none. */
    const char *empty_json;
    gmc_model *model; /* these two are loaded on first use */
    gmc_logic *logic;
    /* The last -f that was read, since compare parses it twice and a pipe gives its text once. */
    const argument *formula_file;
    gmc_text *formula_text;
    size_t warnings_shown;
};

/* It applies --engine, --ignore-conditions and the limits, and starts to watch for Ctrl-C. */
session session_open(arguments given);
void session_close(session *s);

/* Reports an error, ends the JSON document, and exits. */
[[noreturn]] void stop(session *s, gmc_status status, const char *report);
/* Shows new warnings. Unless `status` is GMC_OK, it reports the context's error and exits. */
void must(session *s, gmc_status status);
/* Exits if Ctrl-C or the timeout has come. For loops that make no long call. */
void stop_if_asked(session *s);
/* Reports an error of the command's own, and exits with EXIT_BAD_INPUT. */
[[gnu::format(printf, 2, 3)]] [[noreturn]] void refuse(session *s, const char *format, ...);
/* Zeroed memory for free(). */
void *allocate(size_t count, size_t size);

/* inputs.c */

/* The model of the first operand. It is borrowed from the session. */
gmc_model *session_model(session *s);
/* The logic of -l or else that of the model's format, for a command with --format, or else km. It
 * is borrowed from the session. */
gmc_logic *session_logic(session *s);
/* The caller releases what these give. */
gmc_logic *load_logic(session *s, const char *name_or_path);
/* The states of every --at, or NULL without one. */
gmc_set *states_at(session *s);
/* The relation of --relation, in the notation of -l or of pdl; NULL without one. */
gmc_expr *relation_to_follow(session *s);

typedef struct formulas {
    gmc_formula **at;
    size_t count;
} formulas;

/* The operands from number `first` on and the files of -f, in the order of the command line. */
formulas formulas_read(session *s, size_t first);
void formulas_release(formulas *f);

/* dot.c */

gmc_model *read_dot(session *s, const char *path);

/* output.c */

void print_json_string(const char *text);
/* Adds "count" and perhaps "states" to the open object, or starts the document with them. */
void print_json_states(session *s, gmc_set *states);
/* A line such as `HEADING2 states`, and perhaps each name on a line that starts with `indent`. */
void print_states(session *s, gmc_set *states, const char *heading, bool are_listed,
                  const char *indent);
/* A line with the name of one state, unless the set is empty. */
void print_first_state(session *s, gmc_set *states, const char *heading);
/* Exits if anything could not be written. */
void flush_output(void);

#endif
