/* An SMV program with its modules instantiated: a tree of named entities. */
#ifndef GMC_FORMATS_SMV_PROGRAM_H
#define GMC_FORMATS_SMV_PROGRAM_H

#include "base/call.h"
#include "formats/smv/syntax.h"
#include "model/symbolic/symbolic.h"

/* Instances, variables, elements, defines and statements. */
constexpr int MAX_SMV_ENTITIES = 1'000'000;
constexpr int MAX_SMV_SELECTED = 200'000; /* elements, beyond the model's size */
constexpr int MAX_SMV_BOUND = 100'000;    /* of a bounded temporal operator */
constexpr int MAX_SMV_NAME = 4096;        /* bytes in a full name such as a.b[1].c */

typedef struct entity entity;
typedef const struct hazard hazard;

enum { USES_STEP = USES_NEXT | USES_INPUT };

typedef struct value {
    term *term;
    hazard *hazard; /* where it is undefined, or NULL */
    unsigned uses;  /* USES_NEXT and USES_INPUT, as it is written */
} value;

typedef struct reference {
    entity *entity;
    bool is_next;
} reference;

/* What an expression of the file comes to. */
typedef struct meaning {
    value value; /* its term is NULL until it is known */
    VEC(reference) references;
    uint64_t started_in; /* an attempt */
    uint32_t visit;      /* for the search for circular assignments */
} meaning;

/* The right side of a DEFINE or an assignment, or a module's argument. */
typedef struct right_side {
    const syntax *body;
    entity *scope;
    const char *site;
    unsigned allowed;
    meaning meanings[2];        /* as it stands, and under next() */
    struct right_side *another; /* next(x) in another process */
} right_side;

typedef enum entity_kind {
    ENTITY_PREFIX, /* only the start of other names, as `a` is of a declared `a.b` */
    ENTITY_INSTANCE,
    ENTITY_ARRAY,
    ENTITY_VARIABLE,
    ENTITY_DEFINE,
    ENTITY_RUNNING
} entity_kind;

struct entity {
    entity_kind kind;
    const char *name; /* in full; empty for `main` */
    entity *parent;
    union {
        struct {
            entity *process; /* the nearest that it is part of; `main` is one */
            term *running;   /* of a process */
        } instance;
        struct {
            int64_t low, high;
        } array;
        struct {
            uint32_t index;
            variable_role role;
            term *term;
            right_side *always, *initially, *next;
        } variable;
        struct {
            right_side *right_side;
            entity *target;       /* what it is another name for, once known */
            uint64_t followed_in; /* the attempt that is looking for `target` */
        } define;
    };
};

/* An item of a module, in one of its instances. */
typedef struct statement {
    const syntax *item;
    entity *scope;
} statement;

typedef VEC(entity *) entity_vec;

typedef struct program {
    gmc_context *ctx;
    pool *memory;
    symbolic *builder;
    const source *text;
    names words;
    map modules;   /* by word */
    map constants; /* by word */
    map members;   /* by owner and key */
    entity *main;
    entity_vec processes, variables, defines;
    VEC(statement) statements; /* an instance's stand where it is declared */
    bool is_flat;              /* every entity is there */
    assigned *assignments;     /* by variable */
    bool has_constraints;      /* TRANS or INVAR */
    size_t size, depth;
    size_t selected;  /* elements that variable indices choose among, in the file or one formula */
    uint64_t attempt; /* counts readings from 1, so that one that failed leaves nothing under way */

    gmc_logic *logics[2]; /* ctl and ltl, while the file is read */
    names step_names;     /* the letters of formulas that depend on inputs or next values */
    term_vec steps;
} program;

/* Where an expression is being read. */
typedef struct reading {
    program *program;
    const source *text;
    entity *scope;
    const char *site; /* for messages, such as "INIT" */
    unsigned allowed; /* of USES_NEXT and USES_INPUT */
    bool is_next;
    meaning *record; /* collects the references, unless NULL */
} reading;

static inline reading reading_in(program *p, entity *scope, const char *site, unsigned allowed) {
    return (reading){
        .program = p, .text = p->text, .scope = scope, .site = site, .allowed = allowed};
}

