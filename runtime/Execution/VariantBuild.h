#ifndef TORNADO_RUNTIME_EXECUTION_VARIANTBUILD_H
#define TORNADO_RUNTIME_EXECUTION_VARIANTBUILD_H

#include "Device/Device.h"
#include "Footprint/Evaluator.h"
#include "tornado/Bundle/VariantText.h"

namespace tornado::runtime {

/// The kernel `name` of a program that has only the prelude and one variant. Throws DeviceError.
inline Kernel &buildVariant(Queue &queue, const LoopModel &model, Index variant,
                            const std::string &options, const char *name, Account account) {
  return queue.kernel(bundle::programOf(model.kernel, model.kernel.variants[variant]),
                      model.sourceHash + variant, options, name, account);
}

} // namespace tornado::runtime

#endif
