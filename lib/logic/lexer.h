/* The tokens of a formula. */
#ifndef GMC_LOGIC_LEXER_H
#define GMC_LOGIC_LEXER_H

#include "base/text.h"
#include "logic/logic.h"

typedef enum token_kind {
    TOKEN_WORD,
    TOKEN_NUMBER,
    TOKEN_QUOTED,
    TOKEN_ACTION, /* of an .mcf formula, with its arguments; or a multi-action */
    TOKEN_SYMBOL,
    TOKEN_UNKNOWN,
    TOKEN_END,
} token_kind;

typedef struct token {
    const symbol *symbol; /* NULL unless the logic has it */
    struct memo *memos;   /* the parser's readings from here */
    uint32_t offset, size;
    token_kind kind;
    bool is_being_read[PARSED_SORTS];
} token;

typedef VEC(token) token_vec;

/* In the running call's memory, up to a TOKEN_END. */
token_vec tokenize(const gmc_logic *logic, const source *s);

/* mcf.c */

typedef struct mcf_reader {
    gmc_context *ctx;
    const source *source;
    bool is_in_modality, is_past_start;
} mcf_reader;

/* The offset of the next token. */
size_t mcf_skip_blanks(const char *text, size_t at);
/* Makes a token an action where it is one, and refuses what is out of scope. */
void mcf_refine(mcf_reader *r, token *t);
/* Whether the action needs no quotes. */
bool mcf_is_plain_action(const char *name);
/* The action as written, without comments and line ends. */
char *mcf_action_text(pool *memory, const char *text, size_t size);

#endif
