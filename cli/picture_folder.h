/* Finding the pictures under a folder, and their classes. */
#ifndef CLI_PICTURE_FOLDER_H
#define CLI_PICTURE_FOLDER_H

#include "core/context.h"

/* It owns its texts. All zeros is empty. */
struct names {
    char **at;
    int64_t count;
    int64_t capacity;
};

void names_add(hst_ctx *c, struct names *names, const char *text, size_t length);
void names_free(struct names *names);

/* The paths of the JPEG and PNG files at any depth, sorted by bytes. Hidden files and what file
 * managers leave are passed over, and other files are counted in a warning. */
void pictures_find(hst_ctx *c, const char *folder, struct names *paths);

/* A run of those paths: the ones under one folder. */
struct picture_run {
    char **paths;
    int64_t count;
    size_t prefix; /* the length of the folder's own path, with its slash */
};

struct picture_layout {
    struct picture_run train; /* all of them, unless there is a folder "train" */
    struct picture_run test;  /* those of its sibling "val" or "test", if any */
};

struct picture_layout pictures_lay_out(hst_ctx *c, const char *folder, const struct names *paths);

/* The length of the name of a picture's class, which starts at `prefix`; 0 if it is in no class
 * folder. */
size_t picture_class_length(const struct picture_run *run, int64_t index);

/* How many pictures are in class folders. */
int64_t pictures_count_labelled(const struct picture_run *run);

#endif
