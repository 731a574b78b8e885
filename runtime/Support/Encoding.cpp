#include "Support/Encoding.h"

#include <array>

namespace tornado::runtime {
namespace {

bool isSurrogate(char32_t code) { return code >= 0xD800 && code <= 0xDFFF; }

/// Removes the first character of a text that is not empty.
char32_t takeCharacter(std::string_view &text) {
  auto byte = [&](std::size_t i) { return static_cast<unsigned char>(text[i]); };
  auto take = [&](std::size_t length, char32_t code) {
    text.remove_prefix(length);
    return code;
  };
  std::size_t length = byte(0) >= 0xF0 ? 4 : byte(0) >= 0xE0 ? 3 : 2;
  if (byte(0) < 0xC2 || byte(0) > 0xF4 || text.size() < length)
    return take(1, byte(0));
  char32_t code = byte(0) & (0x7F >> length);
  for (std::size_t i = 1; i < length; i++) {
    if ((byte(i) & 0xC0) != 0x80)
      return take(1, byte(0));
    code = code << 6 | (byte(i) & 0x3F);
  }
  bool isOverlong = (length == 3 && code < 0x800) || (length == 4 && code < 0x10000);
  return isOverlong || isSurrogate(code) || code > 0x10FFFF ? take(1, byte(0)) : take(length, code);
}

void appendCharacter(std::string &text, char32_t code) {
  constexpr std::array<char32_t, 4> leads = {0, 0xC0, 0xE0, 0xF0};
  int more = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
  text += static_cast<char>(leads[more] | code >> 6 * more);
  while (more-- > 0)
    text += static_cast<char>(0x80 | (code >> 6 * more & 0x3F));
}

std::string fromUtf16(std::string_view bytes, bool isBigEndian) {
  auto unit = [&](std::size_t i) -> char32_t {
    return static_cast<unsigned char>(bytes[i + !isBigEndian]) << 8 |
           static_cast<unsigned char>(bytes[i + isBigEndian]);
  };
  std::string text;
  for (std::size_t i = 0; i + 1 < bytes.size(); i += 2) {
    char32_t code = unit(i);
    if ((code & 0xFC00) == 0xD800 && i + 3 < bytes.size() && (unit(i + 2) & 0xFC00) == 0xDC00) {
      i += 2;
      code = 0x10000 + ((code & 0x3FF) << 10 | (unit(i) & 0x3FF));
    }
    appendCharacter(text, isSurrogate(code) ? 0xFFFD : code);
  }
  return text;
}

} // namespace

std::string validUtf8(std::string_view bytes) {
  std::string text;
  while (!bytes.empty())
    appendCharacter(text, takeCharacter(bytes));
  return text;
}

std::string decodeTextFile(std::string_view bytes) {
  // Without a mark, UTF-16 shows in the zero half of a first character that is ASCII.
  bool isBig = bytes.starts_with("\xFE\xFF") || (bytes.size() > 1 && !bytes[0] && bytes[1]);
  bool isLittle = bytes.starts_with("\xFF\xFE") || (bytes.size() > 1 && bytes[0] && !bytes[1]);
  std::string text = isBig || isLittle ? fromUtf16(bytes, isBig) : validUtf8(bytes);
  if (text.starts_with("\xEF\xBB\xBF"))
    text.erase(0, 3);
  return text;
}

std::string printable(std::string_view bytes) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string text;
  while (!bytes.empty()) {
    char32_t code = takeCharacter(bytes);
    if (code < 0x20 || (code >= 0x7F && code < 0xA0))
      text += {'\\', 'x', hex[code >> 4], hex[code & 15]};
    else
      appendCharacter(text, code);
  }
  return text;
}

} // namespace tornado::runtime
