/* Tensors to and from DLPack capsules. A consumer renames the capsule, and then owes the call of
 * the deleter; a capsule that nobody took makes that call itself. */
#include "dlpack.h"

#include "call.h"
#include "tensor.h"

#include <stdlib.h>

static const char legacy_name[] = "dltensor";
static const char versioned_name[] = "dltensor_versioned";

static const struct dlpack_type types[DTYPE_COUNT] = {
    [HST_F32] = {DLPACK_FLOAT, 32, 1},   [HST_F16] = {DLPACK_FLOAT, 16, 1},
    [HST_BF16] = {DLPACK_BFLOAT, 16, 1}, [HST_F64] = {DLPACK_FLOAT, 64, 1},
    [HST_I64] = {DLPACK_INT, 64, 1},     [HST_I32] = {DLPACK_INT, 32, 1},
    [HST_U8] = {DLPACK_UINT, 8, 1},      [HST_BOOL] = {DLPACK_BOOL, 8, 1},
};

/* A consumer may free it on any thread, without the GIL. */
struct export {
    struct dlpack_legacy legacy;
    struct dlpack_versioned versioned;
    hst_tensor *owner;
    int64_t sizes[HST_MAX_RANK];
    int64_t strides[HST_MAX_RANK];
};

static void free_export(struct export *export) {
    hst_release(export->owner);
    free(export);
}

static void delete_legacy(struct dlpack_legacy *self) {
    free_export(self->manager);
}

static void delete_versioned(struct dlpack_versioned *self) {
    free_export(self->manager);
}

static void destroy_capsule(PyObject *capsule) {
    if (PyCapsule_IsValid(capsule, legacy_name)) {
        delete_legacy(PyCapsule_GetPointer(capsule, legacy_name));
    } else if (PyCapsule_IsValid(capsule, versioned_name)) {
        delete_versioned(PyCapsule_GetPointer(capsule, versioned_name));
    }
}

static PyObject *make_capsule(hst_ctx *c, hst_tensor *owner, bool is_versioned, uint64_t flags) {
    struct export *export = calloc(1, sizeof *export);
    if (!export) {
        return PyErr_NoMemory();
    }
    struct dlpack_tensor tensor = {
        .data = hst_tensor_data(c, owner),
        .device_type = DLPACK_CPU,
        .rank = (int32_t)hst_tensor_rank(c, owner),
        .type = types[hst_tensor_dtype(c, owner)],
        .sizes = export->sizes,
        .strides = export->strides,
    };
    for (int dim = 0; dim < tensor.rank; dim++) {
        export->sizes[dim] = hst_tensor_size(c, owner, dim);
        export->strides[dim] = hst_tensor_stride(c, owner, dim);
    }
    export->owner = hst_retain(owner);
    export->legacy = (struct dlpack_legacy){tensor, export, delete_legacy};
    export->versioned = (struct dlpack_versioned){DLPACK_MAJOR,     DLPACK_MINOR, export,
                                                  delete_versioned, flags,        tensor};
    PyObject *capsule = is_versioned
                            ? PyCapsule_New(&export->versioned, versioned_name, destroy_capsule)
                            : PyCapsule_New(&export->legacy, legacy_name, destroy_capsule);
    if (!capsule) {
        free_export(export);
    }
    return capsule;
}

static PyObject *to_dlpack(PyObject *Py_UNUSED(module), PyObject *args) {
    hst_tensor *tensor;
    int is_versioned, is_copy;
    if (!PyArg_ParseTuple(args, "O&pp", tensor_converter, &tensor, &is_versioned, &is_copy)) {
        return NULL;
    }
    struct call call;
    hst_ctx *c = call_begin(&call);
    /* An alias keeps these elements, whatever the tensor is later given in their place. */
    hst_tensor *owner = hst_detach(c, tensor);
    uint64_t flags = is_copy ? DLPACK_IS_COPIED : 0;
    return call_end(&call, owner ? make_capsule(c, owner, is_versioned, flags) : NULL);
}

