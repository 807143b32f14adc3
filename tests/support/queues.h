/* A fixture and builders for tests of streams on the asynchronous test device. */
#ifndef SUPPORT_QUEUES_H
#define SUPPORT_QUEUES_H

#include "device/async_device.h"
#include "support/check.h"

/* As CONTEXT_TEST, and the test starts with idle devices and empty caches. It also fails if it
 * leaves a fault, or if emptying the caches leaves memory or events with the device. */
#define QUEUE_TEST(test) cmocka_unit_test_setup_teardown(test, queue_setup, queue_teardown)
int queue_setup(void **state);
int queue_teardown(void **state);

#define VECTOR_ON(c, device, ...) hst_to_device(c, VECTOR(c, HST_F32, __VA_ARGS__), device)

/* `count` f32 elements, filled by a kernel on the current stream. */
hst_tensor *filled_on(hst_ctx *c, hst_device device, int64_t count, double value);

/* Where the first element is on its device. */
void *address_of(hst_ctx *c, hst_tensor *tensor);

#endif
