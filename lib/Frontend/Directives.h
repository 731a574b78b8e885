// Records the pragmas of OpenMP and OpenACC, which Clang itself is told to ignore.
#ifndef TORNADO_LIB_FRONTEND_DIRECTIVES_H
#define TORNADO_LIB_FRONTEND_DIRECTIVES_H

#include "Clang.h"

#include <set>

namespace tornado {

/// A word of a construct's name, or a clause.
struct Clause {
  /// The modifiers, or none if there is no colon.
  llvm::ArrayRef<std::string> beforeColon() const;
  /// All arguments, if there is no colon.
  llvm::ArrayRef<std::string> afterColon() const;
  /// The variables that it lists, whole or as sections.
  std::vector<std::string> variables() const;
  bool mayHaveSideEffect() const;

  std::string name;
  /// The tokens between its parentheses.
  std::vector<std::string> arguments;
};

/// One pragma, or several that make one construct.
struct Directive {
  /// The first of this name, or null.
  const Clause *find(llvm::StringRef word) const;
  bool has(llvm::StringRef word) const { return find(word); }
  bool hasAny(std::initializer_list<llvm::StringRef> choices) const;
  /// The variables that some clauses list.
  std::set<std::string> namesIn(std::initializer_list<llvm::StringRef> choices) const;
  /// The first of these clauses that lists the variable, or null.
  const Clause *listing(const clang::NamedDecl &variable,
                        std::initializer_list<llvm::StringRef> choices) const;
  /// How many nested loops it speaks of.
  unsigned collapseCount() const;

  /// Whether it shares out the iterations of the loop after it.
  bool isLoop() const;
  /// Whether it hands the statement after it to new threads, or to a device.
  bool isRegion() const;
  /// Whether it names the data that the statement after it keeps on a device.
  bool isDataRegion() const;

  bool isOpenAcc = false;
  std::vector<Clause> clauses;
  clang::SourceLocation introducer, keyword;
  /// The number of tokens that the parser had been given.
  std::size_t position = 0;
};

/// The constructs around a loop, outermost first, each with the first token of its statement.
using Surroundings = std::vector<std::pair<const Directive *, unsigned>>;

/// `seen` is kept up to date with the tokens that the parser has been given.
void recordDirectives(clang::Preprocessor &preprocessor, const std::vector<clang::Token> &seen,
                      std::vector<Directive> &directives);

} // namespace tornado

#endif
