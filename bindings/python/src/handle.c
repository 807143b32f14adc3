#include "handle.h"

PyTypeObject *handle_type;

PyObject *handle_wrap(void *handle) {
    struct handle *self = handle ? (struct handle *)PyType_GenericAlloc(handle_type, 0) : NULL;
    if (self) {
        self->handle = hst_retain(handle);
    }
    return (PyObject *)self;
}

PyObject *handle_wrap_over(void *handle, PyObject *parts) {
    PyObject *self = handle_wrap(handle);
    if (self) {
        ((struct handle *)self)->parts = Py_NewRef(parts);
    }
    return self;
}

static Py_ssize_t part_count(const struct handle *handle) {
    return handle->parts ? PyTuple_Size(handle->parts) : 0;
}

static struct handle *part_at(const struct handle *handle, Py_ssize_t index) {
    return (struct handle *)PyTuple_GetItem(handle->parts, index);
}

static bool is_in_use(const struct handle *handle) {
    bool found = handle->is_claimed;
    for (Py_ssize_t i = 0; i < part_count(handle); i++) {
        found = found || is_in_use(part_at(handle, i));
    }
    return found;
}

static void mark(struct handle *handle, bool is_claimed) {
    handle->is_claimed = is_claimed;
    for (Py_ssize_t i = 0; i < part_count(handle); i++) {
        mark(part_at(handle, i), is_claimed);
    }
}

bool handle_claim_both(hst_ctx *c, struct handle *first, struct handle *second) {
    if ((first && is_in_use(first)) || (second && is_in_use(second))) {
        hst_error_set(c, HST_ERR_STATE, "another thread is using this optimizer or scaler");
        return false;
    }
    if (first) {
        mark(first, true);
    }
    if (second) {
        mark(second, true);
    }
    return true;
}

bool handle_claim(hst_ctx *c, struct handle *handle) {
    return handle_claim_both(c, handle, NULL);
}

void handle_unclaim(struct handle *handle) {
    if (handle) {
        mark(handle, false);
    }
}

static void handle_dealloc(PyObject *self) {
    void *handle = ((struct handle *)self)->handle;
    PyObject *parts = ((struct handle *)self)->parts;
    free_instance(self);
    hst_release(handle);
    Py_XDECREF(parts);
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
