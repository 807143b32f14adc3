/* Everything is read and checked first, and then committed by steps that cannot fail. */
#include "checkpoint/file.h"
#include "checkpoint/set.h"

#include <halfstep/autograd.h>

#include <stdlib.h>
#include <string.h>

static const char origin[] = "hst_checkpoint_load";

/* Says which item and file the error is about. */
static void place_error(hst_ctx *c, const char *name, const char *path) {
    struct error inner = c->error;
    bool has_origin = strncmp(inner.message, origin, strlen(origin)) == 0;
    error_clear(&c->error);
    context_fail(c, inner.status, origin, "cannot load \"%s\" from %s: %s", name, path,
                 inner.message + (has_origin ? strlen(origin) + strlen(": ") : 0));
}

static void *prepare_item(hst_ctx *c, const struct item *item, const hst_checkpoint_file *file) {
    const struct item_class *class = &item_classes[item->kind];
    json_t *stored = checkpoint_find(c, origin, file, item->name, class->name);
    hst_list *state = checkpoint_read_state(c, file, stored);
    if (!state) {
        return NULL;
    }
    void *prepared = class->prepare(c, origin, item, state);
    if (!context_ok(c)) {
        place_error(c, item->name, file->tensors->path);
    }
    return prepared;
}

hst_status hst_checkpoint_load(hst_ctx *c, hst_checkpoint *checkpoint, hst_checkpoint_file *file) {
    if (!checkpoint_accepts(c, origin, checkpoint) || !checkpoint_file_accepts(c, origin, file)) {
        return hst_error(c);
    }
    hst_scope scope = scope_begin_bookkeeping(c, false);
    void **prepared = context_allocate(c, origin, checkpoint->count, sizeof *prepared);
    for (int64_t i = 0; i < checkpoint->count && context_ok(c); i++) {
        if (item_classes[checkpoint->items[i].kind].prepare) {
            prepared[i] = prepare_item(c, &checkpoint->items[i], file);
        }
    }
    for (enum item_kind kind = 0; kind < ITEM_KIND_COUNT && context_ok(c); kind++) {
        for (int64_t i = 0; i < checkpoint->count; i++) {
            if (prepared[i] && checkpoint->items[i].kind == kind) {
                item_classes[kind].commit(prepared[i]);
            }
        }
    }
    free(prepared);
    hst_scope_end(c, scope);
    return hst_error(c);
}
