/* Python's arrays and lists, on their way to the 32-bit indices that the library reads. */
#include "native.h"

/* Each gives all the bits that it saw, so that one test finds a negative or a large item. */
#define DEFINE_COPY(type)                                                                          \
    static uint64_t copy_##type(uint32_t *to, const char *from, Py_ssize_t count) {                \
        uint64_t seen = 0;                                                                         \
        for (Py_ssize_t i = 0; i < count; i++) {                                                   \
            type item;                                                                             \
            memcpy(&item, from + (size_t)i * sizeof item, sizeof item);                            \
            seen |= (uint64_t)item;                                                                \
            to[i] = (uint32_t)item;                                                                \
        }                                                                                          \
        return seen;                                                                               \
    }
DEFINE_COPY(int32_t)
DEFINE_COPY(int64_t)

static PyObject *copy_narrowed(const Py_buffer *view) {
    Py_ssize_t count = view->len / view->itemsize;
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(uint32_t));
    if (!bytes)
        return NULL;
    uint32_t *to = (uint32_t *)PyBytes_AS_STRING(bytes);
    if ((view->itemsize == 4 ? copy_int32_t : copy_int64_t)(to, view->buf, count) <= INT32_MAX)
        return bytes;
    Py_DECREF(bytes);
    Py_RETURN_NONE;
}

/* None unless it is a contiguous array of 32 or 64 bits an item, all of them plausible indices. */
PyObject *narrow(PyObject *, PyObject *object) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_FULL_RO) < 0)
        return NULL;
    bool is_plain = strlen(view.format) == 1 && strchr("iIlLqQ", view.format[0]) &&
                    PyBuffer_IsContiguous(&view, 'C');
    PyObject *result = is_plain ? copy_narrowed(&view) : Py_NewRef(Py_None);
    PyBuffer_Release(&view);
    return result;
}

/* The items of a list of tuples or lists, in one list. None unless each is one of `arity` items. */
PyObject *flatten_rows(PyObject *, PyObject *arguments) {
    PyObject *rows;
    Py_ssize_t arity;
    if (!PyArg_ParseTuple(arguments, "O!n", &PyList_Type, &rows, &arity))
        return NULL;
    PyObject *flat = PyList_New(0);
    for (Py_ssize_t i = 0; flat && i < PyList_GET_SIZE(rows); i++) {
        PyObject *row = PyList_GET_ITEM(rows, i);
        if ((!PyTuple_Check(row) && !PyList_Check(row)) || PySequence_Fast_GET_SIZE(row) != arity) {
            Py_DECREF(flat);
            Py_RETURN_NONE;
        }
        for (Py_ssize_t j = 0; flat && j < arity; j++)
            if (PyList_Append(flat, PySequence_Fast_GET_ITEM(row, j)) < 0)
                Py_CLEAR(flat);
    }
    return flat;
}

/* A list of numbers as the bytes of their indices. None unless each is a plain int that fits. */
PyObject *pack_numbers(PyObject *, PyObject *arguments) {
    PyObject *numbers;
    if (!PyArg_ParseTuple(arguments, "O!", &PyList_Type, &numbers))
        return NULL;
    Py_ssize_t count = PyList_GET_SIZE(numbers);
    PyObject *bytes = PyBytes_FromStringAndSize(NULL, count * (Py_ssize_t)sizeof(uint32_t));
    for (Py_ssize_t i = 0; bytes && i < count; i++) {
        PyObject *item = PyList_GET_ITEM(numbers, i);
        int overflow;
        long number = PyLong_Check(item) ? PyLong_AsLongAndOverflow(item, &overflow) : -1;
        if (number < 0 || number > INT32_MAX) {
            Py_DECREF(bytes);
            Py_RETURN_NONE;
        }
        ((uint32_t *)PyBytes_AS_STRING(bytes))[i] = (uint32_t)number;
    }
    return bytes;
}
