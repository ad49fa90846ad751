/* The tokens of SMCDEL's files. */
#ifndef GMC_FORMATS_SMCDEL_LEXER_H
#define GMC_FORMATS_SMCDEL_LEXER_H

#include "base/buffer.h"
#include "base/source.h"

/* A token of one punctuation mark is that character; the words for them are too. */
constexpr int SMCDEL_END = 0;
enum {
    SMCDEL_NUMBER = 128,
    SMCDEL_NAME,
    SMCDEL_VARS,
    SMCDEL_LAW,
    SMCDEL_OBS,
    SMCDEL_TRUE_QUERY,
    SMCDEL_VALID_QUERY,
    SMCDEL_WHERE_QUERY,
    SMCDEL_TOP,
    SMCDEL_BOT,
    SMCDEL_IMPLIES,
    SMCDEL_IFF,
    SMCDEL_AND,
    SMCDEL_OR,
    SMCDEL_XOR,
    SMCDEL_ONEOF,
    SMCDEL_FORALL,
    SMCDEL_EXISTS,
    SMCDEL_K,
    SMCDEL_KW,
    SMCDEL_KNOWS, /* these three take in the `that` or `whether` after them */
    SMCDEL_COMKNOW,
    SMCDEL_DISTKNOW
};

/* A cursor on one token. A copy looks ahead. */
typedef struct smcdel_lexer {
    gmc_context *ctx;
    const source *source;
    int token;
    bool says_whether;
    size_t start, end, previous_end;
} smcdel_lexer;

smcdel_lexer smcdel_lexer_new(gmc_context *ctx, const source *s);
void smcdel_advance(smcdel_lexer *in);
bool smcdel_accept(smcdel_lexer *in, int token);
void smcdel_expect(smcdel_lexer *in, int token, const char *wanted);
[[noreturn]] void smcdel_unexpected(const smcdel_lexer *in, const char *wanted);

/* The text of a name, or of a number without its leading zeros. */
const char *smcdel_token_text(const smcdel_lexer *in, size_t *size);
/* The text between two offsets on one line, without its comments. */
const char *smcdel_one_line(pool *p, const source *s, size_t start, size_t end);

#endif
