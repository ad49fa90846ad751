/* What the stubs share. A stub holds its context's guard. It lets go of OCaml's runtime lock at the
 * first report of progress, so that a short call never queues for it. Signal handlers run from the
 * progress callback. */
#ifndef GMC_OCAML_RUNTIME_H
#define GMC_OCAML_RUNTIME_H

#define CAML_NAME_SPACE
#include <caml/alloc.h>
#include <caml/bigarray.h>
#include <caml/memory.h>
#include <caml/mlvalues.h>

#include <gmc/gmc.h>

/* The fields of Raw.handle. */
enum { HANDLE_POINTER, HANDLE_PROGRESS, HANDLE_RULES, HANDLE_SIZE };

/* A stub's roots are its arguments, of which the first is a handle, and then these. */
enum { MAX_ARGUMENTS = 5, ROOT_RESULT = MAX_ARGUMENTS, ROOT_EXCEPTION, ROOT_COUNT };

typedef struct call {
    value *roots;
    unsigned handles; /* a bit for each argument that is known to be one */
    gmc_guard *guard;
    size_t memory_felt; /* how much of the context's memory the collector has been told of */
    bool is_unlocked;
    struct copy *copies;
    struct call *outer;
} call;

typedef struct handle_kind {
    gmc_destroy_fn unref;
    bool has_rules;
} handle_kind;

/* Any function here may leave the call and raise, so none is used from inside the library. */
void ml_gmc_begin(call *c, value *roots);
/* For a call that may wait. No OCaml value can be read until ml_gmc_require() has relocked. */
void ml_gmc_unlock(call *c);
void ml_gmc_require(call *c, gmc_status status);
value ml_gmc_end(call *c);

/* Arguments. Strings and arrays are copied, since a callback may let the collector move them. */
void *ml_gmc_pointer(value handle);
void *ml_gmc_handle(call *c, int index);
const char *ml_gmc_string(call *c, value string);
void *ml_gmc_strings(call *c, value array);
void *ml_gmc_handles(call *c, value array);
int64_t ml_gmc_integer(call *c, value number, int64_t low, int64_t high);

/* Results. The first two take over a reference. */
value ml_gmc_wrap(call *c, const handle_kind *kind, void *pointer);
value ml_gmc_text(gmc_text *text);
value ml_gmc_optional_string(const char *string);

gmc_status ml_gmc_on_rule(void *key, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                          gmc_expr **result);

extern const handle_kind ml_gmc_kind_of_context, ml_gmc_kind_of_expr, ml_gmc_kind_of_logic;

#endif
