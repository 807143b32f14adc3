/* Listing ops, reading their schemas and calling them by name. All of it serves the built-in ops
 * and those of library.h alike. */
#ifndef HALFSTEP_DISPATCH_H
#define HALFSTEP_DISPATCH_H

#include <halfstep/value.h>

/* One form of one op. It lives as long as the process, and so does its text. */
typedef struct hst_op hst_op;

/* The built-in ops and then the defined ones, each in the order of their names; NULL past the end,
 * which another thread may have moved. A name that starts with an underscore marks an inner op,
 * which may change from release to release, unless it holds "_foreach_". */
HST_API int64_t hst_op_count(void);
HST_API const hst_op *hst_op_at(int64_t index);

/* The op with this name and overload, such as "relu", "add_.Tensor" or "mylib::softclip". Fails
 * with HST_ERR_NOT_FOUND. */
HST_API const hst_op *hst_op_find(hst_ctx *c, const char *name);

/* These return NULL for a NULL op. The policy is "low", "f32", "promote", "follow" or
 * "refuse_f16". */
HST_API const char *hst_op_name(const hst_op *op);
HST_API const char *hst_op_signature(const hst_op *op);
HST_API const char *hst_op_doc(const hst_op *op);
HST_API const char *hst_op_autocast(const hst_op *op);

/* The schema, as new lists. Arguments and returns have an entry each, under their name if they have
 * one, whose text is the type: "Tensor(a!)", "int[2]", "float?". Defaults have an entry, under its
 * name, for each argument that has one. */
HST_API hst_list *hst_op_arguments(hst_ctx *c, const hst_op *op);
HST_API hst_list *hst_op_returns(hst_ctx *c, const hst_op *op);
HST_API hst_list *hst_op_defaults(hst_ctx *c, const hst_op *op);

/* How many arguments stand before the schema's "*", or -1 for a NULL op. */
HST_API int64_t hst_op_positional_count(const hst_op *op);

/* A new list of text: the name of each backend that has a kernel for the op, its fallback aside,
 * and then "*" if the op is written in other ops and so serves every backend. */
HST_API hst_list *hst_op_backends(hst_ctx *c, const hst_op *op);

/* Calls `op` with its arguments in the signature's order; those left off the end take their
 * defaults. A form that makes tensors fills one of `results` for each, with a tensor or, for
 * Tensor[], a list; `result_count` must be that number. Forms that write their arguments take 0. */
HST_API hst_status hst_op_call(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                               int64_t argument_count, hst_value *results, int64_t result_count);

typedef struct hst_named_value {
    const char *name; /* NULL for a positional argument; those come first */
    hst_value value;
} hst_named_value;

/* Calls the op that hst_op_find() gives for `name`; arguments that are left out take their
 * defaults. Returns a new list of the tensors that it made, those of a Tensor[] one by one. Fails
 * with HST_ERR_ARGUMENT if an argument is unknown, missing or given twice.
 *
 *     hst_named_value arguments[] = {{NULL, {HST_KIND_TENSOR, .as.tensor = x}},
 *                                    {"max", {HST_KIND_FLOAT, .as.real = 6}}};
 *     hst_tensor *y = hst_list_tensor(c, hst_op_call_named(c, "clamp", arguments, 2), 0); */
HST_API hst_list *hst_op_call_named(hst_ctx *c, const char *name, const hst_named_value *arguments,
                                    int64_t count);

/* The instruction set of the CPU kernels: "portable", "avx2", "avx512", "avx512-bf16", "neon" or
 * "neon-bf16": the best that the machine has, or what the environment's HALFSTEP_ISA names. */
HST_API const char *hst_cpu_isa(hst_ctx *c);

#endif
