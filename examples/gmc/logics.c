#include "session.h"

#include <string.h>

static void list_logics(void) {
    int width = 0;
    for (size_t i = 0; gmc_shipped_logic_name(i); i++) {
        int size = (int)strlen(gmc_shipped_logic_name(i));
        width = size > width ? size : width;
    }
    for (size_t i = 0; gmc_shipped_logic_name(i); i++)
        printf("%-*s  %s\n", width, gmc_shipped_logic_name(i), gmc_shipped_logic_summary(i));
}

static void print_table(session *s, const char *name) {
    for (size_t i = 0; gmc_shipped_logic_name(i); i++) {
        if (strcmp(gmc_shipped_logic_name(i), name) == 0) {
            fputs(gmc_shipped_logic_text(i), stdout);
            return;
        }
    }
    s->logic = load_logic(s, name);
    gmc_text *text;
    must(s, gmc_logic_text(s->logic, &text));
    fputs(gmc_text_data(text), stdout);
    gmc_text_unref(text);
}

static exit_status run(session *s) {
    const char *name = operand_at(&s->arguments, 0);
    if (name)
        print_table(s, name);
    else
        list_logics();
    return EXIT_HOLDS;
}

const command LOGICS_COMMAND = {
    .name = "logics",
    .synopsis = "[NAME]",
    .summary = "list the shipped logics, or print one's rule table",
    .description = "Lists the shipped logics. With a name, prints that logic's rule table, which\n"
                   "you can save, change and give to -l. With a path, checks that table first.\n\n"
                   "Examples:\n"
                   "  gmc logics\n"
                   "  gmc logics jm > mine.logic",
    .max_operands = 1,
    .options = (const command_option *const[]){NULL},
    .run = run};
