/* Options may come before the command, so the line is read against the options of all commands,
 * and then checked against those of the one that it names. */
#include "session.h"

#include <getopt.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

const command_option LOGIC_OPTION = {
    "logic", 'l', "LOGIC", "a shipped logic (see 'gmc logics') or a rule table's path", false};
const command_option FILE_OPTION = {
    "file", 'f', "FILE", "read formulas, one a line; an .mcf file is one mCRL2 formula", true};
const command_option FORMAT_OPTION = {"format", 0, "FORMAT",
                                      "the model's format: json, aut, smv, smcdel or dot", false};
const command_option AT_OPTION = {"at", 0, "STATE", "judge this state, not the initial ones", true};
const command_option STATES_OPTION = {"states", 0, NULL, "list the states of the answer", false};
const command_option ENGINE_OPTION = {"engine", 0, "ENGINE",
                                      "auto (the default), bdd, explicit or local", false};
const command_option IGNORE_CONDITIONS_OPTION = {
    "ignore-conditions", 0, NULL, "go on if the model breaks the logic's frame conditions", false};
const command_option JSON_OPTION = {"json", 0, NULL, "print one JSON document", false};

const command_option *const COMMON_OPTIONS[] = {
    &(const command_option){"timeout", 0, "SECONDS", "stop the whole run after this time", false},
    &(const command_option){"max-memory", 0, "SIZE", "hold at most this much, as in 500M or 2G",
                            false},
    &(const command_option){"help", 'h', NULL, "show this help", false},
    &(const command_option){"version", 0, NULL, "show the version", false}, NULL};

enum { MAX_OPTIONS = 64, OPERAND = 1, FIRST_LONG_CODE = 256 };

typedef struct getopt_table {
    struct option names[MAX_OPTIONS + 1];
    char letters[2 * MAX_OPTIONS + 3];
    size_t count;
} getopt_table;

void usage_error(const command *c, const char *format, ...) {
    va_list values;
    va_start(values, format);
    fputs("gmc: ", stderr);
    vfprintf(stderr, format, values);
    va_end(values);
    fprintf(stderr, "\nTry 'gmc %s%s--help'.\n", c ? c->name : "", c ? " " : "");
    exit(EXIT_BAD_INPUT);
}

static void add_options(getopt_table *t, const command_option *const *options) {
    for (; *options && t->count < MAX_OPTIONS; options++) {
        const command_option *o = *options;
        size_t i = 0;
        while (i < t->count && strcmp(t->names[i].name, o->name) != 0)
            i++;
        if (i < t->count)
            continue;
        t->names[t->count++] =
            (struct option){o->name, o->value ? required_argument : no_argument, NULL,
                            o->letter ? o->letter : FIRST_LONG_CODE + (int)i};
        size_t end = strlen(t->letters);
        t->letters[end] = o->letter;
        if (o->letter && o->value)
            t->letters[end + 1] = ':';
    }
}

static const char *name_of_code(const getopt_table *t, int code) {
    for (size_t i = 0; i < t->count; i++)
        if (t->names[i].val == code)
            return t->names[i].name;
    return NULL;
}

static void add_operand(arguments *a, const char *word) {
    if (a->command) {
        a->at[a->count++] = (argument){NULL, word};
        return;
    }
    if (strcmp(word, "help") == 0) {
        a->at[a->count++] = (argument){"help", ""};
        return;
    }
    for (const command *const *c = COMMANDS; *c; c++)
        if (strcmp((*c)->name, word) == 0)
            a->command = *c;
    if (!a->command)
        usage_error(NULL, "there is no command '%s'", word);
}

[[noreturn]] static void refuse_option(const arguments *a, const getopt_table *t, int code,
                                       const char *word) {
    const char *name = name_of_code(t, optopt);
    if (name)
        usage_error(a->command, "--%s %s value", name, code == ':' ? "needs a" : "takes no");
    if (optopt)
        usage_error(a->command,
                    "there is no option -%c; put -- before a formula that starts with -",
                    optopt > ' ' ? optopt : '?');
    usage_error(a->command, "there is no option %s", word);
}

