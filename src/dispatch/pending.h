/* What a plug-in registers stands or falls with its entry point. */
#ifndef DISPATCH_PENDING_H
#define DISPATCH_PENDING_H

#include "core/context.h"

/* Part of whatever was registered, so that noting it needs no memory. */
struct pending {
    struct pending *next;
    void (*settle)(struct pending *pending, bool keep);
};

/* Keeps a registration at once. While a plug-in is loading it is settled when that ends, the
 * newest first. */
static inline void pending_add(hst_ctx *c, struct pending *pending) {
    if (c->pending) {
        pending->next = *c->pending;
        *c->pending = pending;
    } else {
        pending->settle(pending, true);
    }
}

#endif
