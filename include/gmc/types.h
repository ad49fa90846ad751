/** @file
 * Statuses and the opaque handles.
 *
 * Every handle is counted: a call that gives one through its last parameter gives one reference,
 * which the matching `_unref` releases. A handle keeps alive whatever it needs, its context too,
 * so handles may be released in any order. `_ref` and `_unref` accept NULL. A call that fails
 * leaves NULL in its result. All text is UTF-8.
 */
#ifndef GMC_TYPES_H
#define GMC_TYPES_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/** Marks a function that the shared library exports. */
#if defined(__GNUC__)
#define GMC_API __attribute__((visibility("default")))
#else
#define GMC_API
#endif

/** How a call ended. A formula that is false is a result, not an error. */
typedef enum gmc_status {
    GMC_OK = 0,                 /**< The call did its work. */
    GMC_ERROR_INPUT = 1,        /**< A table, formula, model or option is malformed. */
    GMC_ERROR_NAME = 2,         /**< A name is unknown, or could mean two things. */
    GMC_ERROR_CONDITION = 3,    /**< The model breaks a frame condition of the logic. */
    GMC_ERROR_UNSUPPORTED = 4,  /**< The input is well formed, but out of libgmc's scope. */
    GMC_ERROR_IO = 5,           /**< A file could not be read or written. */
    GMC_ERROR_MISUSE = 6,       /**< A NULL argument, a handle of another context, and the like. */
    GMC_ERROR_CALLBACK = 7,     /**< A callback reported a failure. */
    GMC_ERROR_MEMORY = 8,       /**< An allocation failed, or `max-memory` was reached. */
    GMC_ERROR_LIMIT = 9,        /**< A stated limit of size or nesting was passed. */
    GMC_ERROR_TIMEOUT = 10,     /**< The `timeout` ran out. */
    GMC_ERROR_INTERRUPTED = 11, /**< gmc_context_interrupt() or the progress callback stopped it. */
    GMC_ERROR_INTERNAL = 12     /**< A fault in libgmc. */
} gmc_status;

/** The allocator, options, warnings and last error. One thread uses it at a time. */
typedef struct gmc_context gmc_context;
/** An immutable string that the library made. */
typedef struct gmc_text gmc_text;
/** A neat expression, or a part of one. */
typedef struct gmc_expr gmc_expr;
/** Elimination rules with their notations and frame conditions. Immutable. */
typedef struct gmc_logic gmc_logic;
/** A formula of one logic. Immutable. */
typedef struct gmc_formula gmc_formula;
/** A finite model, listed or symbolic. Immutable. */
typedef struct gmc_model gmc_model;
/** A set of states of one model. Immutable. */
typedef struct gmc_set gmc_set;
/** The outcome of a check. */
typedef struct gmc_result gmc_result;

/** Releases the `user` pointer of a callback once the library is done with it. */
typedef void (*gmc_destroy_fn)(void *user);

#endif
