/* Contexts, and the ways back from the library into Python. A callback leaves its exception set and
 * reports a failure, so nothing unwinds through C. The library owns no Python object: a rule is a
 * number that the context looks up, and so the collector sees every cycle. */
#include "native.h"

static bool ask_progress(handle *context, const char *task, uint64_t done, uint64_t total) {
    if (PyErr_Occurred() || PyErr_CheckSignals() < 0)
        return false;
    PyObject *answer = PyObject_CallMethod((PyObject *)context, "_report", "sKK", task,
                                           (unsigned long long)done, (unsigned long long)total);
    bool goes_on = answer == Py_True;
    Py_XDECREF(answer);
    return goes_on;
}

static int64_t now_ms(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (int64_t)now.tv_sec * 1000 + now.tv_nsec / 1000000;
}

/* Every context has it, since this is where other threads and signal handlers get to run. */
static bool on_progress(void *user, const char *task, uint64_t done, uint64_t total) {
    handle *context = user;
    bool goes_on = true;
    if (now_ms() - context->heard_ms >= MS_BETWEEN_SIGNAL_CHECKS) {
        lock_interpreter(running);
        goes_on = ask_progress(context, task, done, total);
        context->heard_ms = now_ms();
    }
    unlock_interpreter(running);
    return goes_on;
}

PyObject *new_context(PyObject *, PyObject *class) {
    if (!PyType_Check(class) || !PyType_IsSubtype((PyTypeObject *)class, &handle_type))
        return PyErr_Format(PyExc_TypeError, "%R cannot stand for a context", class);
    handle *self = (handle *)PyType_GenericAlloc((PyTypeObject *)class, 0);
    if (!self)
        return NULL;
    gmc_context *ctx = NULL;
    bool failed = gmc_context_new(&ctx) || gmc_context_set_progress(ctx, on_progress, self, NULL) ||
                  gmc_guard_new(ctx, &self->guard);
    self->kind = KIND_context;
    self->context = self;
    self->pointer = ctx;
    gmc_context_unref(ctx);
    if (!failed)
        return (PyObject *)self;
    Py_DECREF(self);
    return PyErr_NoMemory();
}

static PyObject *wrap_arguments(handle *context, gmc_expr *const *arguments, size_t count) {
    PyObject *tuple = PyTuple_New((Py_ssize_t)count);
    for (size_t i = 0; tuple && i < count; i++) {
        PyObject *argument = handle_borrow(context, KIND_expr, arguments[i]);
        if (!argument || PyTuple_SetItem(tuple, (Py_ssize_t)i, argument) < 0)
            Py_CLEAR(tuple);
    }
    return tuple;
}

static gmc_expr *ask_rule(void *key, gmc_logic *logic, gmc_expr *const *arguments, size_t count) {
    handle *context = running->context;
    PyObject *tuple = PyErr_Occurred() ? NULL : wrap_arguments(context, arguments, count);
    if (!tuple)
        return NULL;
    PyObject *answer = PyObject_CallMethod((PyObject *)context, "_apply", "nNN", (Py_ssize_t)key,
                                           handle_borrow(context, KIND_logic, logic), tuple);
    handle *e = answer ? as_handle(answer, KIND_expr) : NULL;
    gmc_expr *result = e && e->context == context ? gmc_expr_ref(e->pointer) : NULL;
    Py_XDECREF(answer);
    return result;
}

/* With no result and no exception, the library says what is wrong. */
static gmc_status on_rule(void *key, gmc_logic *logic, gmc_expr *const *arguments, size_t count,
                          gmc_expr **result) {
    lock_interpreter(running);
    *result = ask_rule(key, logic, arguments, count);
    return PyErr_Occurred() ? GMC_ERROR_CALLBACK : GMC_OK;
}

PyObject *add_rule(PyObject *, PyObject *arguments) {
    PyObject *object;
    const char *signature;
    Py_ssize_t key;
    if (!PyArg_ParseTuple(arguments, "Osn", &object, &signature, &key))
        return NULL;
    handle *builder = as_handle(object, KIND_logic_builder);
    if (!builder || !enter_context(builder->context))
        return NULL;
    running_call *outer = running, this_call = {.context = builder->context};
    running = &this_call;
    gmc_status status =
        gmc_logic_builder_add_rule(builder->pointer, signature, on_rule, (void *)key, NULL);
    lock_interpreter(&this_call);
    running = outer;
    PyObject *result = status ? raise_status(builder->context, status) : Py_NewRef(Py_None);
    gmc_guard_leave(builder->context->guard);
    return result;
}
