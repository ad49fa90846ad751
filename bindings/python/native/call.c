/* One call of the library: arguments in, the context's guard, and a result or an exception out. */
#include "native.h"

thread_local running_call *running;
static unsigned forks;

/* What must outlast the call for the sake of one argument. */
typedef struct loan {
    PyObject *items;
    void *pointers;
    Py_buffer view;
} loan;

typedef struct call {
    handle *context; /* of the first handle among the arguments */
    slot slots[MAX_SLOTS];
    loan loans[MAX_SLOTS];
    int loan_count;
} call;

static loan *new_loan(call *c) {
    loan *l = &c->loans[c->loan_count++];
    l->items = l->view.obj = NULL;
    l->pointers = NULL;
    return l;
}

static void end_loans(call *c) {
    for (loan *l = c->loans; l < c->loans + c->loan_count; l++) {
        Py_XDECREF(l->items);
        PyMem_Free(l->pointers);
        PyBuffer_Release(&l->view);
    }
}

static bool read_integer(value_type type, PyObject *object, slot *s) {
    PyObject *number = PyNumber_Index(object);
    if (!number)
        return false;
    bool is_signed = type.form == SIGNED;
    s->integer =
        is_signed ? (uint64_t)PyLong_AsLongLong(number) : PyLong_AsUnsignedLongLong(number);
    Py_DECREF(number);
    if (PyErr_Occurred())
        return false;
    uint64_t offset = is_signed ? UINT64_C(1) << (type.detail - 1) : 0;
    if (type.detail == 64 || (s->integer + offset) >> type.detail == 0)
        return true;
    PyErr_Format(PyExc_OverflowError, "%R does not fit in %u bits", object, type.detail);
    return false;
}

static bool read_string(PyObject *object, bool is_sized, slot *s) {
    Py_ssize_t size = 0;
    s->string = NULL;
    if (PyUnicode_Check(object)) {
        s->string = PyUnicode_AsUTF8AndSize(object, &size);
    } else if (PyBytes_Check(object)) {
        s->string = PyBytes_AS_STRING(object);
        size = PyBytes_GET_SIZE(object);
    } else {
        PyErr_Format(PyExc_TypeError, "expected str, not %s", Py_TYPE(object)->tp_name);
    }
    if (s->string && !is_sized && strlen(s->string) != (size_t)size) {
        PyErr_SetString(PyExc_ValueError, "embedded null character");
        return false;
    }
    return s->string != NULL;
}

static bool read_handle(call *c, handle_kind kind, PyObject *object, slot *s) {
    handle *h = as_handle(object, kind);
    if (!h)
        return false;
    s->pointer = h->pointer;
    if (!c->context)
        c->context = h->context;
    return true;
}

/* As a tuple, which no other thread can change during the call. */
static bool read_sequence(call *c, value_type type, PyObject *object, slot *s) {
    loan *l = new_loan(c);
    if (!(l->items = PySequence_Tuple(object)))
        return false;
    Py_ssize_t count = PyTuple_GET_SIZE(l->items);
    void **pointers = s->pointer = l->pointers = PyMem_Malloc((size_t)count * sizeof(void *));
    if (!pointers)
        return PyErr_NoMemory();
    for (Py_ssize_t i = 0; i < count; i++) {
        PyObject *object_at = PyTuple_GET_ITEM(l->items, i);
        slot item;
        if (!(type.form == STRINGS ? read_string(object_at, false, &item)
                                   : read_handle(c, type.detail, object_at, &item)))
            return false;
        pointers[i] = item.pointer;
    }
    return true;
}

static bool read_array(call *c, value_type type, PyObject *object, slot *s) {
    Py_buffer *view = &new_loan(c)->view;
    int flags = PyBUF_C_CONTIGUOUS | (type.form == WRITTEN_ARRAY ? PyBUF_WRITABLE : 0);
    if (PyObject_GetBuffer(object, view, flags) < 0)
        return false;
    s->pointer = view->buf;
    if (view->itemsize != type.detail)
        PyErr_Format(PyExc_TypeError, "expected items of %u bytes", type.detail);
    return view->itemsize == type.detail;
}

static bool read_argument(call *c, value_type type, PyObject *object, slot *s) {
    s->pointer = NULL;
    switch (type.form) {
    case BOOLEAN: s->integer = PyObject_IsTrue(object) > 0; return !PyErr_Occurred();
    case SIGNED:
    case UNSIGNED: return read_integer(type, object, s);
    case STRING: return object == Py_None || read_string(object, type.detail, s);
    case HANDLE: return object == Py_None || read_handle(c, type.detail, object, s);
    case STRINGS:
    case HANDLES: return object == Py_None || read_sequence(c, type, object, s);
    default: return read_array(c, type, object, s);
    }
}

static int input_count(const function *f) {
    return f->count > 0 && f->types[f->count - 1].is_output ? f->count - 1 : f->count;
}

static bool read_arguments(call *c, const function *f, PyObject *const *objects, Py_ssize_t count) {
    int inputs = input_count(f);
    if (count != inputs) {
        PyErr_Format(PyExc_TypeError, "expected %d arguments, not %zd", inputs, count);
        return false;
    }
    for (int i = 0; i < inputs; i++)
        if (!read_argument(c, f->types[i], objects[i], &c->slots[i]))
            return false;
    return true;
}

