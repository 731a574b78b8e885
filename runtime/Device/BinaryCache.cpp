#include "Device/BinaryCache.h"

#include "Support/Files.h"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>

#include <dirent.h>
#include <fcntl.h>
#include <sys/resource.h>
#include <sys/stat.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

namespace tornado::runtime {
namespace {

constexpr std::size_t digestLength = 32;

std::string digestOf(std::string_view bytes) {
  XXH128_hash_t hash = XXH3_128bits(bytes.data(), bytes.size());
  std::string digest;
  for (std::uint64_t half : {hash.high64, hash.low64})
    for (int shift = 60; shift >= 0; shift -= 4)
      digest += "0123456789abcdef"[half >> shift & 15];
  return digest;
}

/// An entry is this checksum and then the binary. The key is in it so that a renamed file is a
/// miss.
std::string checksumOf(const std::string &key, std::string_view binary) {
  return BinaryCache::keyOf({key, binary});
}

/// Entries are code that this process will run, so nobody else may have written them.
bool isTrusted(const struct stat &status) {
  return S_ISREG(status.st_mode) && status.st_uid == geteuid() &&
         (status.st_mode & (S_IWGRP | S_IWOTH)) == 0;
}

/// Entries and abandoned temporary files, but nothing else that the user keeps in the directory.
bool isCacheFile(std::string_view name, std::string_view suffix) {
  return name.find_first_not_of("0123456789abcdef") == digestLength &&
         name.substr(digestLength).starts_with(suffix);
}

/// A write beyond `ulimit -f` would end the program with a signal.
std::uint64_t largestFile() {
  rlimit limit{};
  return getrlimit(RLIMIT_FSIZE, &limit) == 0 ? limit.rlim_cur : UINT64_MAX;
}

} // namespace

BinaryCache::Claim::Claim(const BinaryCache &cache, const std::string &key) {
  // The holder may have been stopped, so this asks again and again, for a minute at most.
  constexpr unsigned pauseMicroseconds = 5000, mostPauses = 12'000;
  if (cache.prepare())
    file = open((cache.directory + "/.claims").c_str(), O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW,
                0600);
  // One empty file serves all entries, each of which has a byte of it to lock.
  struct flock lock{};
  lock.l_type = F_WRLCK;
  lock.l_start = off_t(XXH3_64bits(key.data(), key.size()) % INT32_MAX);
  lock.l_len = 1;
  for (unsigned pauses = 0; file >= 0 && fcntl(file, F_OFD_SETLK, &lock) != 0 &&
                            (errno == EAGAIN || errno == EACCES) && pauses < mostPauses;
       ++pauses)
    usleep(pauseMicroseconds);
}

BinaryCache::Claim::~Claim() {
  if (file < 0)
    return;
  // A child that was forked meanwhile has the file open too, and would keep the lock.
  struct flock all{};
  all.l_type = F_UNLCK;
  fcntl(file, F_OFD_SETLK, &all);
  close(file);
}

std::string BinaryCache::keyOf(std::initializer_list<std::string_view> parts) {
  std::string digests;
  for (std::string_view part : parts)
    digests += digestOf(part);
  return digestOf(digests);
}

std::string BinaryCache::pathOf(const std::string &key) const {
  return (directory + '/' + key).append(suffix);
}

std::optional<std::string> BinaryCache::load(const std::string &key) const {
  int file = directory.empty() ? -1 : open(pathOf(key).c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK);
  if (file < 0)
    return std::nullopt;
  std::string entry;
  struct stat status{};
  if (fstat(file, &status) == 0 && isTrusted(status) &&
      static_cast<std::uint64_t>(status.st_size) <= limits.bytes) {
    entry.resize(status.st_size);
    entry.resize(std::max<ssize_t>(read(file, entry.data(), entry.size()), 0));
    futimens(file, nullptr); // Marks it as recently used.
  }
  close(file);

  if (entry.size() <= digestLength)
    return std::nullopt;
  std::string binary = entry.substr(digestLength);
  if (!entry.starts_with(checksumOf(key, binary)))
    return std::nullopt;
  return binary;
}

bool BinaryCache::has(const std::string &key) const {
  struct stat status{};
  return !directory.empty() && stat(pathOf(key).c_str(), &status) == 0 && isTrusted(status);
}

bool BinaryCache::prepare() const {
  if (directory.empty())
    return false;
  for (std::size_t end = 0; end != std::string::npos;) {
    end = directory.find('/', end + 1);
    mkdir(directory.substr(0, end).c_str(), 0700);
  }
  return access((directory + '/').c_str(), W_OK | X_OK) == 0;
}

void BinaryCache::store(const std::string &key, std::string_view binary) const {
  if (digestLength + binary.size() > std::min(limits.bytes, largestFile()) || !prepare())
    return;
  std::string path = pathOf(key), temporary = path + ".XXXXXX";
  int file = mkostemp(temporary.data(), O_CLOEXEC);
  if (file < 0)
    return;
  bool written = writeAll(file, checksumOf(key, binary)) && writeAll(file, binary);
  if (close(file) != 0 || !written || std::rename(temporary.c_str(), path.c_str()) != 0)
    unlink(temporary.c_str());
  evict();
}

void BinaryCache::evict() const {
  DIR *listing = opendir(directory.c_str());
  if (!listing)
    return;
  struct File {
    std::pair<time_t, long> lastUse;
    std::string name;
    off_t bytes;
  };
  std::vector<File> files;
  while (const dirent *entry = readdir(listing)) {
    struct stat status{};
    if (isCacheFile(entry->d_name, suffix) &&
        fstatat(dirfd(listing), entry->d_name, &status, 0) == 0)
      files.push_back(
          {{status.st_mtim.tv_sec, status.st_mtim.tv_nsec}, entry->d_name, status.st_size});
  }
  std::ranges::sort(files, std::greater(), &File::lastUse);
  std::uint64_t total = 0;
  for (std::size_t count = 0; const File &file : files) {
    total += file.bytes;
    if (++count > limits.entries || total > limits.bytes)
      unlinkat(dirfd(listing), file.name.c_str(), 0);
  }
  closedir(listing);
}

} // namespace tornado::runtime
