#include "LinkCache.h"

#include "tornado/Analysis/LlvmVersions.h"
#include "tornado/Bundle/Archive.h"
#include "tornado/Bundle/Envelope.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/BLAKE3.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>

#include <filesystem>

namespace tornado {

template <class Archive> void fields(Archive &archive, LinkCache::Entry &entry) {
  archive(entry.key, entry.result, entry.globals);
}

namespace {

constexpr bundle::Envelope cacheEnvelope{"LINKCACHE", 1};

std::string digestOf(llvm::StringRef text) {
  return llvm::toHex(llvm::BLAKE3::hash<16>(llvm::arrayRefFromStringRef(text)));
}

std::string cacheFolder() {
  if (const char *chosen = std::getenv("TORNADO_CACHE_DIR"); chosen && *chosen)
    return chosen + std::string("/links");
  llvm::SmallString<128> caches;
  return llvm::sys::path::cache_directory(caches) ? (caches + "/tornado/links").str() : "";
}

/// What another build of Tornado has made may mean something else.
std::string translatorStamp() {
  constexpr const char *self = "/proc/self/exe";
  return std::to_string(std::filesystem::file_size(self)) + ' ' +
         std::to_string(std::filesystem::last_write_time(self).time_since_epoch().count());
}

} // namespace

LinkCache::LinkCache(const std::string &program, std::vector<std::string> globals)
    : folder(cacheFolder()),
      // LLVM prunes only files with this prefix.
      path(folder + "/llvmcache-" + digestOf(std::filesystem::absolute(program).string())),
      translator(translatorStamp()), globals(std::move(globals)) {
  auto file = llvm::MemoryBuffer::getFile(path);
  if (folder.empty() || !file)
    return;
  try {
    std::vector<Entry> entries;
    bundle::Reader(cacheEnvelope.open((*file)->getBuffer()))(entries);
    for (Entry &entry : entries)
      earlier[entry.key] = entry;
  } catch (const bundle::FormatError &) {
    earlier.clear();
  }
}

std::optional<bundle::Bundle> LinkCache::find(const std::string &inputs) {
  auto found = earlier.find(digestOf(translator + inputs));
  if (found == earlier.end())
    return std::nullopt;
  const Entry &entry = used.emplace_back(found->second);
  bundle::Bundle result = bundle::read(entry.result);
  renumberGlobals(result, [&](std::size_t own) {
    return llvm::find(globals, entry.globals.at(own)) - globals.begin();
  });
  return result;
}

void LinkCache::add(const std::string &inputs, bundle::Bundle result) {
  Entry &entry = used.emplace_back();
  entry.key = digestOf(translator + inputs);
  renumberGlobals(result, [&](std::size_t index) {
    entry.globals.push_back(globals.at(index));
    return entry.globals.size() - 1;
  });
  entry.result = bundle::write(result);
}

void LinkCache::save() const {
  if (used.empty() || folder.empty() || llvm::sys::fs::create_directories(folder))
    return;
  bundle::Writer writer;
  writer(used);
  llvm::consumeError(llvm::writeToOutput(path, [&](llvm::raw_ostream &stream) {
    stream << cacheEnvelope.seal(writer.text);
    return llvm::Error::success();
  }));
  pruneCacheFolder(folder);
}

} // namespace tornado
