// Splits the host compiler's preprocessed output into tokens.
#ifndef TORNADO_LIB_FRONTEND_HOSTTOKENS_H
#define TORNADO_LIB_FRONTEND_HOSTTOKENS_H

#include "tornado/Frontend/Tokens.h"
#include "tornado/Support/Diagnostic.h"

#include <functional>
#include <map>
#include <set>

namespace tornado {

/// Punctuation comes one character at a time, so that no language's operators need be known.
struct HostToken {
  std::string_view spelling;
  std::size_t offset = 0;
  unsigned file = 0, line = 0;
};

struct HostPragma {
  /// Without `#pragma`.
  std::string text;
  std::size_t offset = 0;
  Place place;
};

struct HostTokens {
  std::vector<HostToken> tokens;
  /// By the index of the token that follows.
  std::map<std::size_t, LoopPragma> loopPragmas;
  /// The indices of the tokens that follow an OpenMP or an OpenACC pragma.
  std::set<std::size_t> afterOpenMp, afterOpenAcc;
  bool hasTargetPragmas = false;
  /// Where each `#pragma tornado parallel` stands.
  std::vector<Place> marks;
  std::vector<HostPragma> pragmas;
};

/// Gives a file's index, or nothing if its tokens are not wanted.
using FileFilter = std::function<std::optional<unsigned>(const std::string &name, bool isSystem,
                                                         bool isIncluderWanted)>;

HostTokens readHostTokens(std::string_view text, const FileFilter &filter);

} // namespace tornado

#endif
