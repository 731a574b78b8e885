// Compilers lay out a closure's implicit captures in different orders, and explicit ones alike.
#ifndef TORNADO_LIB_FRONTEND_CLOSURES_H
#define TORNADO_LIB_FRONTEND_CLOSURES_H

#include "Search.h"
#include "Types.h"

namespace tornado {

class ClosureLayouts {
public:
  ClosureLayouts(const Source &source, const Findings &findings, std::vector<Edit> &edits)
      : source(source), findings(findings), edits(edits) {}

  /// Rewrites `[=]` and `[&]` of the closures among `tags` as lists in Clang's order of fields.
  /// Throws Refusal where it cannot.
  void fix(const TagSet &tags);

private:
  void fix(const clang::CXXRecordDecl &closure);

  const Source &source;
  const Findings &findings;
  std::vector<Edit> &edits;
  /// By the lambda's first token.
  std::set<unsigned> edited;
};

} // namespace tornado

#endif
