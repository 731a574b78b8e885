#include "Support/Encoding.h"

#include <algorithm>
#include <stdexcept>

#include <nlohmann/json.hpp>

// A program that links the runtime statically may have another version.
#define RAPIDJSON_NAMESPACE tornadoRapidJson
#include <rapidjson/encodedstream.h>
#include <rapidjson/stringbuffer.h>

namespace tornado::runtime {

std::string validUtf8(std::string_view bytes) {
  using nlohmann::json;
  return json::parse(json(bytes).dump(-1, ' ', false, json::error_handler_t::replace));
}

std::string decodeTextFile(std::string_view bytes) {
  using namespace tornadoRapidJson;
  MemoryStream file(bytes.data(), bytes.size());
  AutoUTFInputStream<unsigned, MemoryStream> characters(file);
  StringBuffer buffer;
  bool isValid = true;
  while (isValid && characters.Peek())
    isValid = Transcoder<AutoUTF<unsigned>, UTF8<>>::Transcode(characters, buffer);
  std::string text(buffer.GetString(), buffer.GetSize());
  if (!isValid || file.Tell() < bytes.size())
    throw std::invalid_argument("line " + std::to_string(1 + std::ranges::count(text, '\n')) +
                                " is not text in UTF-8 or UTF-16; save the file as UTF-8");
  return text;
}

std::string printable(std::string_view bytes) {
  constexpr std::string_view hex = "0123456789abcdef";
  std::string text;
  for (unsigned char byte : validUtf8(bytes)) {
    // U+0080 to U+009F.
    bool isWideControl = text.ends_with('\xC2') && byte < 0xA0;
    if (isWideControl)
      text.pop_back();
    if (byte < 0x20 || byte == 0x7F || isWideControl)
      text += {'\\', 'x', hex[byte >> 4], hex[byte & 15]};
    else
      text += char(byte);
  }
  return text;
}

} // namespace tornado::runtime
