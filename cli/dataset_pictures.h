/* The classes and the parts of a data set that is made of pictures. */
#ifndef CLI_DATASET_PICTURES_H
#define CLI_DATASET_PICTURES_H

#include "dataset.h"

/* Gives the set a class for each folder, in the order of their names. It needs two or more. */
void pictures_name_classes(hst_ctx *c, const struct picture_run *run, struct dataset *set);

/* It has labels if any picture is in a class folder, and then takes only those that are. */
struct data_part pictures_part(hst_ctx *c, const struct dataset *set,
                               const struct picture_run *run);

/* Decodes each picture, and takes in its size and its checksum. */
void pictures_survey(hst_ctx *c, struct dataset *set, struct data_part *part);

#endif
