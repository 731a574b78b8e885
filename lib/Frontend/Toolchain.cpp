#include "Toolchain.h"

#include "tornado/Support/HostMacros.h"

#include <clang/Basic/TargetInfo.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace tornado {

bool isToolchainHeader(StringRef path) {
  namespace paths = llvm::sys::path;
  if (llvm::is_contained(llvm::make_range(paths::begin(path), paths::end(path)), "c++") ||
      llvm::sys::fs::exists(paths::parent_path(path) + "/varargs.h"))
    return true;
  // Other libraries install their headers among glibc's, each of which says whose it is.
  constexpr std::size_t noticeBytes = 1024;
  auto text = llvm::MemoryBuffer::getFile(path);
  return text && (*text)->getBuffer().take_front(noticeBytes).contains("GNU C Library");
}

void restoreGccBuiltins(Preprocessor &preprocessor) {
  // Eigen calls this one.
  constexpr const char *definitions = R"(# 1 "<built-in>" 3
#if !__has_builtin(__builtin_ia32_sqrtsd)
typedef double __tornado_v2df __attribute__((__vector_size__(16)));
static __inline__ __tornado_v2df __builtin_ia32_sqrtsd(__tornado_v2df __pair) {
  __pair[0] = __builtin_sqrt(__pair[0]);
  return __pair;
}
#endif
)";
  if (preprocessor.getTargetInfo().hasFeature("sse2"))
    preprocessor.setPredefines(definitions + preprocessor.getPredefines());
}

bool CompilerIdentity::readHostMacros() {
  auto hostsOwn = [&](StringRef name) {
    return preprocessor.getMacroInfo(
        preprocessor.getIdentifierInfo((hostMacroPrefix + name).str()));
  };
  if (!hostsOwn("__GNUC__"))
    return false;
  for (StringRef name : identityMacros)
    others.emplace_back(preprocessor.getIdentifierInfo(name), hostsOwn(name));
  for (StringRef name : featureTests)
    if (!hostsOwn(name))
      others.emplace_back(preprocessor.getIdentifierInfo(name), nullptr);
  return true;
}

void CompilerIdentity::present(bool asHost, SourceLocation at) {
  if (asHost == isHost || (others.empty() && !readHostMacros()))
    return;
  isHost = asHost;
  for (auto &[name, other] : others) {
    MacroInfo *current = preprocessor.getMacroInfo(name);
    if (other)
      preprocessor.appendDefMacroDirective(name, other, at);
    else if (current)
      preprocessor.appendMacroDirective(name, new (preprocessor.getPreprocessorAllocator())
                                                  UndefMacroDirective(at));
    other = current;
  }
}

} // namespace tornado
