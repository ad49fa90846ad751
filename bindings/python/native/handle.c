/* Handles as Python objects. */
#include "native.h"

#include <structmember.h>

#define DEFINE_COUNTING(name)                                                                      \
    static void ref_##name(void *pointer) {                                                        \
        gmc_##name##_ref(pointer);                                                                 \
    }                                                                                              \
    static void unref_##name(void *pointer) {                                                      \
        gmc_##name##_unref(pointer);                                                               \
    }
EACH_KIND(DEFINE_COUNTING)

#define KIND_ENTRY(name) {#name, ref_##name, unref_##name, &handle_type},
static struct {
    const char *name;
    void (*ref)(void *pointer);
    void (*unref)(void *pointer);
    PyTypeObject *class;
} kinds[] = {EACH_KIND(KIND_ENTRY)};

PyObject *register_class(PyObject *, PyObject *arguments) {
    const char *name;
    PyTypeObject *class;
    if (!PyArg_ParseTuple(arguments, "sO!", &name, &PyType_Type, &class))
        return NULL;
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        if (strcmp(kinds[kind].name, name) == 0 && PyType_IsSubtype(class, &handle_type)) {
            kinds[kind].class = (PyTypeObject *)Py_NewRef(class);
            Py_RETURN_NONE;
        }
    }
    return PyErr_Format(PyExc_TypeError, "%R cannot stand for gmc_%s", class, name);
}

void handle_discard(handle_kind kind, void *pointer) {
    kinds[kind].unref(pointer);
}

PyObject *handle_adopt(handle *context, handle_kind kind, void *pointer) {
    if (!pointer)
        Py_RETURN_NONE;
    handle *made = (handle *)PyType_GenericAlloc(kinds[kind].class, 0);
    if (!made) {
        handle_discard(kind, pointer);
        return NULL;
    }
    made->pointer = pointer;
    made->kind = kind;
    made->context = (handle *)Py_NewRef(context);
    return (PyObject *)made;
}

PyObject *handle_borrow(handle *context, handle_kind kind, void *pointer) {
    kinds[kind].ref(pointer);
    return handle_adopt(context, kind, pointer);
}

handle *as_handle(PyObject *object, handle_kind kind) {
    if (PyObject_TypeCheck(object, &handle_type) && ((handle *)object)->kind == kind)
        return (handle *)object;
    PyErr_Format(PyExc_TypeError, "expected %s, not %s", kinds[kind].class->tp_name,
                 Py_TYPE(object)->tp_name);
    return NULL;
}

/* The collector runs this on any thread, perhaps while another is using the context. */
static void handle_dealloc(PyObject *object) {
    handle *self = (handle *)object;
    PyObject_GC_UnTrack(object);
    if (self->kind == KIND_context) {
        gmc_guard_unref(self->guard);
    } else {
        gmc_guard_release(self->context->guard, kinds[self->kind].unref, self->pointer);
        Py_DECREF(self->context);
    }
    Py_TYPE(object)->tp_free(object);
}

static int handle_traverse(PyObject *object, visitproc visit, void *arg) {
    handle *self = (handle *)object;
    if (self->kind != KIND_context)
        Py_VISIT(self->context);
    return 0;
}

static PyObject *handle_compare(PyObject *left, PyObject *right, int operation) {
    if ((operation != Py_EQ && operation != Py_NE) || !PyObject_TypeCheck(right, &handle_type))
        Py_RETURN_NOTIMPLEMENTED;
    bool is_same = ((handle *)left)->pointer == ((handle *)right)->pointer;
    return PyBool_FromLong(is_same == (operation == Py_EQ));
}

static Py_hash_t handle_hash(PyObject *object) {
    return (Py_hash_t)((uintptr_t)((handle *)object)->pointer >> 4);
}

static PyMemberDef handle_members[] = {
    {"context", T_OBJECT, offsetof(handle, context), READONLY, "The context that owns this."},
    {0},
};

PyTypeObject handle_type = {
    .ob_base = {PyObject_HEAD_INIT(NULL) 0},
    .tp_name = "gmc._native.Handle",
    .tp_doc = "A reference to an object of the library.",
    .tp_basicsize = sizeof(handle),
    .tp_flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_BASETYPE | Py_TPFLAGS_HAVE_GC,
    .tp_dealloc = handle_dealloc,
    .tp_traverse = handle_traverse,
    .tp_richcompare = handle_compare,
    .tp_hash = handle_hash,
    .tp_members = handle_members,
};
