#include "handle.h"

PyTypeObject *handle_type;

PyObject *handle_wrap(void *handle) {
    struct handle *self = handle ? (struct handle *)PyType_GenericAlloc(handle_type, 0) : NULL;
    if (self) {
        self->handle = hst_retain(handle);
    }
    return (PyObject *)self;
}

bool handle_claim(hst_ctx *c, struct handle *handle) {
    if (handle && handle->is_claimed) {
        hst_error_set(c, HST_ERR_STATE, "another thread is using this optimizer or scaler");
        return false;
    }
    if (handle) {
        handle->is_claimed = true;
    }
    return true;
}

void handle_unclaim(struct handle *handle) {
    if (handle) {
        handle->is_claimed = false;
    }
}

static void handle_dealloc(PyObject *self) {
    void *handle = ((struct handle *)self)->handle;
    free_instance(self);
    hst_release(handle);
}

static PyType_Slot slots[] = {
    {Py_tp_dealloc, handle_dealloc},
    {0},
};

static PyType_Spec spec = {
    .name = "halfstep._C.Handle",
    .basicsize = sizeof(struct handle),
    .flags = Py_TPFLAGS_DEFAULT | Py_TPFLAGS_DISALLOW_INSTANTIATION,
    .slots = slots,
};

bool add_handles(PyObject *module) {
    handle_type = add_type(module, &spec);
    return handle_type != NULL;
}
