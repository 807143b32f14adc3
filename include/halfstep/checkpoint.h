/* Checkpoints: everything that a run needs to go on, in one safetensors file that every later
 * release will open. Files fail as io.h says.
 *
 *     hst_checkpoint *run = hst_checkpoint_new(c);
 *     hst_checkpoint_add(c, run, "model", model);
 *     hst_checkpoint_add(c, run, "optim", optim);
 *     hst_checkpoint_add(c, run, "random", hst_default_generator(c));
 *     hst_checkpoint_save(c, run, path);
 *     hst_checkpoint_load(c, run, hst_checkpoint_open(c, path));
 */
#ifndef HALFSTEP_CHECKPOINT_H
#define HALFSTEP_CHECKPOINT_H

#include <halfstep/value.h>

/* Handles: a set of named items, and a saved one that is open for reading. */
typedef struct hst_checkpoint hst_checkpoint;
typedef struct hst_checkpoint_file hst_checkpoint_file;

/* An empty set. The name of an item is UTF-8, not empty, and has no slash; the three calls that
 * take one fail with HST_ERR_ARGUMENT otherwise, or if it is taken. */
HST_API hst_checkpoint *hst_checkpoint_new(hst_ctx *c);

/* Adds a module, an optimizer, a scaler, a generator or a tensor, and retains it. Each save takes
 * the state that it then has. Fails with HST_ERR_TYPE for any other handle. */
HST_API hst_status hst_checkpoint_add(hst_ctx *c, hst_checkpoint *checkpoint, const char *name,
                                      void *handle);

/* Adds a copy of a value, or replaces the value of that name. It is none, a bool, an int, a float,
 * text, a dtype, ints or floats; anything else is HST_ERR_TYPE. Every bit is kept. */
HST_API hst_status hst_checkpoint_set_value(hst_ctx *c, hst_checkpoint *checkpoint,
                                            const char *name, const hst_value *value);

/* Adds or replaces a place in the data: the seed of its order, the epoch, and how many of that
 * epoch's samples all workers together have taken. */
HST_API hst_status hst_checkpoint_set_position(hst_ctx *c, hst_checkpoint *checkpoint,
                                               const char *name, uint64_t seed, int64_t epoch,
                                               int64_t sample);

/* Writes the set. `path` is replaced in one step, once the new file is on the disk, so a failure or
 * a kill leaves an earlier file as it was. Gradients are not saved. */
HST_API hst_status hst_checkpoint_save(hst_ctx *c, hst_checkpoint *checkpoint, const char *path);

/* Opens a saved set, and reads only its header. A later save to `path` does not disturb it. Fails
 * as hst_safetensors_open() does, with HST_ERR_CORRUPT for a file that is no checkpoint, and with
 * HST_ERR_UNSUPPORTED for one in a newer format. */
HST_API hst_checkpoint_file *hst_checkpoint_open(hst_ctx *c, const char *path);

/* The same for `size` bytes in memory, which are not copied. They must stay as they are until
 * `release(user)` runs, when the handle is gone. */
HST_API hst_checkpoint_file *hst_checkpoint_open_memory(hst_ctx *c, const void *bytes, int64_t size,
                                                        void *user, hst_destructor release);

/* Gives each handle in the set the state that `file` has under its name. The file's other items are
 * not read, so a smaller set loads a part. The set's values and positions are left alone: ask the
 * file for those. Nothing changes unless everything fits and passes its checksum. Fails with
 * HST_ERR_NOT_FOUND for a missing item, HST_ERR_TYPE for one of another kind, and otherwise as
 * hst_module_load_state() and its kin do. */
HST_API hst_status hst_checkpoint_load(hst_ctx *c, hst_checkpoint *checkpoint,
                                       hst_checkpoint_file *file);

/* Each item's kind as text under its name: "module", "optimizer", "scaler", "generator", "tensor",
 * "value" or "position". */
HST_API hst_list *hst_checkpoint_contents(hst_ctx *c, hst_checkpoint_file *file);

/* The next three fail with HST_ERR_NOT_FOUND if the file has no item `name`, and the last two with
 * HST_ERR_TYPE if it is of another kind. */

/* An item's state with new tensors, as hst_module_state() and its kin gave it. A tensor or a value
 * is one entry with no name. */
HST_API hst_list *hst_checkpoint_state(hst_ctx *c, hst_checkpoint_file *file, const char *name);

/* Fills `value`. What it points to stays the file's. */
HST_API hst_status hst_checkpoint_get_value(hst_ctx *c, hst_checkpoint_file *file, const char *name,
                                            hst_value *value);

/* A failure gives 0, -1 and -1. */
HST_API hst_status hst_checkpoint_get_position(hst_ctx *c, hst_checkpoint_file *file,
                                               const char *name, uint64_t *seed, int64_t *epoch,
                                               int64_t *sample);

#endif
