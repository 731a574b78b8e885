#ifndef TORNADO_RUNTIME_LIBRARIES_SHAREDLIBRARY_H
#define TORNADO_RUNTIME_LIBRARIES_SHAREDLIBRARY_H

#include <string>

namespace tornado::runtime {

/// A library that need not be installed. It is never unloaded.
class SharedLibrary {
public:
  /// `release` names its function that frees all kernels.
  SharedLibrary(const char *file, const char *release);

  /// Throws Fallback, with the loader's words, if it could not be loaded.
  void require() const;

  /// Throws Fallback if there is no such function.
  template <class Function> Function *find(const std::string &name) const {
    return reinterpret_cast<Function *>(addressOf(name));
  }

private:
  void *addressOf(const std::string &name) const;

  const char *file;
  void *handle;
  std::string failure;
};

} // namespace tornado::runtime

#endif
