#include "HandWritten/Programs.h"

#include "Device/BuildLog.h"
#include "Support/Encoding.h"
#include "Support/Files.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"
#include "tornado/Bundle/Format.h"

#include <cstring>
#include <map>
#include <mutex>

namespace tornado::runtime {

const ProgramText &programOf(std::string contents, bool isBinary) {
  using Known = std::map<std::uint64_t, ProgramText>;
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<Known> all;
  std::uint64_t hash = bundle::hash(contents) + isBinary;
  std::lock_guard lock(mutex);
  Known &known = all.get([] { return Known(); });
  return known.try_emplace(hash, ProgramText{std::move(contents), hash, isBinary}).first->second;
}

const ProgramText &programInFile(const std::string &path, bool isBinary) {
  constexpr std::size_t mostBytes = 256 << 20;
  std::string contents;
  if (int error = readFile(path, mostBytes, contents))
    throw std::runtime_error("cannot read " + inQuotes(path) + ": " + std::strerror(error));
  if (!isBinary)
    contents = lineDirectiveFor(path).append(withoutByteOrderMark(contents));
  return programOf(std::move(contents), isBinary);
}

} // namespace tornado::runtime
