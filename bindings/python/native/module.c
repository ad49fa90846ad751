#include "native.h"

#include <pthread.h>

static PyObject *interrupt(PyObject *, PyObject *object) {
    handle *context = as_handle(object, KIND_context);
    if (!context)
        return NULL;
    gmc_context_interrupt(context->pointer);
    Py_RETURN_NONE;
}

static PyMethodDef own_functions[] = {
    {"add_rule", add_rule, METH_VARARGS, NULL},
    {"configure", configure, METH_VARARGS, NULL},
    {"flatten_rows", flatten_rows, METH_VARARGS, NULL},
    {"interrupt", interrupt, METH_O, NULL},
    {"narrow", narrow, METH_O, NULL},
    {"new_context", new_context, METH_O, NULL},
    {"pack_numbers", pack_numbers, METH_VARARGS, NULL},
    {"register", register_class, METH_VARARGS, NULL},
    {0},
};

static PyModuleDef definition = {
    .m_base = PyModuleDef_HEAD_INIT,
    .m_name = "gmc._native",
    .m_size = -1,
    .m_methods = own_functions,
};

PyMODINIT_FUNC PyInit__native(void);

PyMODINIT_FUNC PyInit__native(void) {
    if (pthread_atfork(NULL, NULL, count_fork))
        return PyErr_NoMemory();
    PyObject *module = PyModule_Create(&definition);
    if (module && (PyModule_AddType(module, &handle_type) < 0 ||
                   PyModule_AddFunctions(module, wrapped_functions) < 0))
        Py_CLEAR(module);
    return module;
}
