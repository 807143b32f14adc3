/* Gathers the entries of all files in an order that does not depend on the command line. */
#include "opgen/table.h"

#include <stdlib.h>

struct table_file {
    const char *path;
    const char *family;
    const struct node *entries;
};

static const char *stem_of(const char *path) {
    const char *slash = strrchr(path, '/');
    const char *name = slash ? slash + 1 : path;
    return string("%.*s", (int)strcspn(name, "."), name);
}

static int compare_files(const void *first, const void *second) {
    const struct table_file *a = first;
    const struct table_file *b = second;
    int order = strcmp(a->family, b->family);
    return order ? order : strcmp(a->path, b->path);
}

static int compare_forms(const void *first, const void *second) {
    const struct form *a = *(const struct form *const *)first;
    const struct form *b = *(const struct form *const *)second;
    int order = strcmp(a->full_name, b->full_name);
    return order ? order : a->entry->index - b->entry->index;
}

static void sort_forms(struct table *table) {
    table->forms =
        allocate((size_t)table->entry_count * COUNT_OF(table->entries->forms), sizeof(void *));
    for (int i = 0; i < table->entry_count; i++) {
        for (int j = 0; j < table->entries[i].form_count; j++) {
            table->forms[table->form_count++] = &table->entries[i].forms[j];
        }
    }
    qsort(table->forms, (size_t)table->form_count, sizeof(void *), compare_forms);
    for (int i = 1; i < table->form_count; i++) {
        const struct form *earlier = table->forms[i - 1];
        if (equal(earlier->full_name, table->forms[i]->full_name)) {
            fail(table->forms[i]->entry->location, "the op '%s' is already declared at %s:%d",
                 earlier->full_name, earlier->entry->location.file, earlier->entry->location.line);
        }
    }
}

struct table table_read(const char *const *paths, int path_count) {
    struct table_file *files = allocate((size_t)path_count, sizeof *files);
    for (int i = 0; i < path_count; i++) {
        files[i] = (struct table_file){.path = paths[i], .family = stem_of(paths[i])};
    }
    qsort(files, (size_t)path_count, sizeof *files, compare_files);

    size_t total = 0;
    for (int i = 0; i < path_count; i++) {
        files[i].entries = node_list(node_load(files[i].path));
        total += (size_t)files[i].entries->count;
    }
    if (total == 0) {
        fail((struct location){files[0].path, 1}, "the table has no ops");
    }

    struct table table = {.entries =
                              allocate(total * (1 + MAX_FOREACH_SIGNATURES), sizeof(struct entry))};
    for (int i = 0; i < path_count; i++) {
        for (int j = 0; j < files[i].entries->count; j++) {
            struct entry *entry = &table.entries[table.entry_count];
            entry->index = table.entry_count++;
            entry->family = files[i].family;
            read_entry(&files[i].entries->items[j], entry);
            table.entry_count += read_foreach(&files[i].entries->items[j], entry);
        }
    }
    sort_forms(&table);
    check_symbols(&table);
    return table;
}
