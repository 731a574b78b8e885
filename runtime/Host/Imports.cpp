#include "Host/Imports.h"

#include "Host/Loader.h"

#include <algorithm>
#include <cstdint>
#include <cstring>
#include <span>
#include <string>

#include <link.h>

namespace tornado::runtime {

/// 0 if the object has no such entry.
static std::uintptr_t dynamicValueOf(const dl_phdr_info &object, ElfW(Sxword) tag) {
  for (const auto &segment : std::span(object.dlpi_phdr, object.dlpi_phnum)) {
    if (segment.p_type != PT_DYNAMIC)
      continue;
    for (auto *entry = reinterpret_cast<const ElfW(Dyn) *>(object.dlpi_addr + segment.p_vaddr);
         entry->d_tag != DT_NULL; ++entry)
      if (entry->d_tag == tag)
        return entry->d_un.d_val;
  }
  return 0;
}

/// Without a `sizeTag` it has no elements, and only its start is of use.
template <class T>
static std::span<const T> dynamicTableOf(const dl_phdr_info &object, ElfW(Sxword) tag,
                                         ElfW(Sxword) sizeTag = DT_NULL) {
  std::uintptr_t address = dynamicValueOf(object, tag);
  // Not every loader relocates these entries.
  return {reinterpret_cast<const T *>(address < object.dlpi_addr ? address + object.dlpi_addr
                                                                 : address),
          dynamicValueOf(object, sizeTag) / sizeof(T)};
}

static std::string_view dynamicNamesOf(const dl_phdr_info &object) {
  std::span names = dynamicTableOf<char>(object, DT_STRTAB, DT_STRSZ);
  return {names.data(), names.size()};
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
  constexpr std::string_view facilities[] = {"libc.so",   "libm.so",   "ld-linux", "libgcc_s.so",
                                             "libstdc++", "libc++",    "libgomp",  "libomp",
                                             "libmpi",    "libtornado"};
  return std::ranges::any_of(facilities,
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

bool programImports(std::initializer_list<std::string_view> symbols) {
  auto search = [](dl_phdr_info *object, std::size_t, void *wanted) {
    if (isFacility(object->dlpi_name))
      return 0;
    const char *names = dynamicNamesOf(*object).data();
    const auto *table = dynamicTableOf<ElfW(Sym)>(*object, DT_SYMTAB).data();
    auto isWanted = [&](const ElfW(Rela) & relocation) {
      std::size_t symbol = ELF64_R_SYM(relocation.r_info);
      return symbol &&
             std::ranges::count(*static_cast<std::initializer_list<std::string_view> *>(wanted),
                                std::string_view(names + table[symbol].st_name));
    };
    return int(
        std::ranges::any_of(dynamicTableOf<ElfW(Rela)>(*object, DT_JMPREL, DT_PLTRELSZ),
                            isWanted) ||
        std::ranges::any_of(dynamicTableOf<ElfW(Rela)>(*object, DT_RELA, DT_RELASZ), isWanted));
  };
  std::lock_guard lock(loaderMutex);
  return dl_iterate_phdr(search, &symbols) != 0;
}

} // namespace tornado::runtime
