#include "training/recipe.h"

#include "base/c_locale.h"
#include "io/json.h"

#include <float.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char origin[] = "the run's recipe";
static const char command_key[] = "command";

void recipe_init(hst_ctx *c, struct recipe *recipe, const char *command) {
    *recipe =
        (struct recipe){.command = command, .present = json_object(), .shared = json_object()};
    recipe_note(c, recipe, command_key, command);
}

void recipe_adopt(hst_ctx *c, struct recipe *recipe, const char *path, const char *text) {
    if (!context_ok(c)) {
        return;
    }
    recipe->saved = parse_json_object(c, path, "recipe", text, strlen(text));
    const char *command = recipe_recall(recipe, command_key);
    if (!command || strcmp(command, recipe->command) != 0) {
        context_fail(c, HST_ERR_CORRUPT, NULL, "%s was not saved by 'halfstep %s'", path,
                     recipe->command);
    }
}

const char *recipe_recall(const struct recipe *recipe, const char *name) {
    return json_string_value(json_object_get(recipe->saved, name));
}

void recipe_compare(struct recipe *recipe, const char *name, const char *value) {
    const char *saved = recipe_recall(recipe, name);
    if (recipe->saved && (saved && value ? strcmp(saved, value) != 0 : saved != value)) {
        text_append(&recipe->changes, "\n  %s was %.400s, and is now %.400s", name,
                    saved ? saved : "not given", value ? value : "not given");
        recipe->change_count++;
    }
}

void recipe_note(hst_ctx *c, struct recipe *recipe, const char *name, const char *value) {
    if (value && is_malformed_utf8(value)) {
        context_fail(c, HST_ERR_ARGUMENT, NULL, "%s is not UTF-8", name);
    } else if (value) {
        put_json(c, origin, recipe->present, name, json_string(value));
        put_json(c, origin, recipe->shared, name, json_string(value));
    }
}

/* A path that JSON cannot hold is left out. */
void recipe_note_path(struct recipe *recipe, const char *name, const char *path) {
    char absolute[PATH_MAX];
    if (path) {
        json_object_set_new(recipe->present, name,
                            json_string(realpath(path, absolute) ? absolute : path));
    }
}

void recipe_add(hst_ctx *c, struct recipe *recipe, const char *name, const char *value) {
    if (context_ok(c)) {
        recipe_compare(recipe, name, value);
        recipe_note(c, recipe, name, value);
    }
}

char *recipe_text(hst_ctx *c, const struct recipe *recipe) {
    return print_sorted_json(c, origin, recipe->present);
}

void recipe_free(struct recipe *recipe) {
    json_decref(recipe->present);
    json_decref(recipe->shared);
    json_decref(recipe->saved);
    text_free(&recipe->changes);
    *recipe = (struct recipe){0};
}

/* In the fewest digits, from six on, that read back as the same number. */
const char *recipe_spell(double number, char room[NUMBER_ROOM]) {
    for (int digits = 6; digits <= DBL_DECIMAL_DIG; digits++) {
        c_snprintf(room, NUMBER_ROOM, "%.*g", digits, number);
        if (c_strtod(room, NULL) == number) {
            break;
        }
    }
    return room;
}
