/* Text for TeX. */
#include "explore/picture.h"

#include <string.h>

/* What is special to TeX, missing from its oldest text fonts, or a symbol that pdfLaTeX lacks. */
static const char *const SPELLINGS[][2] = {{"\\", "\\textbackslash{}"},
                                           {"{", "\\{"},
                                           {"}", "\\}"},
                                           {"$", "\\$"},
                                           {"&", "\\&"},
                                           {"#", "\\#"},
                                           {"%", "\\%"},
                                           {"_", "\\_"},
                                           {"^", "\\textasciicircum{}"},
                                           {"~", "\\ensuremath{{\\sim}}"},
                                           {"<", "\\textless{}"},
                                           {">", "\\textgreater{}"},
                                           {"|", "\\textbar{}"},
                                           {"\"", "\\texttt{\\char34}"},
                                           {"`", "\\textasciigrave{}"},
                                           {"'", "\\textquotesingle{}"},
                                           {"-", "-{}"},
                                           {" ", "\\ "},
                                           {"…", "\\dots{}"},
                                           {"\xef\xbf\xbd", "?"}};

static const char *const SYMBOLS[][2] = {{"¬", "\\neg"},
                                         {"∧", "\\wedge"},
                                         {"∨", "\\vee"},
                                         {"→", "\\rightarrow"},
                                         {"↔", "\\leftrightarrow"},
                                         {"←", "\\leftarrow"},
                                         {"⊥", "\\bot"},
                                         {"⊤", "\\top"},
                                         {"◇", "\\Diamond"},
                                         {"□", "\\Box"},
                                         {"○", "\\bigcirc"},
                                         {"⟨", "\\langle"},
                                         {"⟩", "\\rangle"},
                                         {"⊓", "\\sqcap"},
                                         {"∪", "\\cup"},
                                         {"∩", "\\cap"},
                                         {"≠", "\\neq"},
                                         {"≤", "\\leq"},
                                         {"≥", "\\geq"},
                                         {"′", "{}'"},
                                         {"✓", "\\checkmark"},
                                         {"✗", "\\times"},
                                         {"∀", "\\forall"},
                                         {"∃", "\\exists"},
                                         {"↓", "\\downarrow"},
                                         {"α", "\\alpha"},
                                         {"β", "\\beta"},
                                         {"γ", "\\gamma"},
                                         {"δ", "\\delta"},
                                         {"ε", "\\varepsilon"},
                                         {"θ", "\\theta"},
                                         {"λ", "\\lambda"},
                                         {"μ", "\\mu"},
                                         {"ν", "\\nu"},
                                         {"π", "\\pi"},
                                         {"ρ", "\\rho"},
                                         {"σ", "\\sigma"},
                                         {"τ", "\\tau"},
                                         {"φ", "\\varphi"},
                                         {"χ", "\\chi"},
                                         {"ψ", "\\psi"},
                                         {"ω", "\\omega"}};

static const char *const *find(const char *const (*table)[2], size_t count, const char *text) {
    for (size_t i = 0; i < count; i++)
        if (strncmp(text, table[i][0], strlen(table[i][0])) == 0)
            return table[i];
    return NULL;
}

void write_tex_text(FILE *out, const char *text) {
    while (*text) {
        const char *const *spelling = find(SPELLINGS, sizeof SPELLINGS / sizeof *SPELLINGS, text);
        const char *const *symbol = find(SYMBOLS, sizeof SYMBOLS / sizeof *SYMBOLS, text);
        if (spelling)
            fputs(spelling[1], out);
        else if (symbol)
            fprintf(out, "\\ensuremath{{%s}}", symbol[1]);
        else
            fputc(*text, out);
        text += spelling ? strlen(spelling[0]) : symbol ? strlen(symbol[0]) : 1;
    }
}
