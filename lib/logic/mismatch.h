/* A formula's syntax error: the last token at which a reading failed, and what would have fitted.
 */
#ifndef GMC_LOGIC_MISMATCH_H
#define GMC_LOGIC_MISMATCH_H

#include "logic/lexer.h"

enum { MAX_EXPECTED = 4 };

typedef struct expectation {
    const char *text;
    bool is_symbol;
} expectation;

typedef struct mismatch {
    uint32_t furthest;
    expectation expected[MAX_EXPECTED];
    size_t expected_count;
    const rule *failed_call;
} mismatch;

/* `at` is not before `furthest`. */
void mismatch_note(mismatch *m, uint32_t at, expectation wanted);
[[noreturn]] void mismatch_raise(const mismatch *m, const gmc_logic *logic, const source *s,
                                 const token *tokens);

#endif
