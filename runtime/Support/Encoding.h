#ifndef TORNADO_RUNTIME_SUPPORT_ENCODING_H
#define TORNADO_RUNTIME_SUPPORT_ENCODING_H

#include <string>
#include <string_view>

namespace tornado::runtime {

/// Keeps what is well-formed UTF-8, and takes any other byte as Latin-1.
std::string validUtf8(std::string_view bytes);

/// A text file's contents as valid UTF-8 with no byte order mark. The file may be UTF-16.
std::string decodeTextFile(std::string_view bytes);

/// Valid UTF-8 with control characters spelled `\xNN`, so that a terminal does not act on them.
std::string printable(std::string_view bytes);

/// The text, `printable` and in the quotation marks that messages use.
inline std::string inQuotes(std::string_view text) { return '\'' + printable(text) + '\''; }

} // namespace tornado::runtime

#endif
