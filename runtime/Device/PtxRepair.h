// NVIDIA's assembler can confuse two 64-bit constants that have the same low half, when each is
// added to a product of which only the high half is used. The driver's own optimiser makes such
// sums of subscripts like `5 * i + 1` and `5 * i + 2`, so a kernel's source cannot rule them out.
// This is so in CUDA 13.0, for Hopper and Blackwell.
#ifndef TORNADO_RUNTIME_DEVICE_PTXREPAIR_H
#define TORNADO_RUNTIME_DEVICE_PTXREPAIR_H

#include <optional>
#include <string>
#include <string_view>

namespace tornado::runtime {

/// The same program, in which such constants are added one half at a time. Nothing if it has none.
std::optional<std::string> repairPtx(std::string_view ptx);

} // namespace tornado::runtime

#endif