#define REJECT_AS(status, r, node, ...)                                                            \
    raise_at((r)->program->ctx, status, (r)->text, (node)->where.start, __VA_ARGS__)
#define REJECT(r, node, ...) REJECT_AS(GMC_ERROR_INPUT, r, node, __VA_ARGS__)

/* Makes the builder's errors point at `node`. */
static inline symbolic *builder_at(const reading *r, const syntax *node) {
    symbolic *s = r->program->builder;
    s->source = r->text;
    s->offset = node->where.start;
    return s;
}

/* entity.c */

/* A member's key is a word or an index. */
static inline int64_t word_key(int64_t word) {
    return word * 2;
}

static inline int64_t index_key(int64_t index) {
    return (int64_t)((uint64_t)index * 2 + 1);
}

static inline bool is_path(const syntax *node) {
    return node->kind <= SYN_INDEX;
}

/* Raises unless the limit leaves room for `count` more entities or statements. */
void program_make_room(const reading *r, const syntax *cause, uint64_t count);
void program_grow(const reading *r, const syntax *cause);
entity *entity_member(const program *p, const entity *owner, int64_t key);
/* The member of `owner`, which is added as an ENTITY_PREFIX if it is new. */
entity *entity_add(const reading *r, const syntax *cause, entity *owner, int64_t key);
/* The key of the last step of a SYN_MEMBER, or of a SYN_INDEX by a constant. */
int64_t path_key(const reading *r, const syntax *path);
/* What `e` is another name for, or else `e`. */
entity *entity_follow(program *p, entity *e);
/* What a path with constant indices names, or NULL. */
entity *path_find(const reading *r, const syntax *path);
[[noreturn]] void reject_unknown(const reading *r, const syntax *path, const entity *owner);

/* flatten.c: fills in the entities and statements, and declares the variables. */
void flatten(program *p, const syntax *modules);

/* translate.c */

/* Adds one to the program's `depth`, within the limit. The caller takes it off again. */
void reading_descend(const reading *r, const syntax *node);
value translate(const reading *r, const syntax *node);
/* The same for a whole Boolean expression, which must be defined everywhere. */
value translate_condition(const reading *r, const syntax *node);
int64_t translate_constant(const reading *r, const syntax *node);
int64_t constant_of(const reading *r, const syntax *node, value v);
/* Translates it once. */
meaning *meaning_of(program *p, right_side *d, bool is_next);
/* Of conditions and values in turn, the first value whose condition holds; `gap` says what is wrong
 * if none does. */
value choose(const reading *r, const syntax *node, const value *branches, size_t count,
             const char *gap);

/* lookup.c */
value translate_path(const reading *r, const syntax *path);

/* operators.c: the operations that need all their operands. */
value translate_operation(const reading *r, const syntax *node, const value *operands,
                          size_t count);
term *word_constant(const reading *r, const syntax *node);
/* Raises unless `width` is one that a word can have. */
uint32_t word_width(const reading *r, const syntax *node, int64_t width);

/* hazard.c: a gap in a case, a division by zero and the like are errors only if some values of the
 * variables lead to them, past the conditions around them. Each of these accepts and may give NULL.
 */

hazard *hazard_new(const reading *r, const syntax *node, term *when, const char *message);
hazard *hazard_guard(program *p, hazard *h, term *guard);
hazard *hazard_join(program *p, hazard *a, hazard *b);
term *hazard_condition(program *p, hazard *h);
/* Raises if the hazard can occur. */
void hazard_refute(program *p, hazard *h);

/* assign.c: adds the ASSIGN sections and frozen variables to the initial states, domain and
 * `relation`. */
void add_assignments(program *p, uint32_t relation);

/* specification.c */

void add_specification(program *p, const statement *s);
/* Moves to the instance that is named after IN, unless `path` is NULL. */
void enter_instance(reading *r, const syntax *path);

/* atoms.c */

/* Gives a name to a Boolean term, unless it has that name already. */
void atom_add(program *p, const char *name, value condition);
/* The model's define_letter: it reads an expression such as `x < 3` or `up IN a.b`. */
uint32_t atom_define_letter(gmc_model *model, const char *name);
term *atom_find_step_condition(gmc_model *model, const char *name);

#endif
