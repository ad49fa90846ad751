/* How neat expressions are written, for their printer and their parser. */
#ifndef GMC_EXPR_SPELLING_H
#define GMC_EXPR_SPELLING_H

#include <stddef.h>

/* The word that starts an expression of this kind, or NULL. */
const char *expr_keyword(int kind);
/* The kind that this word starts, or 0. */
int expr_keyword_kind(const char *word, size_t size);

#endif