static arguments read_words(int count, char **words) {
    getopt_table t = {.letters = "-:"};
    add_options(&t, COMMON_OPTIONS);
    for (const command *const *c = COMMANDS; *c; c++)
        add_options(&t, (*c)->options);
    arguments a = {.at = allocate((size_t)count, sizeof *a.at)};
    for (int code; (code = getopt_long(count, words, t.letters, t.names, NULL)) != -1;) {
        const char *value = optarg ? optarg : "";
        if (code == OPERAND)
            add_operand(&a, value);
        else if (code == '?' || code == ':')
            refuse_option(&a, &t, code, words[optind - 1]);
        else
            a.at[a.count++] = (argument){name_of_code(&t, code), value};
    }
    for (int i = optind; i < count; i++)
        add_operand(&a, words[i]);
    a.options = allocate(a.count, sizeof *a.options);
    for (size_t i = 0; i < a.count; i++)
        if (a.at[i].name)
            a.options[a.option_count++] = a.at[i];
    return a;
}

static const command_option *find_option(const command_option *const *options, const char *name) {
    while (*options && strcmp((*options)->name, name) != 0)
        options++;
    return *options;
}

static void check_usage(const arguments *a) {
    const command *c = a->command;
    for (size_t i = 0; i < a->option_count; i++) {
        const char *name = a->options[i].name;
        const command_option *o = find_option(c->options, name);
        o = o ? o : find_option(COMMON_OPTIONS, name);
        if (!o)
            usage_error(c, "%s has no option --%s", c->name, name);
        if (o->value && !o->repeats && option_at(a, name, 1))
            usage_error(c, "--%s is given more than once", name);
    }
    size_t operands = a->count - a->option_count;
    if (operands < c->min_operands)
        usage_error(c, "an argument is missing: gmc %s %s", c->name, c->synopsis);
    if (operands > c->max_operands)
        usage_error(c, "'%s' is one argument too many: gmc %s %s", operand_at(a, c->max_operands),
                    c->name, c->synopsis);
}

arguments arguments_parse(int count, char **words) {
    arguments a = read_words(count, words);
    bool wants_help = has_option(&a, "help");
    if (a.command && !wants_help && !has_option(&a, "version")) {
        check_usage(&a);
        return a;
    }
    exit_status status = EXIT_HOLDS;
    if (wants_help && a.command) {
        print_help(a.command);
    } else if (wants_help) {
        print_overview(stdout);
    } else if (has_option(&a, "version")) {
        printf("gmc %s\n", gmc_version());
    } else {
        print_overview(stderr);
        status = EXIT_BAD_INPUT;
    }
    arguments_free(&a);
    flush_output();
    exit((int)status);
}

void arguments_free(arguments *a) {
    free(a->at);
    free(a->options);
}

const char *operand_at(const arguments *a, size_t index) {
    for (size_t i = 0; i < a->count; i++)
        if (!a->at[i].name && index-- == 0)
            return a->at[i].value;
    return NULL;
}

const char *option_at(const arguments *a, const char *name, size_t index) {
    for (size_t i = 0; i < a->option_count; i++)
        if (strcmp(a->options[i].name, name) == 0 && index-- == 0)
            return a->options[i].value;
    return NULL;
}

size_t option_count(const arguments *a, const char *name) {
    size_t count = 0;
    for (size_t i = 0; i < a->option_count; i++)
        count += strcmp(a->options[i].name, name) == 0;
    return count;
}

const char **option_values(const arguments *a, const char *name) {
    const char **values = allocate(a->option_count + 1, sizeof *values);
    for (size_t i = 0, count = 0; i < a->option_count; i++)
        if (strcmp(a->options[i].name, name) == 0)
            values[count++] = a->options[i].value;
    return values;
}
