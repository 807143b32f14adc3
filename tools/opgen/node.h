/* A YAML file as a tree whose nodes know their lines. The accessors fail on the wrong kind. */
#ifndef OPGEN_NODE_H
#define OPGEN_NODE_H

#include "opgen/support.h"

enum node_kind {
    NODE_TEXT,
    NODE_LIST,
    NODE_MAP,
};

struct node {
    enum node_kind kind;
    struct location location;
    const char *key; /* its key in the enclosing map, or that of the enclosing list */
    struct location key_location;
    const char *text;
    const struct node *items; /* of a list or a map */
    int count;
};

/* The file's one document; an empty list if it has none. No map in it repeats a key. */
const struct node *node_load(const char *path);

/* The value of `key`, or NULL. */
const struct node *node_find(const struct node *map, const char *key);

/* Fails unless `map` is a map whose keys are all in `known`, which ends in NULL. */
void node_check_keys(const struct node *map, const char *const *known);

const struct node *node_list(const struct node *node);
const char *node_text(const struct node *node);
const char *node_identifier(const struct node *node);

/* The index of the node's text in `choices`, which ends in NULL. */
int node_choice(const struct node *node, const char *const *choices);

/* The truth of `key` in `map`; false if it is absent. */
bool node_flag(const struct node *map, const char *key);

static inline bool node_is(const struct node *node, const char *text) {
    return node->kind == NODE_TEXT && equal(node->text, text);
}

#endif
