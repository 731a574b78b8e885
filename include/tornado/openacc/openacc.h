/* OpenACC's runtime calls, for a host compiler that has no header for them. The numbers are gcc's.
 */
#ifndef TORNADO_OPENACC_OPENACC_H
#define TORNADO_OPENACC_OPENACC_H

#include <stddef.h>

#ifdef __cplusplus
extern "C" {
#endif

/* NOLINTBEGIN(modernize-use-using, modernize-redundant-void-arg): this header is C too. */

typedef enum acc_device_t {
  acc_device_current = -1,
  acc_device_none = 0,
  acc_device_default = 1,
  acc_device_host = 2,
  acc_device_not_host = 4,
  acc_device_nvidia = 5,
  acc_device_radeon = 8
} acc_device_t;

typedef enum acc_device_property_t {
  acc_property_memory = 1,
  acc_property_free_memory = 2,
  acc_property_name = 0x10001,
  acc_property_vendor = 0x10002,
  acc_property_driver = 0x10003
} acc_device_property_t;

enum { acc_async_noval = -1, acc_async_sync = -2 };

int acc_get_num_devices(acc_device_t type);
void acc_set_device_type(acc_device_t type);
acc_device_t acc_get_device_type(void);
void acc_set_device_num(int number, acc_device_t type);
int acc_get_device_num(acc_device_t type);
size_t acc_get_property(int number, acc_device_t type, acc_device_property_t property);
const char *acc_get_property_string(int number, acc_device_t type, acc_device_property_t property);
void acc_init(acc_device_t type);
void acc_shutdown(acc_device_t type);
int acc_on_device(acc_device_t type);

int acc_async_test(int queue);
int acc_async_test_all(void);
void acc_wait(int queue);
void acc_async_wait(int queue);
void acc_wait_async(int awaited, int queue);
void acc_wait_all(void);
void acc_async_wait_all(void);
void acc_wait_all_async(int queue);

void *acc_malloc(size_t bytes);
void acc_free(void *data);
void *acc_deviceptr(void *data);
void *acc_hostptr(void *data);
int acc_is_present(void *data, size_t bytes);

void *acc_copyin(void *data, size_t bytes);
void *acc_present_or_copyin(void *data, size_t bytes);
void *acc_pcopyin(void *data, size_t bytes);
void *acc_create(void *data, size_t bytes);
void *acc_present_or_create(void *data, size_t bytes);
void *acc_pcreate(void *data, size_t bytes);
void acc_copyout(void *data, size_t bytes);
void acc_copyout_finalize(void *data, size_t bytes);
void acc_delete(void *data, size_t bytes);
void acc_delete_finalize(void *data, size_t bytes);
void acc_update_device(void *data, size_t bytes);
void acc_update_self(void *data, size_t bytes);
void acc_memcpy_to_device(void *to, void *from, size_t bytes);
void acc_memcpy_from_device(void *to, void *from, size_t bytes);
void acc_attach(void **pointer);
void acc_detach(void **pointer);
void acc_detach_finalize(void **pointer);

void acc_copyin_async(void *data, size_t bytes, int queue);
void acc_create_async(void *data, size_t bytes, int queue);
void acc_copyout_async(void *data, size_t bytes, int queue);
void acc_copyout_finalize_async(void *data, size_t bytes, int queue);
void acc_delete_async(void *data, size_t bytes, int queue);
void acc_delete_finalize_async(void *data, size_t bytes, int queue);
void acc_update_device_async(void *data, size_t bytes, int queue);
void acc_update_self_async(void *data, size_t bytes, int queue);
void acc_memcpy_to_device_async(void *to, void *from, size_t bytes, int queue);
void acc_memcpy_from_device_async(void *to, void *from, size_t bytes, int queue);
void acc_attach_async(void **pointer, int queue);
void acc_detach_async(void **pointer, int queue);
void acc_detach_finalize_async(void **pointer, int queue);

/* NOLINTEND(modernize-use-using, modernize-redundant-void-arg) */

#ifdef __cplusplus
}
#endif

#endif
