// Records what the preprocessor does, and relates the AST's locations to the token stream.
#ifndef TORNADO_LIB_FRONTEND_SOURCE_H
#define TORNADO_LIB_FRONTEND_SOURCE_H

#include "Align.h"
#include "Pragma.h"
#include "Toolchain.h"

namespace tornado {

/// The indices of a first and a last token.
struct TokenRange {
  unsigned first = 0, last = 0;

  bool contains(unsigned token) const { return first <= token && token <= last; }
};

/// The user's code is all files but system headers, and those too if they have Tornado's pragmas.
/// The stream has the tokens of all that is compared, which is all but the toolchain's headers.
class Source {
public:
  Source(clang::Preprocessor &preprocessor, bool posesAsHost);

  /// Builds the token stream once parsing has ended, and aligns it with the host's.
  void finish(std::string_view hostOutput);

  bool usesOpenMp() const { return preprocessor.isMacroDefined("_OPENMP"); }
  bool usesOpenAcc() const { return preprocessor.isMacroDefined("_OPENACC"); }
  /// Whether the host compiler obeys it.
  bool isLive(const Directive &directive) const;
  /// Whether it obeys only what `simd` says, as under -fopenmp-simd.
  bool obeysOnlySimd(const Directive &directive) const;
  bool isUserCode(clang::SourceLocation location) const;
  bool isCompared(clang::SourceLocation location) const;
  std::optional<unsigned> tokenAt(clang::SourceLocation location) const;
  std::optional<unsigned> tokenAfter(const Directive &directive) const;
  llvm::SmallVector<const Directive *, 1> directivesBefore(unsigned token) const;
  /// Those that stand before any token of the range but its first.
  llvm::SmallVector<const Directive *> directivesIn(clang::SourceRange range) const;
  /// Whether any directive of the file has this clause.
  bool hasClause(llvm::StringRef name) const;
  std::optional<TokenRange> tokensOf(clang::SourceRange range) const;
  /// The tokens of the range after macro expansion, or empty if it is not in the stream.
  std::string textOf(clang::SourceRange range) const;
  Place placeOf(clang::SourceLocation location) const;

  /// Every token that the parser has been given, but for annotations.
  std::vector<clang::Token> seen;
  PragmaLog log;
  TokenStream stream;
  std::vector<Difference> differences;
  std::string_view hostText;
  bool hostIsClang = false;
  /// Whether some of its functions may not have the fast arithmetic that the flags ask for, or may
  /// not fuse products with sums.
  bool mayEndFastMath = false, mayEndContraction = false;
  /// Whether OpenMP's loops count as marked, so that guards follow its teams too.
  bool followsTeams = false;
  /// The `parallel` pragmas that the host compiler sees.
  std::vector<Place> hostMarks;

private:
  class Callbacks;

  unsigned bufferOf(clang::FileID file);
  unsigned fileIdOf(clang::OptionalFileEntryRef file);
  unsigned nameIndex(const std::string &name);
  Span spanOf(clang::CharSourceRange range) const;
  void addToken(const clang::Token &token);

  clang::Preprocessor &preprocessor;
  clang::SourceManager &manager;
  llvm::DenseMap<clang::FileID, unsigned> buffers;
  llvm::DenseSet<clang::FileID> filesWithPragmas, toolchainFiles;
  /// By the token that follows them.
  std::multimap<unsigned, const Directive *> directives;
  llvm::StringMap<unsigned> nameIndices, realNameIndices;
  llvm::DenseMap<clang::SourceLocation, unsigned> tokenIndices;
};

} // namespace tornado

#endif
