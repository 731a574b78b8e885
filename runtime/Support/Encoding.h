#ifndef TORNADO_RUNTIME_SUPPORT_ENCODING_H
#define TORNADO_RUNTIME_SUPPORT_ENCODING_H

#include <string>
#include <string_view>

namespace tornado::runtime {

/// Keeps what is well-formed UTF-8, and puts U+FFFD for the rest.
std::string validUtf8(std::string_view bytes);

/// A text file's contents as UTF-8 with no byte order mark. The file may be UTF-16. Throws
/// std::invalid_argument, which names the line, if it is neither.
std::string decodeTextFile(std::string_view bytes);

/// For a file that may hold any bytes, such as a kernel's source or a program's saved output.
inline std::string_view withoutByteOrderMark(std::string_view bytes) {
  return bytes.substr(bytes.starts_with("\xEF\xBB\xBF") ? 3 : 0);
}

/// Valid UTF-8 with control characters spelled `\xNN`, so that a terminal does not act on them.
std::string printable(std::string_view bytes);

/// The text, `printable` and in the quotation marks that messages use.
inline std::string inQuotes(std::string_view text) { return '\'' + printable(text) + '\''; }

} // namespace tornado::runtime

#endif
