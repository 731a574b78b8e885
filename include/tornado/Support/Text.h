#ifndef TORNADO_SUPPORT_TEXT_H
#define TORNADO_SUPPORT_TEXT_H

#include <initializer_list>
#include <string>
#include <string_view>
#include <utility>

namespace tornado {

/// Replaces each `${name}` in `pattern`. The values are not scanned again.
std::string fill(std::string_view pattern,
                 std::initializer_list<std::pair<std::string_view, std::string>> values);

/// A C string literal for any bytes.
std::string stringLiteral(std::string_view text);

/// The text with everything replaced that could end or continue a comment.
std::string commentText(std::string_view text);

/// The text in the quotation marks that diagnostics use.
inline std::string quote(std::string_view text) { return '\'' + std::string(text) + '\''; }

} // namespace tornado

#endif
