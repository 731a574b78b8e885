#include "Layer.h"

#include <algorithm>
#include <cstring>

#define FAULTY_EXPORT extern "C" __attribute__((visibility("default")))

FAULTY_EXPORT cl_int clGetLayerInfo(cl_layer_info key, size_t size, void *value, size_t *needed) {
  constexpr cl_layer_api_version version = CL_LAYER_API_VERSION_100;
  if (key != CL_LAYER_API_VERSION || (value && size < sizeof version))
    return CL_INVALID_VALUE;
  if (value)
    std::memcpy(value, &version, sizeof version);
  if (needed)
    *needed = sizeof version;
  return CL_SUCCESS;
}

FAULTY_EXPORT cl_int clInitLayer(cl_uint entries, const cl_icd_dispatch *below, cl_uint *ownEntries,
                                 const cl_icd_dispatch **own) {
  static cl_icd_dispatch table;
  *ownEntries = std::min<cl_uint>(entries, sizeof table / sizeof(void *));
  std::memcpy(&table, below, *ownEntries * sizeof(void *));
  faulty::addPoses(table);
  faulty::addSourceSaving(table);
  faulty::addFailures(table);
  *own = &table;
  return CL_SUCCESS;
}
