/* Writing NumPy's files. */
#ifndef SUPPORT_ARRAYS_H
#define SUPPORT_ARRAYS_H

#include <stddef.h>

/* An .npy file of this major version, with `header` as the text of its dictionary. */
void npy_write_with(const char *path, int version, const char *header, const void *elements,
                    size_t size);

/* One in C order, as numpy.save() writes it. `type` is such as "<f4", and `shape` such as "2, 3".
 */
void npy_write(const char *path, const char *type, const char *shape, const void *elements,
               size_t size);

#endif
