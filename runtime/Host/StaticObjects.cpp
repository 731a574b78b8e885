#include "Host/HostMemory.h"
#include "Host/Loader.h"
#include "Host/Mappings.h"
#include "Support/Lazy.h"

#include <algorithm>
#include <cstdio>
#include <map>
#include <memory>
#include <span>
#include <string>

#include <link.h>

namespace tornado::runtime {
namespace {

struct LoadedFile {
  std::uintptr_t base = 0;
  std::string path;

  auto operator<=>(const LoadedFile &) const = default;
};

std::optional<LoadedFile> fileAt(std::uintptr_t address) {
  struct Query {
    std::uintptr_t address;
    std::optional<LoadedFile> file;
  } query{address, {}};
  auto search = [](dl_phdr_info *object, std::size_t, void *data) {
    auto &query = *static_cast<Query *>(data);
    for (unsigned index = 0; index < object->dlpi_phnum; ++index)
      if (const auto &segment = object->dlpi_phdr[index];
          segment.p_type == PT_LOAD &&
          query.address - object->dlpi_addr - segment.p_vaddr < segment.p_memsz)
        query.file = {object->dlpi_addr,
                      *object->dlpi_name ? object->dlpi_name : "/proc/thread-self/exe"};
    return int(query.file.has_value());
  };
  std::lock_guard lock(loaderMutex);
  dl_iterate_phdr(search, &query);
  return query.file;
}

/// Empty if the file ends too soon.
template <class T>
std::vector<T> readArray(std::FILE *file, std::uint64_t offset, std::uint64_t count) {
  constexpr std::uint64_t mostEntries = 1 << 22;
  std::vector<T> entries(std::min(count, mostEntries));
  if (std::fseek(file, long(offset), SEEK_SET) != 0 ||
      std::fread(entries.data(), sizeof(T), entries.size(), file) != entries.size())
    entries.clear();
  return entries;
}

/// In order of their addresses.
std::vector<ByteRange> readObjects(const LoadedFile &loaded) {
  auto close = [](std::FILE *file) { std::fclose(file); };
  std::unique_ptr<std::FILE, decltype(close)> file(std::fopen(loaded.path.c_str(), "rbe"), close);
  std::vector<ByteRange> objects;
  if (!file)
    return objects;
  for (const auto &header : readArray<ElfW(Ehdr)>(file.get(), 0, 1))
    for (const auto &section : readArray<ElfW(Shdr)>(file.get(), header.e_shoff, header.e_shnum))
      if (section.sh_type == SHT_SYMTAB)
        for (const auto &symbol : readArray<ElfW(Sym)>(file.get(), section.sh_offset,
                                                       section.sh_size / sizeof(ElfW(Sym))))
          if (ELF64_ST_TYPE(symbol.st_info) == STT_OBJECT && symbol.st_size)
            objects.push_back(
                {loaded.base + symbol.st_value, loaded.base + symbol.st_value + symbol.st_size});
  std::ranges::sort(objects, {}, &ByteRange::begin);
  return objects;
}

bool holds(const dl_phdr_info &object, ByteRange range) {
  return std::ranges::any_of(std::span(object.dlpi_phdr, object.dlpi_phnum), [&](auto &segment) {
    std::uintptr_t begin = object.dlpi_addr + segment.p_vaddr;
    return segment.p_type == PT_LOAD && (segment.p_flags & PF_R) != 0 &&
           contains({begin, begin + segment.p_memsz}, range);
  });
}

dl_phdr_info findExecutable() {
  auto takeFirst = [](dl_phdr_info *object, std::size_t, void *first) {
    *static_cast<dl_phdr_info *>(first) = *object;
    return 1;
  };
  dl_phdr_info first{};
  std::lock_guard lock(loaderMutex);
  dl_iterate_phdr(takeFirst, &first);
  return first;
}

constinit ForkSafeMutex tablesMutex;

} // namespace

bool isInLoadedObject(ByteRange range) {
  // All threads of a team ask at once, mostly about the executable. That stays, and needs no lock.
  static constinit Lazy<dl_phdr_info> executable;
  if (holds(executable.get(findExecutable), range))
    return true;
  auto search = [](dl_phdr_info *object, std::size_t, void *wanted) {
    return int(holds(*object, *static_cast<ByteRange *>(wanted)));
  };
  std::lock_guard lock(loaderMutex);
  return dl_iterate_phdr(search, &range) != 0;
}

std::optional<ByteRange> staticObjectAt(std::uintptr_t address) {
  std::optional<LoadedFile> file = fileAt(address);
  if (!file)
    return std::nullopt;
  std::lock_guard lock(tablesMutex);
  static auto *tables = new std::map<LoadedFile, std::vector<ByteRange>>;
  auto [table, isNew] = tables->try_emplace(*file);
  if (isNew)
    table->second = readObjects(*file);
  auto after = std::ranges::upper_bound(table->second, address, {}, &ByteRange::begin);
  if (after == table->second.begin() || address >= after[-1].end)
    return std::nullopt;
  return after[-1];
}

} // namespace tornado::runtime
