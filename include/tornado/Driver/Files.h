#ifndef TORNADO_DRIVER_FILES_H
#define TORNADO_DRIVER_FILES_H

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <string_view>

namespace tornado::driver {

namespace fs = std::filesystem;

/// Owns a file descriptor.
class Descriptor {
public:
  explicit Descriptor(int number = -1) : number(number) {}
  Descriptor(const Descriptor &) = delete;
  Descriptor &operator=(const Descriptor &) = delete;
  ~Descriptor();

  int get() const { return number; }
  explicit operator bool() const { return number >= 0; }

private:
  int number;
};

/// The contents of a regular file, without a copy. Anything else reads as empty and is not opened,
/// so looking at a pipe takes nothing from it.
class MappedFile {
public:
  explicit MappedFile(const fs::path &path);
  MappedFile(const MappedFile &) = delete;
  MappedFile &operator=(const MappedFile &) = delete;
  ~MappedFile();

  std::string_view text() const { return contents; }

private:
  std::string_view contents;
};

/// A private folder that is made at first use, and removed with all that it holds.
class TemporaryFolder {
public:
  TemporaryFolder() = default;
  TemporaryFolder(const TemporaryFolder &) = delete;
  TemporaryFolder &operator=(const TemporaryFolder &) = delete;
  ~TemporaryFolder();

  /// A path with this file name, which differs from all earlier ones.
  std::string newPath(const std::string &name);

private:
  fs::path root;
  std::set<fs::path> usedPaths;
};

std::optional<std::string> readAll(int descriptor);
bool writeAll(int descriptor, std::string_view text);

std::optional<std::string> tryReadFile(const fs::path &path);
std::string readFile(const fs::path &path);
void writeFile(const fs::path &path, std::string_view text);

bool isRegularFile(const fs::path &path);
bool isSameFile(const fs::path &a, const fs::path &b);

/// Removes a failed step's output, unless that is something like /dev/null.
void removeOutput(const fs::path &path);

/// As `text.find(part, from)`, which is several times slower on source code.
size_t findBytes(std::string_view text, std::string_view part, size_t from = 0);

} // namespace tornado::driver

#endif
