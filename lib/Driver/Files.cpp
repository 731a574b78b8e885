#include "tornado/Driver/Files.h"

#include "tornado/Driver/Messages.h"
#include "tornado/Driver/Signals.h"
#include "tornado/Driver/Words.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tornado::driver {

Descriptor::~Descriptor() {
  if (number >= 0)
    close(number);
}

MappedFile::MappedFile(const fs::path &path) {
  struct stat status{};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode) || status.st_size == 0)
    return;
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!file)
    return;
  void *start = mmap(nullptr, status.st_size, PROT_READ, MAP_PRIVATE, file.get(), 0);
  if (start != MAP_FAILED)
    contents = {static_cast<const char *>(start), static_cast<size_t>(status.st_size)};
}

MappedFile::~MappedFile() {
  if (!contents.empty())
    munmap(const_cast<char *>(contents.data()), contents.size());
}

TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  if (!root.empty())
    fs::remove_all(root, ignored);
}

// Like the host compilers, this passes over a TMPDIR that does not work.
static fs::path makePrivateFolder() {
  for (const std::string &parent : Words{environmentValue("TMPDIR"), "/tmp", "/var/tmp", "."}) {
    std::string pattern = parent + "/tornado-XXXXXX";
    if (!parent.empty() && mkdtemp(pattern.data()))
      return fs::absolute(pattern);
  }
  throw Error(std::string("cannot make a temporary folder: ") + std::strerror(errno));
}

std::string TemporaryFolder::newPath(const std::string &name) {
  if (root.empty())
    root = makePrivateFolder();
  // Compilers name their side files after their input, so a repeat gets a folder and keeps its
  // name.
  for (unsigned attempt = 0;; ++attempt) {
    const fs::path folder = attempt == 0 ? root : root / std::to_string(attempt);
    fs::create_directory(folder);
    if (usedPaths.insert(folder / name).second)
      return folder / name;
  }
}

std::optional<std::string> readAll(int descriptor) {
  std::string text;
  std::array<char, 1 << 16> buffer;
  for (;;) {
    const ssize_t count = read(descriptor, buffer.data(), buffer.size());
    if (count == 0)
      return text;
    if (count > 0)
      text.append(buffer.data(), count);
    else if (errno == EINTR)
      throwIfInterrupted();
    else
      return std::nullopt;
  }
}

bool writeAll(int descriptor, std::string_view text) {
  while (!text.empty()) {
    const ssize_t count = write(descriptor, text.data(), text.size());
    if (count < 0)
      return false;
    text.remove_prefix(count);
  }
  return true;
}

std::optional<std::string> tryReadFile(const fs::path &path) {
  const Descriptor file(open(path.c_str(), O_RDONLY | O_CLOEXEC));
  return file ? readAll(file.get()) : std::nullopt;
}

std::string readFile(const fs::path &path) {
  if (auto text = tryReadFile(path))
    return std::move(*text);
  throw Error("cannot read '" + path.string() + "': " + std::strerror(errno));
}

void writeFile(const fs::path &path, std::string_view text) {
  const Descriptor file(open(path.c_str(), O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, 0666));
  if (file && writeAll(file.get(), text))
    return;
  const std::string reason = std::strerror(errno);
  if (file)
    removeOutput(path);
  throw Error("cannot write '" + path.string() + "': " + reason);
}

bool isRegularFile(const fs::path &path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

bool isSameFile(const fs::path &a, const fs::path &b) {
  std::error_code ignored;
  return fs::equivalent(a, b, ignored);
}

void removeOutput(const fs::path &path) {
  // /dev/stdout is a link that may well lead to a regular file.
  if (isRegularFile(path) && path.parent_path() != "/dev")
    unlink(path.c_str());
}

size_t findBytes(std::string_view text, std::string_view part, size_t from) {
  if (from >= text.size())
    return std::string_view::npos;
  const void *found = memmem(text.data() + from, text.size() - from, part.data(), part.size());
  return found ? static_cast<const char *>(found) - text.data() : std::string_view::npos;
}

} // namespace tornado::driver
