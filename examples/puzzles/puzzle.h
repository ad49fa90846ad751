/* Shorthand for the puzzles. Any error is printed, and ends the program. */
#ifndef PUZZLE_H
#define PUZZLE_H

#include <gmc/gmc.h>

/* The logic is pal with one more formula, `certain(a)`: a has ruled out every other state. */
void puzzle_begin(void);
/* Gives the exit status: 0 if every expectation was met. */
int puzzle_end(void);

/* The model is built first. */
gmc_term fact(const char *name);
gmc_term number(const char *name, int low, int high);
gmc_term one_of(const char *name, const char *const *symbols, size_t count);
gmc_term integer(int value);
gmc_term symbol(const char *name);
gmc_term apply(gmc_term_op op, gmc_term first, gmc_term second);
gmc_term apply_all(gmc_term_op op, const gmc_term *operands, size_t count);
/* Everybody knows this from the start, and knows that the others do. */
void given(gmc_term condition);
void letter(const char *name, gmc_term condition);
void agent(const char *name, const gmc_term *observed, size_t count);

/* Then the story is told. Each formula is read after all that has been announced. */
void announce(const char *formula);
void announce_whether(const char *formula);
void expect(const char *claim, const char *formula);
/* Prints the states that the announcements leave, and expects just this one. */
void expect_answer(const char *state);

#endif
