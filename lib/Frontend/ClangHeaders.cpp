#include "tornado/Frontend/ClangHeaders.h"

#include <clang/Basic/Version.h>

#include <dlfcn.h>
#include <filesystem>

namespace tornado {

static std::string findResourceFolder() {
  namespace fs = std::filesystem;
  Dl_info library{};
  dladdr(reinterpret_cast<void *>(&clang::getClangFullVersion), &library);
  fs::path libraries = fs::path(library.dli_fname).parent_path();
  // Where libraries lie in lib64, the headers may not. The last place is that of the build.
  for (const fs::path &parent :
       {libraries, libraries / "../lib", fs::path(TORNADO_CLANG_PATH).parent_path() / "../lib"}) {
    std::error_code ignored;
    fs::path folder = parent / "clang" / CLANG_VERSION_MAJOR_STRING;
    if (fs::exists(folder / "include/stddef.h", ignored))
      return fs::canonical(folder);
  }
  return "";
}

const std::string &clangResourceFolder() {
  static const std::string folder = findResourceFolder();
  return folder;
}

} // namespace tornado
