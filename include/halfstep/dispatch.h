/* Listing ops and calling them by name. */
#ifndef HALFSTEP_DISPATCH_H
#define HALFSTEP_DISPATCH_H

#include <halfstep/value.h>

/* One form of one op. It lives as long as the process, and so does its text. */
typedef struct hst_op hst_op;

/* The ops in the order of their names; NULL past the end. A name that starts with an underscore
 * marks an inner op, which may change from release to release, unless it holds "_foreach_". */
HST_API int64_t hst_op_count(void);
HST_API const hst_op *hst_op_at(int64_t index);

/* The op with this name and overload, such as "relu", "add.Tensor" or "add_.Tensor". Fails with
 * HST_ERR_NOT_FOUND. */
HST_API const hst_op *hst_op_find(hst_ctx *c, const char *name);

/* These return NULL for a NULL op. The policy is "low", "f32", "promote", "follow" or
 * "refuse_f16". */
HST_API const char *hst_op_name(const hst_op *op);
HST_API const char *hst_op_signature(const hst_op *op);
HST_API const char *hst_op_doc(const hst_op *op);
HST_API const char *hst_op_policy(const hst_op *op);

/* Calls `op` with its arguments in the signature's order; those left off the end take their
 * defaults. A form that makes tensors fills one of `results` for each, with a tensor or, for
 * Tensor[], a list; `result_count` must be that number. Forms that write their arguments take 0. */
HST_API hst_status hst_op_call(hst_ctx *c, const hst_op *op, const hst_value *arguments,
                               int64_t argument_count, hst_value *results, int64_t result_count);

/* The instruction set of the CPU kernels: "avx512", "avx2" or "portable". It is the best that the
 * machine has, unless the environment variable HALFSTEP_ISA names another. */
HST_API const char *hst_cpu_isa(hst_ctx *c);

#endif
