// Asks Linux which pages have been written. Since version 6.7 it can protect a page, lift that by
// itself at the first write, and report it later. No signal is raised, and no system call fails.
#ifndef TORNADO_RUNTIME_HOST_PAGEWATCH_H
#define TORNADO_RUNTIME_HOST_PAGEWATCH_H

#include "Host/HostMemory.h"

#include <memory>

namespace tornado::runtime {

/// A page counts as unwritten only if the kernel shows that it still has its protection. So a page
/// that was unmapped, moved or dropped, and any failure, count as a write. All ranges are whole
/// pages within those of the watch.
class PageWatch {
public:
  /// For private pages, which either all have a file or all have none. Null if a write could go
  /// unnoticed, or if another watch has some of them.
  static std::unique_ptr<PageWatch> over(ByteRange pages, bool hasFile);
  /// False if no pages can be watched.
  static bool isAvailable();
  ~PageWatch();
  PageWatch(const PageWatch &) = delete;
  PageWatch &operator=(const PageWatch &) = delete;

  struct Protection {
    /// The pages that were unwritten until now, and those that are protected from now on.
    std::vector<ByteRange> unwritten, watched;
  };

  Protection protect(ByteRange range);
  /// Since they were last protected.
  std::vector<ByteRange> unwritten(ByteRange range) const;
  /// Spares the host a fault for each page that it is going to write.
  void unprotect(ByteRange range);

private:
  PageWatch(ByteRange pages, bool hasFile) : pages(pages), hasFile(hasFile) {}

  Protection scan(ByteRange range, bool protects) const;

  ByteRange pages;
  bool hasFile;
};

} // namespace tornado::runtime

#endif
