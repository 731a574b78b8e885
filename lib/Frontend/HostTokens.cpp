#include "HostTokens.h"

#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>

using llvm::StringRef;

namespace tornado {
namespace {

bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_' || byte == '$' || byte < 0; }

/// The length of the string or character literal that starts at the quote `text[open]`.
std::size_t literalLength(StringRef text, std::size_t open) {
  if (text[open] == '"' && text.take_front(open).ends_with("R")) {
    std::string close = ")" + text.slice(open + 1, text.find('(', open)).str() + '"';
    return std::min(text.find(close, open), text.size() - close.size()) + close.size();
  }
  std::size_t end = open + 1;
  for (; end < text.size() && text[end] != text[open] && text[end] != '\n'; ++end)
    end += text[end] == '\\';
  return std::min(end + 1, text.size());
}

std::size_t tokenLength(StringRef text) {
  auto at = [&](std::size_t index) { return index < text.size() ? text[index] : '\0'; };
  std::size_t end = 0;
  if (llvm::isDigit(at(0)) || (at(0) == '.' && llvm::isDigit(at(1)))) {
    auto isSign = [&] {
      return StringRef("+-").contains(at(end)) && StringRef("eEpP").contains(at(end - 1));
    };
    while (isWordByte(at(end)) || at(end) == '.' || isSign() ||
           (at(end) == '\'' && isWordByte(at(end + 1))))
      ++end;
    return end;
  }
  while (isWordByte(at(end)) || (at(end) == '\\' && llvm::toLower(at(end + 1)) == 'u'))
    ++end;
  if ((at(end) == '"' || at(end) == '\'') &&
      llvm::is_contained({"", "L", "u", "U", "u8", "R", "LR", "uR", "UR", "u8R"},
                         text.take_front(end)))
    for (end = literalLength(text, end); isWordByte(at(end));)
      ++end;
  return std::max<std::size_t>(end, 1);
}

std::string unescape(StringRef text) {
  std::string plain;
  while (!text.empty()) {
    unsigned code = 0;
    if (text.consume_front("\\") && !text.take_front(3).getAsInteger(8, code)) {
      plain += char(code);
      text = text.substr(3);
    } else {
      plain += text.take_front().str();
      text = text.substr(1);
    }
  }
  return plain;
}

class Reader {
public:
  Reader(StringRef text, const FileFilter &filter) : text(text), filter(filter) {}

  HostTokens read() {
    for (bool startsLine = true; at < text.size();) {
      if (llvm::isSpace(text[at])) {
        startsLine |= text[at] == '\n';
        line += text[at++] == '\n';
      } else if (startsLine && text[at] == '#') {
        StringRef directive = text.slice(at, text.find('\n', at));
        readDirective(directive.drop_front().trim());
        at += directive.size();
      } else {
        StringRef spelling = text.substr(at, tokenLength(text.substr(at)));
        if (file)
          result.tokens.push_back({spelling, at, *file, line});
        at += spelling.size();
        line += spelling.count('\n');
        startsLine = false;
      }
    }
    return std::move(result);
  }

private:
  void readDirective(StringRef directive) {
    unsigned number = 0;
    if (directive.consume_front("pragma")) {
      llvm::SmallVector<StringRef> words;
      llvm::SplitString(directive, words, " \t(");
      words.resize(std::max<std::size_t>(words.size(), 2));
      readPragma(words);
      if (file)
        result.pragmas.push_back({directive.trim().str(), at, {fileName, line, 0}});
    } else if (!directive.consumeInteger(10, number)) {
      line = number - 1;
      auto [quoted, flags] = directive.split('"').second.rsplit('"');
      fileName = unescape(quoted);
      // gcc also flags the tokens of system macros, so only a file's first marker counts.
      auto [known, isNew] = files.try_emplace(fileName);
      if (isNew)
        known->second = filter(fileName, flags.contains('3'), file.has_value());
      file = known->second;
    }
  }

  void readPragma(llvm::ArrayRef<StringRef> words) {
    if (words[0] == "tornado" && words[1] == "parallel")
      result.marks.push_back({fileName, line, 0});
    auto has = [&](StringRef word) { return llvm::is_contained(words, word); };
    bool isDirective = words[0] == "omp" || words[0] == "acc";
    result.hasTargetPragmas |= words[0] == "acc" || (isDirective && has("target"));
    if (!file || (isDirective && (words[1] == "declare" || words[1] == "routine")))
      return;
    std::size_t next = result.tokens.size();
    LoopPragma here{at, "# " + std::to_string(line) + ' ' + stringLiteral(fileName),
                    !has("parallel") && !has("target") && !has("teams"),
                    result.afterOpenMp.contains(next)};
    if (isDirective)
      (words[0] == "omp" ? result.afterOpenMp : result.afterOpenAcc).insert(next);
    // A region's pragma just above a loop's makes one construct with it.
    if (region && region->first == next)
      here = region->second;
    region.reset();
    bool isWorkSharing = has("for") || has("loop") || has("taskloop") || has("distribute");
    if (isDirective ? isWorkSharing || has("simd")
                    : has("ivdep") || has("unroll") || has("nounroll") || has("loop")) {
      here.sharesAmongTeam &= words[0] == "omp" && isWorkSharing;
      result.loopPragmas.try_emplace(next, here).first->second.sharesAmongTeam |=
          here.sharesAmongTeam;
    } else if (isDirective && !has("data") && !has("update") &&
               llvm::is_contained({"parallel", "target", "teams", "kernels"}, words[1])) {
      region.emplace(next, here);
      // The block after `teams` may be a kernel.
      if (has("teams"))
        result.loopPragmas.try_emplace(next, here);
    }
  }

  StringRef text;
  const FileFilter &filter;
  HostTokens result;
  std::size_t at = 0;
  unsigned line = 1;
  std::string fileName;
  std::optional<unsigned> file;
  /// The last pragma, if it opens a region, and the token that follows it.
  std::optional<std::pair<std::size_t, LoopPragma>> region;
  std::map<std::string, std::optional<unsigned>> files;
};

} // namespace

HostTokens readHostTokens(std::string_view text, const FileFilter &filter) {
  return Reader(text, filter).read();
}

} // namespace tornado
