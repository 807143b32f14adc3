#include "opgen/node.h"

#include <errno.h>
#include <stdio.h>
#include <yaml.h>

/* The table needs four levels. The limit also ends an alias that contains itself. */
enum {
    MAX_DEPTH = 5
};

struct source {
    const char *path;
    yaml_document_t document;
};

static struct location locate(const char *path, yaml_mark_t mark) {
    return (struct location){path, (int)mark.line + 1};
}

static void convert(struct source *source, int index, int depth, struct node *node);

static void convert_list(struct source *source, const yaml_node_t *list, int depth,
                         struct node *node) {
    const yaml_node_item_t *first = list->data.sequence.items.start;
    int count = (int)(list->data.sequence.items.top - first);
    struct node *items = allocate((size_t)count, sizeof *items);
    for (int i = 0; i < count; i++) {
        items[i].key = node->key;
        convert(source, first[i], depth + 1, &items[i]);
    }
    node->kind = NODE_LIST;
    node->items = items;
    node->count = count;
}

static void convert_map(struct source *source, const yaml_node_t *map, int depth,
                        struct node *node) {
    const yaml_node_pair_t *first = map->data.mapping.pairs.start;
    int count = (int)(map->data.mapping.pairs.top - first);
    struct node *items = allocate((size_t)count, sizeof *items);
    node->kind = NODE_MAP;
    node->items = items;
    for (int i = 0; i < count; i++) {
        struct node key = {.key = "key"};
        convert(source, first[i].key, depth + 1, &key);
        if (node_find(node, node_text(&key))) {
            fail(key.location, "the key '%s' is repeated", key.text);
        }
        items[i].key = key.text;
        items[i].key_location = key.location;
        convert(source, first[i].value, depth + 1, &items[i]);
        node->count++;
    }
}

static void convert(struct source *source, int index, int depth, struct node *node) {
    const yaml_node_t *original = yaml_document_get_node(&source->document, index);
    node->location = locate(source->path, original->start_mark);
    if (depth > MAX_DEPTH) {
        fail(node->location, "nested too deeply");
    }
    if (original->type == YAML_SEQUENCE_NODE) {
        convert_list(source, original, depth, node);
    } else if (original->type == YAML_MAPPING_NODE) {
        convert_map(source, original, depth, node);
    } else {
        /* A block scalar ends in a newline. */
        const char *text = (const char *)original->data.scalar.value;
        size_t length = strlen(text);
        while (length > 0 && strchr(" \n", text[length - 1])) {
            length--;
        }
        node->kind = NODE_TEXT;
        node->text = string("%.*s", (int)length, text);
    }
}

/* Converts the next document into `node`, if there is one. */
static bool read_document(yaml_parser_t *parser, const char *path, struct node *node) {
    struct source source = {.path = path};
    if (!yaml_parser_load(parser, &source.document)) {
        fail(locate(path, parser->problem_mark), "bad YAML: %s",
             parser->problem ? parser->problem : "out of memory");
    }
    bool found = yaml_document_get_root_node(&source.document) != NULL;
    if (found) {
        convert(&source, 1, 0, node);
    }
    yaml_document_delete(&source.document);
    return found;
}

const struct node *node_load(const char *path) {
    FILE *file = fopen(path, "rb");
    if (!file) {
        fail((struct location){path, 0}, "cannot open: %s", strerror(errno));
    }
    yaml_parser_t parser;
    if (!yaml_parser_initialize(&parser)) {
        fail_for_memory();
    }
    yaml_parser_set_input_file(&parser, file);

    struct node *root = allocate(1, sizeof *root);
    *root = (struct node){.kind = NODE_LIST, .key = "table"};
    struct node second = *root;
    if (read_document(&parser, path, root) && read_document(&parser, path, &second)) {
        fail(second.location, "a table file holds one YAML document");
    }
    yaml_parser_delete(&parser);
    fclose(file);
    return root;
}

const struct node *node_find(const struct node *map, const char *key) {
    for (int i = 0; i < map->count; i++) {
        if (equal(map->items[i].key, key)) {
            return &map->items[i];
        }
    }
    return NULL;
}

static const char *list_choices(const char *const *choices) {
    struct words words = {0};
    for (; *choices; choices++) {
        words_add(&words, *choices);
    }
    return words_join(&words, ", ");
}

void node_check_keys(const struct node *map, const char *const *known) {
    if (map->kind != NODE_MAP) {
        fail(map->location, "expected a map with keys from: %s", list_choices(known));
    }
    for (int i = 0; i < map->count; i++) {
        const struct node *item = &map->items[i];
        if (find_word(known, item->key) < 0) {
            fail(item->key_location, "unknown key '%s'; the keys are: %s", item->key,
                 list_choices(known));
        }
    }
}

const struct node *node_list(const struct node *node) {
    if (node->kind != NODE_LIST) {
        fail(node->location, "'%s' must be a list", node->key);
    }
    return node;
}

const char *node_text(const struct node *node) {
    if (node->kind != NODE_TEXT || node->text[0] == '\0') {
        fail(node->location, "'%s' must be some text", node->key);
    }
    return node->text;
}

const char *node_identifier(const struct node *node) {
    if (!is_identifier(node_text(node))) {
        fail(node->location, "'%s' must be a C identifier, not '%s'", node->key, node->text);
    }
    return node->text;
}

int node_choice(const struct node *node, const char *const *choices) {
    int index = find_word(choices, node_text(node));
    if (index < 0) {
        fail(node->location, "'%s' cannot be '%s'; the choices are: %s", node->key, node->text,
             list_choices(choices));
    }
    return index;
}

bool node_flag(const struct node *map, const char *key) {
    const struct node *node = node_find(map, key);
    return node && node_choice(node, (const char *const[]){"false", "true", NULL}) == 1;
}
