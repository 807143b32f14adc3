/* Kernels from outside the library: how an hst_kernel becomes a kernel, and how it is called. */
#ifndef DISPATCH_OUTSIDE_H
#define DISPATCH_OUTSIDE_H

#include "dispatch/arguments.h"
#include "dispatch/kernel.h"
#include "dispatch/shaping.h"

/* Copies a table that starts with its size, with zeros for the fields that an older one lacks. It
 * fails for a longer one, whose further fields this version would ignore. */
bool outside_read_table(hst_ctx *c, const char *origin, const char *type, void *table,
                        size_t known_size, const void *given);

/* Fills `kernel`, which owns nothing, after checking that `given` fits `*op`. If that is NULL it is
 * set to the op that the signature names. */
bool outside_kernel_init(hst_ctx *c, const char *origin, struct kernel *kernel,
                         const hst_kernel *given, const struct op **op);

/* The form that an entry's kernels are written for: the functional one, if it has one. */
const struct op *op_main_form(const struct op *op);

/* The `run` of the two kinds. */
void outside_run_plain(struct kernel_call *k, const hst_value *arguments);
void outside_run_boxed(struct kernel_call *k, const hst_value *arguments);

/* The initialiser of a kernel that serves any op. */
#define OUTSIDE_FALLBACK(function, data)                                                 \
    {                                                                                    \
        .run = outside_run_boxed, .converts = true, .strided = STRIDED_ALL, .outside = { \
            .boxed = (function),                                                         \
            .user = (data)                                                               \
        }                                                                                \
    }

/* Gives the tensors of a pointwise op the result's sizes, and one type unless the kernel promotes
 * them itself. Returns the type to compute in, which may be wider than the result's. */
hst_dtype outside_conform_operands(hst_ctx *c, struct call *call, const struct kernel *kernel,
                                   const struct shaping *s);

/* Checks what a boxed kernel made for result `index`, and gives it, or a copy in the order that was
 * described. NULL after an error. */
hst_tensor *outside_conform_result(hst_ctx *c, const struct call *call, const struct shaping *s,
                                   int index, hst_tensor *made);

#endif
