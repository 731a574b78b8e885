#include "Device/OwnAllocator.h"

#include "Device/ProcessState.h"
#include "Support/Settings.h"
#include "Support/Shield.h"

#include <algorithm>
#include <array>
#include <atomic>

#include <dlfcn.h>
#include <link.h>

namespace tornado::runtime {
namespace {

bool programExports(const char *symbol) {
  void *address = dlsym(RTLD_DEFAULT, symbol), *entry = nullptr;
  Dl_info object{};
  // A program that only takes a function's address may have a stub for it.
  return address && isInExecutable(reinterpret_cast<std::uintptr_t>(address)) &&
         dladdr1(address, &object, &entry, RTLD_DL_SYMENT) != 0 && entry &&
         static_cast<const ElfW(Sym) *>(entry)->st_shndx != SHN_UNDEF;
}

bool hasGeneralAllocator() { return programExports("malloc_usable_size"); }

bool hasOwnNew() {
  constexpr std::array operators{"_Znwm", "_Znam", "_ZnwmSt11align_val_t", "_ZdlPv", "_ZdlPvm"};
  bool hasStandardLibrary = programExports("_ZSt15get_new_handlerv");
  return std::ranges::any_of(operators, programExports) && !hasGeneralAllocator() &&
         !hasStandardLibrary;
}

} // namespace

bool hasOwnMalloc() {
  enum class Answer { Unknown, No, Yes };
  static constinit std::atomic<Answer> answer = Answer::Unknown;
  if (answer == Answer::Unknown) {
    CodeOwner owner(CodeOwner::Runtime);
    answer = programExports("malloc") && !hasGeneralAllocator() ? Answer::Yes : Answer::No;
  }
  return answer == Answer::Yes;
}

std::string objectionOfAllocator() {
  if (settings().sharesAllocator || (!hasOwnMalloc() && !hasOwnNew()))
    return "";
  return std::string("a driver would use the program's own '") +
         (hasOwnMalloc() ? "malloc" : "operator new") + "', which TORNADO_SHARE_ALLOCATOR=1 allows";
}

} // namespace tornado::runtime
