#include "core/options.h"

#include "core/context.h"

#include <inttypes.h>
#include <string.h>

enum {
    LARGEST_OPTIONS_BYTES = 4096
};

void options_init(void *options, size_t size, const void *defaults, size_t known_size) {
    uint64_t stated = size;
    if (options && size >= sizeof stated) {
        memset(options, 0, size);
        memcpy(options, defaults, size < known_size ? size : known_size);
        memcpy(options, &stated, sizeof stated);
    }
}

bool options_read(hst_ctx *c, const char *origin, void *options, size_t known_size,
                  const void *given) {
    memcpy(options, &(uint64_t){known_size}, sizeof(uint64_t));
    if (!given || !context_ok(c)) {
        return context_ok(c);
    }
    uint64_t size;
    memcpy(&size, given, sizeof size);
    if (size == 0 || size % sizeof size != 0 || size > LARGEST_OPTIONS_BYTES) {
        context_fail(c, HST_ERR_ARGUMENT, origin,
                     "options.size is %" PRIu64 "; fill the options with their _init function",
                     size);
        return false;
    }
    for (size_t byte = known_size; byte < size; byte++) {
        if (((const char *)given)[byte] != 0) {
            context_fail(c, HST_ERR_UNSUPPORTED, origin, "an option is set that version %s lacks",
                         hst_version());
            return false;
        }
    }
    memcpy((char *)options + sizeof size, (const char *)given + sizeof size,
           (size < known_size ? size : known_size) - sizeof size);
    return true;
}
