/* Options, for good or for one call. This is in C since Ctrl-C can strike between any two steps of
 * Python, and would leave one call's options in force. */
#include "native.h"

/* The library always reports this soon, to let other threads run; Python thins the reports out. */
static const char PROGRESS_INTERVAL[] = "progress-interval", SOON[] = "0.001";

static gmc_status set_option(gmc_context *ctx, const char *key, const char *value) {
    gmc_status status = gmc_context_set_option(ctx, key, value);
    if (status != GMC_OK || strcmp(key, PROGRESS_INTERVAL) != 0)
        return status;
    return gmc_context_set_option(ctx, key, SOON);
}

static bool put_in_force(handle *context, PyObject *in_force, PyObject *key, PyObject *value) {
    const char *key_text, *value_text;
    if (!PyArg_Parse(key, "s", &key_text) || !PyArg_Parse(value, "z", &value_text))
        return false;
    gmc_status status = set_option(context->pointer, key_text, value_text);
    if (status != GMC_OK)
        raise_status(context, status);
    return status == GMC_OK && PyDict_SetItem(in_force, key, value) == 0;
}

/* Adds to `replaced`, if there is one, the values that each option had. */
static bool put_all(handle *context, PyObject *in_force, PyObject *options, PyObject *replaced) {
    PyObject *key, *value;
    for (Py_ssize_t at = 0; PyDict_Next(options, &at, &key, &value);) {
        PyObject *old = PyDict_GetItem(in_force, key);
        if (replaced && PyDict_SetItem(replaced, key, old ? old : Py_None) < 0)
            return false;
        if (!put_in_force(context, in_force, key, value))
            return false;
    }
    return true;
}

static PyObject *call_under(handle *context, PyObject *in_force, PyObject *options,
                            PyObject *work) {
    PyObject *replaced = PyDict_New();
    if (!replaced)
        return NULL;
    PyObject *result =
        put_all(context, in_force, options, replaced) ? PyObject_CallNoArgs(work) : NULL;
    PyObject *type, *exception, *traceback;
    PyErr_Fetch(&type, &exception, &traceback);
    put_all(context, in_force, replaced, NULL); /* only the last can fail, as it did just now */
    PyErr_Restore(type, exception, traceback);
    Py_DECREF(replaced);
    return result;
}

PyObject *configure(PyObject *, PyObject *arguments) {
    PyObject *object, *in_force, *options, *work = NULL;
    if (!PyArg_ParseTuple(arguments, "OO!O!|O", &object, &PyDict_Type, &in_force, &PyDict_Type,
                          &options, &work))
        return NULL;
    handle *context = as_handle(object, KIND_context);
    if (!context || !enter_context(context))
        return NULL;
    PyObject *result = NULL;
    if (work)
        result = call_under(context, in_force, options, work);
    else if (put_all(context, in_force, options, NULL))
        result = Py_NewRef(Py_None);
    gmc_guard_leave(context->guard);
    return result;
}
