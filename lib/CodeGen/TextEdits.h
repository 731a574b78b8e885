#ifndef TORNADO_LIB_CODEGEN_TEXTEDITS_H
#define TORNADO_LIB_CODEGEN_TEXTEDITS_H

#include "tornado/Frontend/Tokens.h"

#include <algorithm>
#include <map>

namespace tornado {

/// Replacements in one text, which may be added in any order.
class TextEdits {
public:
  /// Of those that start at one place, the lower ranks come first.
  void replace(Span span, std::string text, int rank = 0) {
    edits.emplace(std::pair(span.begin, rank), Replacement{span, std::move(text)});
  }

  /// For a token that stands at `span`.
  void add(Edit::Position position, Span span, std::string text) {
    if (position == Edit::Position::After)
      replace({span.end, span.end}, std::move(text), -1);
    else
      replace({span.begin, position == Edit::Position::Instead ? span.end : span.begin},
              std::move(text), int(position));
  }

  bool empty() const { return edits.empty(); }

  std::string applyTo(std::string_view text) const {
    std::string result;
    std::size_t done = 0;
    for (const auto &[place, edit] : edits) {
      result.append(text.substr(done, std::max(edit.span.begin, done) - done)).append(edit.text);
      done = std::max(done, edit.span.end);
    }
    return result.append(text.substr(done));
  }

private:
  struct Replacement {
    Span span;
    std::string text;
  };
  std::multimap<std::pair<std::size_t, int>, Replacement> edits;
};

} // namespace tornado

#endif
