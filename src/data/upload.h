/* Sending a batch to a device while that is still busy with the last one. */
#ifndef DATA_UPLOAD_H
#define DATA_UPLOAD_H

#include <halfstep/types.h>

/* As hst_to_device(), but the copy goes on a stream of its own, for which the current one waits. */
hst_tensor *upload_aside(hst_ctx *c, hst_tensor *tensor, hst_device device);

#endif
