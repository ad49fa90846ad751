/* Each shipped logic as its textbook defines it: random models, random formulas, and satisfaction
 * clauses that share nothing with the library or with the logic's table. */
#ifndef GMC_TESTS_TEXTBOOK_H
#define GMC_TESTS_TEXTBOOK_H

#include "world.h"

typedef struct phrase phrase;

/* What a clause is given: the model, the phrase, and the meanings of its operands. */
typedef struct situation {
    const world *w;
    const phrase *f;
    mask a, b;
    graph r, s;
} situation;

/* A spelling has holes: $+, $- and $= for a formula in positive, negative or mixed position, $r a
 * program, $g a group, $n a number, $i a nominal, and $X and $x for a new fixpoint variable and a
 * new name of the present state. Exactly one of the three functions is set. */
typedef struct connective {
    const char *spellings[8];
    bool (*holds)(const situation *s, int x);
    mask (*extension)(const situation *s);
    mask (*leads_to)(const situation *s, int x); /* of a program */
    bool commutes;
} connective;

/* A formula or a program. */
struct phrase {
    const connective *is; /* NULL for a name */
    const char *spelling;
    const char *name; /* NULL for a bound name */
    int slot;         /* of a bound name or a binder, in world.bound */
    int number;
    unsigned group;
    phrase *formulas[2], *programs[2];
};

typedef struct textbook {
    const char *logic;
    void (*draw)(world *w, uint64_t *seed); /* a model that meets the frame conditions */
    const connective *connectives[4];       /* lists that end in an empty entry */
    const connective *programs[2];
    const char *valid[6], *invalid[6];
} textbook;

/* phrase.c */

phrase *random_formula(const textbook *book, const world *w, uint64_t *seed, int depth);
void phrase_free(phrase *f);
/* With `is_reordered`, what commutes has its operands swapped. The caller frees the text. */
char *phrase_text(const world *w, const phrase *f, bool is_reordered);
/* The states at which the formula is true. */
mask extension_of(const world *w, const phrase *f);

/* library.c: what the library says. */

extern const char *const ENGINES[3];
gmc_model *model_of(gmc_context *ctx, const world *w);
gmc_logic *logic_named(gmc_context *ctx, const char *name);
mask mask_of(gmc_set *set);
mask library_extension(gmc_model *model, gmc_logic *logic, const char *formula);
bool library_verdict(gmc_model *model, gmc_logic *logic, const char *formula);

/* shelf.c */

/* NULL past the last. */
const textbook *textbook_at(size_t index);
/* NULL if there is none. */
const textbook *textbook_of(const char *logic);

/* One file for each family. */

extern const textbook CLASSICAL_BOOKS[], DYNAMIC_BOOKS[], EPISTEMIC_BOOKS[], CONSTRUCTIVE_BOOKS[],
    TEMPORAL_BOOKS[], HIGHER_ORDER_BOOKS[];
extern const connective LATTICE[], BOOLEAN[], MODAL[], STRUCTURED_PROGRAMS[];

void draw_kripke_model(world *w, uint64_t *seed);

/* Clauses on the paths from `x` along `g`, where every state has a successor. */
bool on_every_path_until(const world *w, const graph *g, mask a, mask b, int x);
bool on_every_path_release(const world *w, const graph *g, mask a, mask b, int x);

#endif
