/* Finds tables and their parents. */
#ifndef GMC_LOGIC_LOAD_H
#define GMC_LOGIC_LOAD_H

#include "logic/logic.h"

typedef struct shipped_table {
    const char *name, *summary, *text;
} shipped_table;

/* Written by embed-tables.py. */
extern const shipped_table SHIPPED_TABLES[];
extern const size_t SHIPPED_TABLE_COUNT;

/* The text of one or more tables, which the logics made from it keep alive. */
typedef struct document {
    object base;
    cursor start;
    const char *folder; /* with its last slash, or empty; NULL unless it is a file */
} document;

document *document_from_text(pool *owner, const char *text, const char *source_name);
document *document_from_file(pool *owner, const char *path);

/* What a logic is made from. */
typedef struct blueprint {
    const char *name; /* NULL if a table gives it */
    logic_vec parents;
    VEC(document *) documents;
    VEC(const definition *) callbacks;
    void *keeper; /* the handle that owns the callbacks */
} blueprint;

/* The running call owns the logic. */
gmc_logic *logic_from_blueprint(gmc_context *ctx, const blueprint *plan);
/* Words and numbers, perhaps joined by hyphens. */
char *read_logic_name(cursor *c, pool *memory);

#endif
