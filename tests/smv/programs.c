#include "programs.h"

#include "support/support.h"

typedef struct generator {
    uint64_t seed;
    char text[1 << 16];
    size_t size;
    bool may_use_input, may_use_next;
} generator;

/* In a pattern, a hole stands for an expression: %b Boolean, %i integer, %e symbol, %w word, %c
 * CTL, %l LTL. Each list starts with its leaves. */
typedef struct grammar {
    char hole;
    uint32_t leaf_count;
    const char *patterns[32];
} grammar;

static const grammar GRAMMARS[] = {
    {'b',
     7,
     {"p",
      "q",
      "r[0]",
      "r[1]",
      "e = %e",
      "n < %i",
      "d",
      "!(%b)",
      "(%b & %b)",
      "(%b | %b)",
      "(%b -> %b)",
      "((%b) xor (%b))",
      "(%b <-> %b)",
      "%i <= %i",
      "%i != %i",
      "%w > %w",
      "signed(%w) < signed(%w)",
      "%e != %e",
      "%i in {%i, 2}",
      "%i in -1..1",
      "r[abs(%i) mod 2]",
      "bool((%w)[1:1])",
      "((%b) = (%b))",
      "(%b ? %b : %b)"}},
    {'i',
     5,
     {"n", "n", "1", "2", "-1", "(%i + %i)", "(%i - %i)", "(%i * %i)", "(%i / 2)", "(%i mod 3)",
      "-(%i)", "min(%i, %i)", "max(%i, %i)", "count(%b, %b)", "toint(%b)", "toint(%w)",
      "(n = 0 ? 1 : %i / n)", "case %b : %i; TRUE : %i; esac"}},
    {'e', 4, {"e", "lo", "mid", "hi", "case %b : %e; %b : %e; TRUE : %e; esac"}},
    {'w',
     4,
     {"w", "w", "0ub2_01", "0ud2_3", "(%w + %w)", "(%w - %w)", "(%w * %w)", "(%w xor %w)",
      "(%w & %w)", "!(%w)", "(%w << 1)", "unsigned(signed(%w) >> 1)", "(%w / (%w | 0ub2_01))",
      "(word1(%b) :: (%w)[0:0])", "unsigned(resize(extend(signed(%w), 2) * 0sd4_3, 2))",
      "(%b ? %w : %w)"}},
    {'c',
     1,
     {"(%b)", "!(%c)", "(%c & %c)", "(%c | %c)", "(%c -> %c)", "EX %c", "AX %c", "EF %c", "AF %c",
      "EG %c", "AG %c", "E[%c U %c]", "A[%c U %c]", "EBF 1..2 %c", "ABF 0..2 %c", "EBG 1..3 %c",
      "ABG 2..2 %c", "E[%c BU 1..2 %c]", "A[%c BU 1..3 %c]"}},
    {'l', 1, {"(%b)",      "!(%l)",     "(%l & %l)", "(%l | %l)", "(%l -> %l)", "(%l <-> %l)",
              "X %l",      "F %l",      "G %l",      "G F %l",    "(%l U %l)",  "(%l V %l)",
              "Y %l",      "Z %l",      "O %l",      "H %l",      "(%l S %l)",  "(%l T %l)",
              "F[1,2] %l", "G[0,2] %l", "O[1,2] %l", "H[0,1] %l"}},
};

static uint32_t below(generator *g, uint32_t bound) {
    return random_below(&g->seed, bound);
}

static void emit(generator *g, const char *pattern, int depth);

static void fill(generator *g, char hole, int depth) {
    const grammar *rules = GRAMMARS;
    while (rules->hole != hole)
        rules++;
    uint32_t count = 0;
    while (rules->patterns[count])
        count++;
    if (hole == 'b' && g->may_use_input && below(g, 6) == 0)
        emit(g, "go", 0);
    else if (hole == 'b' && g->may_use_next && below(g, 4) == 0)
        emit(g, below(g, 2) ? "next(p)" : "next(n) > n", 0);
    else
        emit(g, rules->patterns[below(g, depth > 0 ? count : rules->leaf_count)], depth - 1);
}

static void emit(generator *g, const char *pattern, int depth) {
    for (; *pattern; pattern++)
        if (*pattern == '%')
            fill(g, *++pattern, depth);
        else
            g->text[g->size++] = *pattern;
    g->text[g->size] = '\0';
}

static void maybe(generator *g, uint32_t percent, const char *pattern, int depth) {
    if (below(g, 100) < percent)
        emit(g, pattern, depth);
}

static void emit_steps(generator *g) {
    g->may_use_input = true;
    emit(g, "ASSIGN\n", 0);
    maybe(g, 85, below(g, 3) ? "  next(p) := %b;\n" : "  next(p) := {%b, p};\n", 2);
    maybe(g, 85, "  next(n) := case %b : max(-1, min(2, %i)); %b : 0..1; TRUE : n; esac;\n", 2);
    maybe(g, 85, below(g, 3) ? "  next(e) := %e;\n" : "  next(e) := %e union lo;\n", 1);
    maybe(g, 95, "  next(w) := %w;\n", 2);
    g->may_use_next = true;
    maybe(g, 70, "  next(r[0]) := %b;\n", 1);
    maybe(g, 35, "TRANS %b | %b\n", 1);
    g->may_use_next = false;
    maybe(g, 30, "FAIRNESS %b | %b\n", 0);
    maybe(g, 20, "JUSTICE %b\n", 1);
    g->may_use_input = false;
}

const char *random_program(uint64_t seed, bool has_compassion) {
    static generator instance;
    generator *g = &instance;
    *g = (generator){.seed = seed};
    bool has_processes = below(g, 3) == 0;
    emit(g, "MODULE toggle(bit, guard)\nASSIGN next(bit) := guard ? !bit : bit;\n", 0);
    maybe(g, has_processes ? 70 : 0, "FAIRNESS running\n", 0);
    emit(g,
         "MODULE main\nIVAR go : boolean;\nVAR p : boolean; q : boolean; n : -1..2;\n"
         "  e : {lo, mid, hi}; w : word[2]; r : array 0..1 of boolean;\n"
         "DEFINE d := p & n > 0 | e = hi;\n",
         0);
    emit(g,
         has_processes ? "VAR s : process toggle(q, %b); t : process toggle(q, %b);\n"
                       : "VAR s : toggle(q, %b);\n",
         1);
    emit(g, "ASSIGN init(w) := 0ud2_1; init(r[0]) := FALSE; r[1] := p xor e = mid;\n", 0);
    maybe(g, 80, "  init(n) := {0, 1};\n", 0);
    maybe(g, 80, "  init(e) := p ? lo : mid;\n", 0);
    emit_steps(g);
    maybe(g, 40, "INIT %b | q\n", 1);
    maybe(g, 20, "INVAR %b | %b\n", 1);
    g->may_use_input = true;
    maybe(g, has_compassion ? 30 : 0, "COMPASSION (%b, %b)\n", 0);
    emit(g, "LTLSPEC %l\nLTLSPEC G (%l -> %l)\nLTLSPEC %l\n", 2);
    g->may_use_input = false;
    emit(g, "CTLSPEC %c\nCTLSPEC AG (%c | %c)\nCTLSPEC %c\nINVARSPEC %b | %b\n", 2);
    emit(g, "COMPUTE MIN[%b, %b]\nCOMPUTE MAX[%b, %b]\n", 0);
    return g->text;
}
