#include "recipe.h"

#include "core/context.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char command_key[] = "command";

const char *recipe_recall(const struct recipe *recipe, const char *name) {
    return json_string_value(json_object_get(recipe->saved, name));
}

static void compare(struct recipe *recipe, const char *name, const char *value) {
    const char *saved = recipe_recall(recipe, name);
    if (saved && value ? strcmp(saved, value) != 0 : saved != value) {
        fprintf(stderr, "halfstep: %s was %s, and is now %s\n", name, saved ? saved : "not given",
                value ? value : "not given");
        recipe->changes++;
    }
}

void recipe_adopt(hst_ctx *c, struct recipe *recipe, const struct syntax *syntax, const char *path,
                  const char *text) {
    if (!hst_ok(c)) {
        return;
    }
    recipe->saved = json_loads(text, 0, NULL);
    const char *command = recipe_recall(recipe, command_key);
    if (!command || strcmp(command, syntax->command) != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s was not saved by 'halfstep %s'", path,
                     syntax->command);
        return;
    }
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        const char *saved = recipe_recall(recipe, flag->name);
        char room[FLAG_NUMBER_ROOM];
        if (flag->given && flag->bearing == FLAG_SHAPES_RUN) {
            compare(recipe, flag->name, flag_value(flag, room));
        } else if (!flag->given && flag->bearing != FLAG_IS_FREE && saved) {
            flag_restore(syntax, flag, saved);
        }
    }
}

static void record(hst_ctx *c, struct recipe *recipe, const char *name, const char *value) {
    if (!recipe->present) {
        recipe->present = json_object();
    }
    if (value && json_object_set_new(recipe->present, name, json_string(value)) != 0) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory for recording %s", name);
    }
}

void recipe_add_input(hst_ctx *c, struct recipe *recipe, const char *name, const char *contents) {
    if (hst_ok(c) && recipe->saved) {
        compare(recipe, name, contents);
    }
    record(c, recipe, name, contents);
}

/* The path only spares typing it again, so one that JSON cannot hold is left out. */
static void record_path(struct recipe *recipe, const char *name, const char *path) {
    char absolute[PATH_MAX];
    if (path && realpath(path, absolute)) {
        json_object_set_new(recipe->present, name, json_string(absolute));
    }
}

void recipe_add_flags(hst_ctx *c, struct recipe *recipe, const struct syntax *syntax) {
    record(c, recipe, command_key, syntax->command);
    for (int i = 0; i < syntax->flag_count; i++) {
        const struct flag *flag = &syntax->flags[i];
        char room[FLAG_NUMBER_ROOM];
        if (flag->bearing == FLAG_SHAPES_RUN) {
            record(c, recipe, flag->name, flag_value(flag, room));
        } else if (flag->bearing == FLAG_FINDS_INPUT) {
            record_path(recipe, flag->name, flag_value(flag, room));
        }
    }
}

char *recipe_text(hst_ctx *c, const struct recipe *recipe) {
    char *text = json_dumps(recipe->present, JSON_COMPACT | JSON_SORT_KEYS);
    if (!text) {
        context_fail(c, HST_ERR_NO_MEMORY, NULL, "out of memory for recording the flags");
    }
    return text;
}

void recipe_free(struct recipe *recipe) {
    json_decref(recipe->present);
    json_decref(recipe->saved);
    *recipe = (struct recipe){0};
}
