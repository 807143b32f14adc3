/* What makes a run the run that it is: its command, the settings that shape its result, and a
 * description of each input's contents. A checkpoint holds it as a JSON object of strings. */
#ifndef TRAINING_RECIPE_H
#define TRAINING_RECIPE_H

#include "base/text.h"

#include <halfstep/types.h>

#include <jansson.h>

struct recipe {
    const char *command;
    json_t *present;
    json_t *shared;      /* the same without the paths, which may differ from machine to machine */
    json_t *saved;       /* of the run that is being resumed; NULL for a new one */
    struct text changes; /* from that to this, each on a new line */
    int change_count;
};

void recipe_init(hst_ctx *c, struct recipe *recipe, const char *command);

/* Takes `text`, from the file `path`, as the saved recipe. */
void recipe_adopt(hst_ctx *c, struct recipe *recipe, const char *path, const char *text);

/* What the saved recipe has under `name`, or NULL. It lasts as long as the recipe. */
const char *recipe_recall(const struct recipe *recipe, const char *name);

/* Notes a change if the saved recipe has another value. NULL stands for none, here and below. */
void recipe_compare(struct recipe *recipe, const char *name, const char *value);

/* Records a value that may change. */
void recipe_note(hst_ctx *c, struct recipe *recipe, const char *name, const char *value);

/* Records where an input is, to spare typing that again. */
void recipe_note_path(struct recipe *recipe, const char *name, const char *path);

/* Compares a value, and records it. */
void recipe_add(hst_ctx *c, struct recipe *recipe, const char *name, const char *value);

/* What was recorded. Give it to free(). */
char *recipe_text(hst_ctx *c, const struct recipe *recipe);

void recipe_free(struct recipe *recipe);

enum {
    NUMBER_ROOM = 32
};

/* A number in the one spelling that recipes use, whatever the locale. */
const char *recipe_spell(double number, char room[NUMBER_ROOM]);

#endif
