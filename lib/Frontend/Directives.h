// Records the pragmas of OpenMP and OpenACC, which Clang itself is told to ignore.
#ifndef TORNADO_LIB_FRONTEND_DIRECTIVES_H
#define TORNADO_LIB_FRONTEND_DIRECTIVES_H

#include "Clang.h"

#include <set>

namespace tornado {

/// One pragma, or several that make one construct.
struct Directive {
  bool has(llvm::StringRef word) const { return words.contains(word.str()); }
  bool hasAny(std::initializer_list<llvm::StringRef> choices) const;
  /// The variables that some clauses list.
  std::set<std::string> namesIn(std::initializer_list<llvm::StringRef> clauses) const;

  /// Whether it shares out the iterations of the loop after it.
  bool isLoop() const;
  /// Whether it hands the statement after it to new threads, or to a device.
  bool isRegion() const;
  /// Whether it names the data that the statement after it keeps on a device.
  bool isDataRegion() const;

  bool isOpenAcc = false;
  /// The names of the construct and of its clauses, each with the tokens of its arguments.
  std::map<std::string, std::vector<std::string>> words;
  clang::SourceLocation introducer, keyword;
  /// The number of tokens that the parser had been given.
  std::size_t position = 0;
};

/// `seen` is kept up to date with the tokens that the parser has been given.
void recordDirectives(clang::Preprocessor &preprocessor, const std::vector<clang::Token> &seen,
                      std::vector<Directive> &directives);

} // namespace tornado

#endif