/* One of the two is NULL. */
struct import {
    struct loan loan;
    struct dlpack_legacy *legacy;
    struct dlpack_versioned *versioned;
};

static void free_import(struct loan *loan) {
    struct import *import = (struct import *)loan;
    if (import->legacy && import->legacy->deleter) {
        import->legacy->deleter(import->legacy);
    }
    if (import->versioned && import->versioned->deleter) {
        import->versioned->deleter(import->versioned);
    }
    PyMem_Free(import);
}

/* The capsule's tensor, if this version can read it. */
static const struct dlpack_tensor *open_capsule(PyObject *capsule, struct import *import) {
    if (PyCapsule_IsValid(capsule, legacy_name)) {
        import->legacy = PyCapsule_GetPointer(capsule, legacy_name);
        return &import->legacy->tensor;
    }
    if (!PyCapsule_IsValid(capsule, versioned_name)) {
        PyErr_SetString(PyExc_TypeError, "from_dlpack() needs an object with __dlpack__, or a "
                                         "DLPack capsule that has not been used");
        return NULL;
    }
    import->versioned = PyCapsule_GetPointer(capsule, versioned_name);
    if (import->versioned->major != DLPACK_MAJOR) {
        PyErr_Format(PyExc_BufferError, "DLPack %u is not supported", import->versioned->major);
        return NULL;
    }
    if (import->versioned->flags & DLPACK_READ_ONLY &&
        PyErr_WarnEx(PyExc_UserWarning, "the array is not writable, so never write to its tensor",
                     2) < 0) {
        return NULL;
    }
    return &import->versioned->tensor;
}

/* HST_DTYPE_NONE, with an exception set, if no tensor can share these elements. */
static hst_dtype check_importable(const struct dlpack_tensor *tensor) {
    if (tensor->device_type != DLPACK_CPU || tensor->rank > HST_MAX_RANK) {
        PyErr_Format(PyExc_BufferError,
                     "a tensor is on the CPU and has at most %d dimensions, but this array is on "
                     "DLPack's device type %d and has %d",
                     HST_MAX_RANK, tensor->device_type, tensor->rank);
        return HST_DTYPE_NONE;
    }
    struct dlpack_type type = tensor->type;
    for (int dtype = 0; dtype < DTYPE_COUNT; dtype++) {
        if (type.code == types[dtype].code && type.bits == types[dtype].bits && type.lanes == 1) {
            return dtype;
        }
    }
    PyErr_Format(PyExc_BufferError, "no dtype is DLPack's code %d with %d lanes of %d bits",
                 type.code, type.lanes, type.bits);
    return HST_DTYPE_NONE;
}

static PyObject *from_dlpack(PyObject *Py_UNUSED(module), PyObject *capsule) {
    struct import found = {.loan.free = free_import};
    const struct dlpack_tensor *given = open_capsule(capsule, &found);
    hst_dtype dtype = given ? check_importable(given) : HST_DTYPE_NONE;
    if (dtype == HST_DTYPE_NONE) {
        return NULL;
    }
    struct import *import = PyMem_Malloc(sizeof *import);
    if (!import) {
        return PyErr_NoMemory();
    }
    *import = found;
    PyCapsule_SetName(capsule, found.legacy ? "used_dltensor" : "used_dltensor_versioned");
    char *data = given->data ? (char *)given->data + given->byte_offset : NULL;
    struct call call;
    hst_tensor *tensor = hst_tensor_wrap(call_begin(&call), data, dtype, given->sizes,
                                         given->strides, given->rank, import, loan_return);
    return call_end(&call, tensor_wrap(tensor));
}

static PyMethodDef functions[] = {
    {"to_dlpack", to_dlpack, METH_VARARGS, NULL},
    {"from_dlpack", from_dlpack, METH_O, NULL},
    {0},
};

bool add_dlpack(PyObject *module) {
    return PyModule_AddFunctions(module, functions) == 0;
}
