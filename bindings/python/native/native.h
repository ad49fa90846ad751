/* gmc._native: the C API as it is, with handles as objects and statuses as exceptions. */
#ifndef GMC_PYTHON_NATIVE_H
#define GMC_PYTHON_NATIVE_H

#define PY_SSIZE_T_CLEAN
#include <Python.h>

#include <gmc/gmc.h>

// clang-format off
#define EACH_KIND(X)                                                                               \
    X(context) X(explanation) X(expr) X(formula) X(formula_list) X(iterator) X(logic)              \
    X(logic_builder) X(model) X(model_builder) X(result) X(search) X(set) X(symbolic) X(text)
// clang-format on

#define KIND_NAME(name) KIND_##name,
typedef enum handle_kind { EACH_KIND(KIND_NAME) KIND_COUNT } handle_kind;

/* A context is its own `context`, without a reference, and only it has the fields after that. */
typedef struct handle {
    PyObject ob_base;
    void *pointer;
    handle_kind kind;
    struct handle *context;
    gmc_guard *guard;
    unsigned forks_when_entered;
    int64_t heard_ms; /* when Python last heard of its progress */
} handle;

extern PyTypeObject handle_type;

/* These need the context's guard. The first takes over a reference, even if it fails. */
PyObject *handle_adopt(handle *context, handle_kind kind, void *pointer);
PyObject *handle_borrow(handle *context, handle_kind kind, void *pointer);
void handle_discard(handle_kind kind, void *pointer);

/* NULL, with a TypeError, unless `object` is a handle of that kind. */
handle *as_handle(PyObject *object, handle_kind kind);
PyObject *register_class(PyObject *module, PyObject *arguments);

/* Waits for the guard; false, with an exception, if a signal's handler raised meanwhile or the
 * guard's holder was left behind by a fork. */
bool enter_context(handle *context);
void count_fork(void);
PyObject *raise_status(handle *context, gmc_status status);

/* A call keeps the interpreter's lock until it has proved long: beside a busy thread, it takes
 * milliseconds to get the lock back. */
typedef struct running_call {
    handle *context;
    PyThreadState *thread; /* NULL while it has the lock */
} running_call;

/* This thread's innermost call. */
extern thread_local running_call *running;

static inline void unlock_interpreter(running_call *call) {
    if (!call->thread)
        call->thread = PyEval_SaveThread();
}

static inline void lock_interpreter(running_call *call) {
    if (call->thread)
        PyEval_RestoreThread(call->thread);
    call->thread = NULL;
}

enum { MS_BETWEEN_SIGNAL_CHECKS = 20 };

PyObject *new_context(PyObject *module, PyObject *class);
PyObject *add_rule(PyObject *module, PyObject *arguments);
PyObject *configure(PyObject *module, PyObject *arguments);
PyObject *narrow(PyObject *module, PyObject *object);
PyObject *flatten_rows(PyObject *module, PyObject *arguments);
PyObject *pack_numbers(PyObject *module, PyObject *arguments);

typedef enum value_form {
    NOTHING,
    STATUS,
    BOOLEAN,
    SIGNED,   /* `detail` is the number of bits */
    UNSIGNED, /* likewise */
    STRING,   /* `detail` says that its size follows, so that it may hold NULs */
    STRINGS,
    TEXT,
    HANDLE,  /* `detail` is the kind */
    HANDLES, /* likewise */
    ARRAY,   /* `detail` is the size of an item */
    WRITTEN_ARRAY,
} value_form;

typedef struct value_type {
    value_form form;
    unsigned detail;
    bool is_output;
} value_type;

typedef union slot {
    void *pointer;
    const char *string;
    uint64_t integer;
} slot;

enum { MAX_SLOTS = 10 };

/* `types` and the slots have one entry for each parameter, and one for what it returns. */
typedef struct function {
    void (*run)(slot *slots);
    const value_type *types;
    int count;
    bool may_wait; /* for a pipe, before it ever reports progress */
} function;

PyObject *call_function(const function *f, PyObject *const *arguments, Py_ssize_t count);

extern PyMethodDef wrapped_functions[];

#endif
