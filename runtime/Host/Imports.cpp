#include "Host/Imports.h"

#include "Host/Loader.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include <link.h>

namespace tornado::runtime {

static std::string_view dynamicNamesOf(const dl_phdr_info &object) {
  std::uintptr_t address = 0, size = 0;
  for (const auto &segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_DYNAMIC)
      continue;
    for (auto *entry = reinterpret_cast<const ElfW(Dyn) *>(object.dlpi_addr + segment.p_vaddr);
         entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == DT_STRTAB)
        address = entry->d_un.d_ptr;
      else if (entry->d_tag == DT_STRSZ)
        size = entry->d_un.d_val;
  }
  // Not every loader relocates these entries.
  return {reinterpret_cast<const char *>(address < object.dlpi_addr ? address + object.dlpi_addr
                                                                    : address),
          size};
}

bool executableMentions(const char *symbol) {
  std::string_view names;
  auto takeFirstObject = [](dl_phdr_info *object, std::size_t, void *found) {
    *static_cast<std::string_view *>(found) = dynamicNamesOf(*object);
    return 1;
  };
  std::lock_guard lock(loaderMutex);
  dl_iterate_phdr(takeFirstObject, &names);
  return names.find({symbol, std::strlen(symbol) + 1}) != names.npos;
}

bool isFacility(std::string_view path) {
  std::string_view name = path.substr(path.rfind('/') + 1);
  return std::ranges::any_of(std::initializer_list<std::string_view>{"libc.so", "libm.so",
                                                                     "ld-linux", "libstdc++",
                                                                     "libc++", "libgomp", "libomp",
                                                                     "libmpi", "libtornado"},
                             [&](std::string_view prefix) { return name.starts_with(prefix); });
}

bool programMentions(std::initializer_list<std::string_view> symbols) {
  auto search = [](dl_phdr_info *object, std::size_t, void *wanted) {
    std::string_view names = isFacility(object->dlpi_name) ? "" : dynamicNamesOf(*object);
    return int(std::ranges::any_of(*static_cast<std::initializer_list<std::string_view> *>(wanted),
                                   [&](std::string_view symbol) {
                                     return names.find(std::string(symbol) + '\0') != names.npos;
                                   }));
  };
  std::lock_guard lock(loaderMutex);
  return dl_iterate_phdr(search, &symbols) != 0;
}

} // namespace tornado::runtime
