/* OpenACC's runtime calls, for a program that is linked without a library for them. They answer as
 * for the host device, which shares the host's memory and has no queues. Tornado moves the data for
 * its kernels by itself. */
#include "tornado/openacc/openacc.h"

#include <stdlib.h>
#include <string.h>

/* A program may define some of them itself. */
#define CALL __attribute__((weak))

static int includesHost(acc_device_t type) {
  return type == acc_device_host || type == acc_device_default || type == acc_device_current;
}

CALL int acc_get_num_devices(acc_device_t type) { return includesHost(type); }
CALL void acc_set_device_type(acc_device_t type) {}
CALL acc_device_t acc_get_device_type(void) { return acc_device_host; }
CALL void acc_set_device_num(int number, acc_device_t type) {}
CALL int acc_get_device_num(acc_device_t type) { return 0; }
CALL size_t acc_get_property(int number, acc_device_t type, acc_device_property_t property) {
  return 0;
}
CALL const char *acc_get_property_string(int number, acc_device_t type,
                                         acc_device_property_t property) {
  return property >= acc_property_name ? "Tornado" : NULL;
}
CALL void acc_init(acc_device_t type) {}
CALL void acc_shutdown(acc_device_t type) {}
CALL int acc_on_device(acc_device_t type) {
  return type == acc_device_host || type == acc_device_none;
}

CALL int acc_async_test(int queue) { return 1; }
CALL int acc_async_test_all(void) { return 1; }
CALL void acc_wait(int queue) {}
CALL void acc_async_wait(int queue) {}
CALL void acc_wait_async(int awaited, int queue) {}
CALL void acc_wait_all(void) {}
CALL void acc_async_wait_all(void) {}
CALL void acc_wait_all_async(int queue) {}

CALL void *acc_malloc(size_t bytes) { return bytes ? malloc(bytes) : NULL; }
CALL void acc_free(void *data) { free(data); }
CALL void *acc_deviceptr(void *data) { return data; }
CALL void *acc_hostptr(void *data) { return data; }
CALL int acc_is_present(void *data, size_t bytes) { return data && bytes; }

CALL void *acc_copyin(void *data, size_t bytes) { return data; }
CALL void *acc_present_or_copyin(void *data, size_t bytes) { return data; }
CALL void *acc_pcopyin(void *data, size_t bytes) { return data; }
CALL void *acc_create(void *data, size_t bytes) { return data; }
CALL void *acc_present_or_create(void *data, size_t bytes) { return data; }
CALL void *acc_pcreate(void *data, size_t bytes) { return data; }
CALL void acc_copyout(void *data, size_t bytes) {}
CALL void acc_copyout_finalize(void *data, size_t bytes) {}
CALL void acc_delete(void *data, size_t bytes) {}
CALL void acc_delete_finalize(void *data, size_t bytes) {}
CALL void acc_update_device(void *data, size_t bytes) {}
CALL void acc_update_self(void *data, size_t bytes) {}
CALL void acc_memcpy_to_device(void *to, void *from, size_t bytes) { memmove(to, from, bytes); }
CALL void acc_memcpy_from_device(void *to, void *from, size_t bytes) { memmove(to, from, bytes); }
CALL void acc_attach(void **pointer) {}
CALL void acc_detach(void **pointer) {}
CALL void acc_detach_finalize(void **pointer) {}

CALL void acc_copyin_async(void *data, size_t bytes, int queue) {}
CALL void acc_create_async(void *data, size_t bytes, int queue) {}
CALL void acc_copyout_async(void *data, size_t bytes, int queue) {}
CALL void acc_copyout_finalize_async(void *data, size_t bytes, int queue) {}
CALL void acc_delete_async(void *data, size_t bytes, int queue) {}
CALL void acc_delete_finalize_async(void *data, size_t bytes, int queue) {}
CALL void acc_update_device_async(void *data, size_t bytes, int queue) {}
CALL void acc_update_self_async(void *data, size_t bytes, int queue) {}
CALL void acc_memcpy_to_device_async(void *to, void *from, size_t bytes, int queue) {
  memmove(to, from, bytes);
}
CALL void acc_memcpy_from_device_async(void *to, void *from, size_t bytes, int queue) {
  memmove(to, from, bytes);
}
CALL void acc_attach_async(void **pointer, int queue) {}
CALL void acc_detach_async(void **pointer, int queue) {}
CALL void acc_detach_finalize_async(void **pointer, int queue) {}
