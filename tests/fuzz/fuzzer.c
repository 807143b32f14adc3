/* libFuzzer's program. With --harness=NAME it prepares the working folder for that harness, and
 * fuzzes it; with no arguments it lists them.
 *
 * Most changes of bytes only break a JSON text, so a part that is JSON is mostly changed as a tree,
 * with the words of the dictionary as new keys and strings. */
#include "fuzz/harness.h"

#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int LLVMFuzzerInitialize(int *count, char ***arguments);
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);
size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t room);

static const struct harness *harness;
static json_t *words;
static unsigned random_state;

static size_t below(size_t count) {
    return (size_t)rand_r(&random_state) % count;
}

static const char *after(const char *text, const char *start) {
    return strncmp(text, start, strlen(start)) == 0 ? text + strlen(start) : NULL;
}

static void read_words(const char *path) {
    char *text = file_read(path).data;
    for (char *rest, *word = strtok_r(text, "\"\n", &rest); word;
         word = strtok_r(NULL, "\"\n", &rest)) {
        json_array_append_new(words, json_string(word));
    }
    free(text);
}

int LLVMFuzzerInitialize(int *count, char ***arguments) {
    words = json_pack("[s]", "");
    for (int i = 1; i < *count; i++) {
        const char *name = after((*arguments)[i], "--harness=");
        for (const struct harness *const *each = harnesses; name && *each; each++) {
            harness = strcmp((*each)->name, name) == 0 ? *each : harness;
        }
        const char *dictionary = after((*arguments)[i], "-dict=");
        if (dictionary) {
            read_words(dictionary);
        }
    }
    if (!harness) {
        for (const struct harness *const *each = harnesses; *each; each++) {
            puts((*each)->name);
        }
        exit(*count > 1);
    }
    harness_prepare(harness);
    return 0;
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    harness_run(harness, (struct input){(const char *)bytes, size});
    return 0;
}

static json_t *any_word(void) {
    return json_array_get(words, below(json_array_size(words)));
}

static const char *any_key(json_t *object) {
    void *member = json_object_iter(object);
    for (size_t skipped = below(json_object_size(object)); skipped > 0; skipped--) {
        member = json_object_iter_next(object, member);
    }
    return json_object_iter_key(member);
}

/* Lists every value in the tree, itself too. */
static void list_values(json_t *tree, json_t *values) {
    json_array_append(values, tree);
    const char *key;
    size_t index;
    json_t *child;
    json_object_foreach(tree, key, child) {
        list_values(child, values);
    }
    json_array_foreach(tree, index, child) {
        list_values(child, values);
    }
}

static json_int_t edge_integer(void) {
    uint64_t near_power = (UINT64_C(1) << below(below(2) ? 6 : 64)) - below(2);
    return (json_int_t)(below(8) ? near_power : 0 - near_power);
}

static json_t *new_value(const json_t *values) {
    static const double reals[] = {0.0, -0.0, 0.5, 1.5, -1, 1e-320, 1e-30, 1e19, 1e39, 1.7e308};
    switch (below(10)) {
    case 0:
        return below(3) ? json_boolean(below(2)) : json_null();
    case 1:
        return below(2) ? json_array() : json_object();
    case 2:
        return json_real(reals[below(COUNT_OF(reals))]);
    case 3:
    case 4:
        return json_integer(edge_integer());
    case 5: /* as a checkpoint spells an int or a float */
        return below(2) ? json_sprintf("%lld", edge_integer())
                        : json_sprintf("%016llx", (unsigned long long)edge_integer());
    case 6:
    case 7:
        return json_copy(any_word());
    default:
        return json_deep_copy(json_array_get(values, below(json_array_size(values))));
    }
}

/* NULL if the result is not UTF-8. */
static json_t *mutated_string(const json_t *string) {
    uint8_t bytes[1024];
    size_t size = (size_t)min_i64((int64_t)json_string_length(string), sizeof bytes / 2);
    memcpy(bytes, json_string_value(string), size);
    return json_stringn((const char *)bytes, LLVMFuzzerMutate(bytes, size, 2 * size + 8));
}

static json_t *changed(const json_t *old, const json_t *values) {
    if (json_is_string(old) && below(2)) {
        return mutated_string(old);
    }
    if (json_is_boolean(old)) {
        return json_boolean(json_is_false(old));
    }
    return json_is_integer(old) && below(2) ? json_integer(edge_integer()) : new_value(values);
}

/* Adds, removes or changes one child of a container. */
static void mutate_tree(json_t *tree) {
    json_t *values = json_array();
    list_values(tree, values);
    json_t *parent;
    do {
        parent = json_array_get(values, below(json_array_size(values)));
    } while (!json_is_object(parent) && !json_is_array(parent));
    size_t count = json_object_size(parent) + json_array_size(parent);
    bool adds = count == 0 || below(4) == 0;
    bool removes = !adds && below(5) == 0;
    if (json_is_object(parent)) {
        const char *key = adds ? json_string_value(any_word()) : any_key(parent);
        if (removes) {
            json_object_del(parent, key);
        } else {
            json_object_set_new(parent, key, changed(json_object_get(parent, key), values));
        }
    } else if (adds) {
        json_array_insert_new(parent, below(count + 1), new_value(values));
    } else if (removes) {
        json_array_remove(parent, below(count));
    } else {
        size_t index = below(count);
        json_array_set_new(parent, index, changed(json_array_get(parent, index), values));
    }
    json_decref(values);
}

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t room, unsigned seed) {
    random_state = seed;
    struct input input = {(const char *)bytes, size};
    if (size == 0 || size > room || below(10) == 0) {
        return LLVMFuzzerMutate(bytes, size, room);
    }
    /* A short part gets its share too. */
    struct input part = part_at(input, below(4) ? below(size) : below(2) * (size - 1));
    size_t start = (size_t)(part.bytes - input.bytes);
    size_t rest = size - start - part.size;
    size_t most = room - start - rest;
    uint8_t *fresh = malloc(most + 1);
    require(fresh);
    json_t *tree = below(10) ? json_of(part) : NULL;
    size_t length = 0;
    if (tree) {
        mutate_tree(tree);
        length = json_dumpb(tree, (char *)fresh, most, JSON_COMPACT);
        json_decref(tree);
    } else if (most > 0) {
        length = LLVMFuzzerMutate(memcpy(fresh, part.bytes, part.size), part.size, most);
    }
    if (length <= most) {
        memmove(bytes + start + length, bytes + start + part.size, rest);
        memcpy(bytes + start, fresh, length);
        size = start + length + rest;
    }
    free(fresh);
    return size;
}
