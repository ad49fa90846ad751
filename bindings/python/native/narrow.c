/* Arrays of wider or signed integers, as the 32-bit indices that the library reads. */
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
PyObject *narrow(PyObject *Py_UNUSED(module), PyObject *object) {
    Py_buffer view;
    if (PyObject_GetBuffer(object, &view, PyBUF_FULL_RO) < 0)
        return NULL;
    bool is_plain = strlen(view.format) == 1 && strchr("iIlLqQ", view.format[0]) &&
                    PyBuffer_IsContiguous(&view, 'C');
    PyObject *result = is_plain ? copy_narrowed(&view) : Py_NewRef(Py_None);
    PyBuffer_Release(&view);
    return result;
}
