#include "command.h"

enum { OPTION_COLUMN = 26 };

void print_overview(FILE *out) {
    fputs("gmc checks formulas of any modal logic on finite models.\n\n"
          "Usage: gmc COMMAND [ARGUMENT...] [OPTION...]\n\nCommands:\n",
          out);
    for (const command *const *c = COMMANDS; *c; c++)
        fprintf(out, "  %-9s %s\n", (*c)->name, (*c)->summary);
    fputs("\nOptions may stand anywhere, and -- ends them. 'gmc COMMAND --help' lists them.\n\n"
          "Exit status: 0 everything holds, 1 something fails, 2 bad input or usage,\n"
          "3 a limit was reached.\n",
          out);
}

static void print_options(const command_option *const *options) {
    for (; *options; options++) {
        const command_option *o = *options;
        int width = o->letter ? printf("  -%c, ", o->letter) : printf("      ");
        width += printf("--%s %s", o->name, o->value ? o->value : "");
        printf("%*s %s\n", width < OPTION_COLUMN ? OPTION_COLUMN - width : 0, "", o->help);
    }
}

void print_help(const command *c) {
    printf("Usage: gmc %s %s\n\n%s\n\nOptions:\n", c->name, c->synopsis, c->description);
    print_options(c->options);
    print_options(COMMON_OPTIONS);
}
