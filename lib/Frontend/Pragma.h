// Parses `#pragma tornado`. A `parallel` pragma becomes the tokens
//   if (0 && (__tornado_site(N), item, item..., 0)) {} else
// so that Clang itself checks the clauses' expressions, and instantiates them in templates.
#ifndef TORNADO_LIB_FRONTEND_PRAGMA_H
#define TORNADO_LIB_FRONTEND_PRAGMA_H

#include "Directives.h"
#include "tornado/Bundle/Origin.h"
#include "tornado/Support/Outlined.h"

namespace tornado {

constexpr const char *siteMarker = "__tornado_site", *scheduleMarker = "__tornado_schedule";

/// What one of the injected expressions stands for.
struct ClauseItem {
  enum class Kind {
    Condition,      ///< `(void)((condition) ? 1 : 0)`
    Collapse,       ///< `(void)(count)`
    Section,        ///< A call of the section marker.
    Variable,       ///< `(void)(variable)`
    NamedReduction, ///< `(void)((variable) = function((variable), (variable)))`
  };
  Kind kind;
  SectionKind section = SectionKind::In;
  /// The text of a variable or of a section's array, start and length.
  std::string base{}, start{}, length{};
};

struct Pragma {
  enum class Kind { Parallel, Atomic, Schedule, Kernel, Invalid };
  Kind kind = Kind::Invalid;
  clang::SourceLocation introducer, keyword, end;
  bool isDirective = true;
  /// The number of tokens that the parser had been given.
  std::size_t position = 0;
  std::string name, condition;
  std::vector<ClauseItem> items;

  /// The rest is for loops that have another tool's pragma, or none. These have no items.
  bundle::Origin origin = bundle::Origin::Marked;
  std::optional<unsigned> token;
  bool isVouchedFor = true;
  unsigned collapse = 1;
  const Directive *directive = nullptr;
  Surroundings surroundings;
};

struct PragmaLog {
  std::vector<Pragma> pragmas;
  std::vector<Directive> directives;
  /// The locations of all tokens in pragmas, which tell their errors from the program's.
  llvm::DenseSet<clang::SourceLocation> locations;
};

/// `seen` is kept up to date with the tokens that the parser has been given.
void installPragmaHandler(clang::Preprocessor &preprocessor, const std::vector<clang::Token> &seen,
                          PragmaLog &log);

/// Reports pragmas that stand before the wrong kind of statement.
void checkPlacement(const PragmaLog &log, const std::vector<clang::Token> &seen,
                    clang::DiagnosticsEngine &diagnostics);

void reportError(clang::DiagnosticsEngine &diagnostics, clang::SourceLocation location,
                 const std::string &message);

} // namespace tornado

#endif
