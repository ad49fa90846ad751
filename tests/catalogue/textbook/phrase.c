#include "textbook.h"

/* The bound names that may stand here, as bits; `negated` may after one more negation. */
typedef struct scope {
    mask usable, negated, points;
    int count;
} scope;

typedef struct author {
    const textbook *book;
    const world *w;
    uint64_t *seed;
} author;

static phrase *new_phrase(void) {
    phrase *f = calloc(1, sizeof *f);
    assert_non_null(f);
    return f;
}

/* The last list is the logic's own, and is drawn from most often. */
static const connective *pick_connective(uint64_t *seed, const connective *const *lists, int most) {
    int count = 1;
    while (count < most && lists[count])
        count++;
    const connective *list = lists[pick(seed, 3) ? pick(seed, count) : count - 1];
    int length = 0;
    while (list[length].spellings[0])
        length++;
    return &list[pick(seed, length)];
}

static const char *pick_spelling(uint64_t *seed, const connective *c) {
    int count = 0;
    while (c->spellings[count])
        count++;
    return c->spellings[pick(seed, count)];
}

static phrase *name_or_bound(const author *by, mask bound, const char *name) {
    phrase *f = new_phrase();
    if (bound && pick(by->seed, 3))
        f->slot = pick_member(by->seed, bound);
    else
        f->name = name;
    return f;
}

static scope in_position(scope s, char hole) {
    if (hole == '+')
        return s;
    return hole == '-' ? (scope){s.negated, s.usable, s.points, s.count}
                       : (scope){0, 0, s.points, s.count};
}

static phrase *compose(const author *by, const connective *c, scope s, int depth);

static phrase *formula(const author *by, scope s, int depth) {
    if (depth > 0 && pick(by->seed, 8))
        return compose(by, pick_connective(by->seed, by->book->connectives, 4), s, depth - 1);
    return name_or_bound(by, s.usable | s.points,
                         by->w->letters[pick(by->seed, by->w->letter_count)].name);
}

static phrase *program(const author *by, scope s, int depth) {
    if (depth > 0 && by->book->programs[0] && pick(by->seed, 2))
        return compose(by, pick_connective(by->seed, by->book->programs, 2), s, depth - 1);
    return name_or_bound(by, 0, by->w->relations[pick(by->seed, by->w->modality_count)].name);
}

static phrase *compose(const author *by, const connective *c, scope s, int depth) {
    phrase *f = new_phrase();
    f->is = c;
    f->spelling = pick_spelling(by->seed, c);
    phrase **formulas = f->formulas;
    phrase **programs = f->programs;
    for (const char *hole = f->spelling; (hole = strchr(hole, '$'));) {
        switch (*++hole) {
        case 'r': *programs++ = program(by, in_position(s, '='), depth + !c->leads_to); break;
        case 'g': f->group = (unsigned)pick(by->seed, 1 << by->w->modality_count); break;
        case 'n': f->number = pick(by->seed, 4); break;
        case 'i': *formulas++ = name_or_bound(by, s.points, pick(by->seed, 2) ? "i" : "j"); break;
        case 'X': s.usable |= only(f->slot = s.count++); break;
        case 'x': s.points |= only(f->slot = s.count++); break;
        default: *formulas++ = formula(by, in_position(s, *hole), depth);
        }
    }
    return f;
}

phrase *random_formula(const textbook *book, const world *w, uint64_t *seed, int depth) {
    assert_true(depth <= MAX_BOUND);
    return formula(&(author){book, w, seed}, (scope){0}, depth);
}

void phrase_free(phrase *f) {
    for (int i = 0; f && i < 2; i++) {
        phrase_free(f->formulas[i]);
        phrase_free(f->programs[i]);
    }
    free(f);
}

static void put_group(FILE *out, const world *w, mask group) {
    EACH (i, group)
        fprintf(out, "%s%s", group & (only(i) - 1) ? "," : "", w->relations[i].name);
}

static void put_phrase(FILE *out, const world *w, const phrase *f, bool is_reordered) {
    if (!f->is) {
        f->name ? fprintf(out, "%s", f->name) : fprintf(out, "v%d", f->slot);
        return;
    }
    int formulas = 0;
    int programs = 0;
    int swap = is_reordered && f->is->commutes;
    fputc('(', out);
    for (const char *c = f->spelling; *c; c++) {
        switch (*c == '$' ? *++c : 0) {
        case 0: fputc(*c, out); break;
        case 'r': put_phrase(out, w, f->programs[programs++ ^ swap], is_reordered); break;
        case 'g': put_group(out, w, f->group); break;
        case 'n': fprintf(out, "%d", f->number); break;
        case 'X':
        case 'x': fprintf(out, "v%d", f->slot); break;
        default: put_phrase(out, w, f->formulas[formulas++ ^ swap], is_reordered);
        }
    }
    fputc(')', out);
}

char *phrase_text(const world *w, const phrase *f, bool is_reordered) {
    char *text = NULL;
    size_t size = 0;
    FILE *out = open_memstream(&text, &size);
    assert_non_null(out);
    put_phrase(out, w, f, is_reordered);
    assert_int_equal(fclose(out), 0);
    return text;
}

static graph pairs_of(const world *w, const phrase *f);

static situation situation_of(const world *w, const phrase *f) {
    return (situation){w,
                       f,
                       extension_of(w, f->formulas[0]),
                       extension_of(w, f->formulas[1]),
                       pairs_of(w, f->programs[0]),
                       pairs_of(w, f->programs[1])};
}

static graph pairs_of(const world *w, const phrase *f) {
    graph pairs = {{0}};
    if (!f || !f->is)
        return f ? *relation(w, f->name) : pairs;
    situation s = situation_of(w, f);
    EACH (x, w->domain)
        pairs.from[x] = f->is->leads_to(&s, x);
    return pairs;
}

mask extension_of(const world *w, const phrase *f) {
    if (!f)
        return 0;
    if (!f->is)
        return w->domain & (f->name ? letter(w, f->name) : w->bound[f->slot]);
    situation s = situation_of(w, f);
    if (f->is->extension)
        return w->domain & f->is->extension(&s);
    mask states = 0;
    EACH (x, w->domain)
        states |= f->is->holds(&s, x) ? only(x) : 0;
    return states;
}
