#include "core/storage.h"

#include "core/context.h"

#include <stdlib.h>

static struct storage *allocate_header(struct error *error, const char *origin, hst_device device) {
    struct storage *storage = malloc(sizeof *storage);
    if (!storage) {
        error_set(error, HST_ERR_NO_MEMORY, origin, "out of memory: cannot allocate a storage");
        return NULL;
    }
    *storage = (struct storage){.references = 1, .device = device};
    return storage;
}

struct storage *storage_new(hst_ctx *c, const char *origin, int64_t bytes, hst_device device) {
    struct storage *storage = allocate_header(&c->error, origin, device);
    if (storage) {
        storage->block = block_allocate_on(c, origin, bytes, device);
    }
    if (storage && !storage->block.data) {
        free(storage);
        return NULL;
    }
    return storage;
}

struct storage *storage_wrap(struct error *error, const char *origin, hst_device device, void *user,
                             hst_destructor release) {
    struct storage *storage = allocate_header(error, origin, device);
    if (storage) {
        storage->user = user;
        storage->release = release;
    } else if (release) {
        release(user);
    }
    return storage;
}

void storage_release(struct storage *storage) {
    if (!storage || !references_drop(&storage->references)) {
        return;
    }
    storage_release(storage->copy.elements);
    block_free(storage->block);
    if (storage->release) {
        storage->release(storage->user);
    }
    free(storage);
}