/* Never fails on bad bytes: an error's excerpt may show some. */
static PyObject *decode(const char *text, size_t size) {
    return PyUnicode_DecodeUTF8(text, (Py_ssize_t)size, "replace");
}

static PyObject *decode_string(const char *text) {
    return text ? decode(text, strlen(text)) : Py_NewRef(Py_None);
}

static PyObject *take_text(gmc_text *text) {
    PyObject *string = decode(gmc_text_data(text), gmc_text_size(text));
    gmc_text_unref(text);
    return string;
}

static PyObject *make_result(handle *context, value_type type, slot s) {
    switch (type.form) {
    case BOOLEAN: return PyBool_FromLong(s.integer != 0);
    case SIGNED: return PyLong_FromLongLong((int64_t)s.integer);
    case UNSIGNED: return PyLong_FromUnsignedLongLong(s.integer);
    case STRING: return decode_string(s.string);
    case TEXT: return take_text(s.pointer);
    case HANDLE:
        return (type.is_output ? handle_adopt : handle_borrow)(context, type.detail, s.pointer);
    default: Py_RETURN_NONE;
    }
}

/* Calls a function of gmc.errors, and takes over the tuple `arguments`. */
static PyObject *call_errors(const char *name, PyObject *arguments) {
    PyObject *errors = arguments ? PyImport_ImportModule("gmc.errors") : NULL;
    PyObject *result = errors ? PyObject_CallMethod(errors, name, "O", arguments) : NULL;
    Py_XDECREF(errors);
    Py_XDECREF(arguments);
    return result;
}

PyObject *raise_status(handle *context, gmc_status status) {
    if (!context)
        return PyErr_Format(PyExc_TypeError, "expected an object of gmc, not None");
    gmc_context *ctx = context->pointer;
    return call_errors(
        "_raise",
        Py_BuildValue("iNNNnn", status, decode_string(gmc_error_report(ctx)),
                      decode_string(gmc_error_message(ctx)), decode_string(gmc_error_file(ctx)),
                      (Py_ssize_t)gmc_error_line(ctx), (Py_ssize_t)gmc_error_column(ctx)));
}

/* They are all taken first, since showing one runs Python code, which may use the context. */
static bool pass_on_warnings(gmc_context *ctx) {
    Py_ssize_t count = (Py_ssize_t)gmc_warning_count(ctx);
    if (!count)
        return true;
    PyObject *messages = PyTuple_New(count);
    for (Py_ssize_t i = 0; messages && i < count; i++) {
        PyObject *message = decode_string(gmc_warning_message(ctx, (size_t)i));
        if (!message || PyTuple_SetItem(messages, i, message) < 0)
            Py_CLEAR(messages);
    }
    gmc_warnings_clear(ctx);
    PyObject *result = call_errors("_warn", messages);
    Py_XDECREF(result);
    return result != NULL;
}

void count_fork(void) {
    forks++;
}

/* Signals are checked here too, since a loop in C over short calls, as in max(), runs no Python. */
bool enter_context(handle *context) {
    while (PyErr_CheckSignals() == 0) {
        bool has_entered = gmc_guard_enter(context->guard, 0);
        if (!has_entered && context->forks_when_entered != forks) {
            call_errors("_raise_forked", PyTuple_New(0));
            return false;
        }
        if (!has_entered) {
            PyThreadState *thread = PyEval_SaveThread();
            has_entered = gmc_guard_enter(context->guard, MS_BETWEEN_SIGNAL_CHECKS);
            PyEval_RestoreThread(thread);
        }
        if (has_entered) {
            context->forks_when_entered = forks;
            return true;
        }
    }
    return false;
}

/* An exception that a callback raised is still set, and goes on as itself. */
static PyObject *finish(call *c, const function *f) {
    value_type returned = f->types[f->count];
    if (returned.form != STATUS)
        return make_result(c->context, returned, c->slots[f->count]);
    gmc_status status = (gmc_status)c->slots[f->count].integer;
    gmc_context *ctx = c->context ? c->context->pointer : NULL;
    if (status != GMC_OK) {
        gmc_warnings_clear(ctx);
        return PyErr_Occurred() ? NULL : raise_status(c->context, status);
    }
    int at = input_count(f);
    value_type output = at < f->count ? f->types[at] : (value_type){.form = NOTHING};
    if (!PyErr_Occurred() && pass_on_warnings(ctx))
        return make_result(c->context, output, c->slots[at]);
    if (output.form == HANDLE || output.form == TEXT)
        handle_discard(output.detail, c->slots[at].pointer);
    return NULL;
}

static void run(call *c, const function *f) {
    running_call *outer = running, this_call = {.context = c->context};
    running = &this_call;
    if (f->may_wait)
        unlock_interpreter(&this_call);
    f->run(c->slots);
    lock_interpreter(&this_call);
    running = outer;
}

PyObject *call_function(const function *f, PyObject *const *arguments, Py_ssize_t count) {
    call c;
    c.context = NULL;
    c.loan_count = 0;
    PyObject *result = NULL;
    if (read_arguments(&c, f, arguments, count) && (!c.context || enter_context(c.context))) {
        run(&c, f);
        result = finish(&c, f);
        if (c.context)
            gmc_guard_leave(c.context->guard);
    }
    end_loans(&c);
    return result;
}
