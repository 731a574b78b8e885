#ifndef TORNADO_FRONTEND_FRONTEND_H
#define TORNADO_FRONTEND_FRONTEND_H

#include "tornado/Frontend/Unit.h"

namespace llvm {
class LLVMContext;
} // namespace llvm

namespace tornado {

/// Which loops count as marked without Tornado's pragma.
struct Adoption {
  bool openMp = false, openAcc = false;
  /// Whether any loop may be a candidate, and not only those in an `acc kernels` region.
  bool isAutomatic = false;
  /// The candidates to take, by their first tokens. All of them, if it is not set.
  std::optional<std::set<unsigned>> chosen;
};

struct FrontendOptions {
  std::string source;
  /// Stands in for the file's contents.
  std::optional<std::string> sourceText;
  bool isCxx = false;
  std::vector<std::string> clangFlags;
  /// What the host compiler's preprocessor makes of the file.
  std::string hostOutput;
  Adoption adoption;
  /// Whether neighbouring loops also get a kernel in common.
  bool fuses = true;
  /// Without guards, data is copied at each loop.
  bool guards = true;
  bool wholeProgram = false, color = false;
};

/// Parses the file and outlines its marked loops. Returns nothing after reporting a wrong pragma.
std::optional<Unit> parseUnit(const FrontendOptions &options, llvm::LLVMContext &context);

/// Compiles the C library functions that OpenCL lacks, from lib/Frontend/DeviceLibrary.c.
std::unique_ptr<llvm::Module> compileDeviceLibrary(llvm::LLVMContext &context);
bool deviceLibraryDefines(std::string_view function);

/// The hash by which the compiler and the glue both compute the key of an instantiation.
constexpr std::uint64_t keyMultiplier = 0x9e3779b97f4a7c15;
constexpr std::uint64_t mixKey(std::uint64_t key, std::uint64_t part) {
  return ((key ^ key >> 29) + part + 1) * keyMultiplier;
}

} // namespace tornado

#endif
