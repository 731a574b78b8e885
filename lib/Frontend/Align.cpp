#include "Align.h"

#include <llvm/ADT/SmallString.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/ConvertUTF.h>

using llvm::StringRef;

namespace tornado {
namespace {

/// No macro of a system header differs by more tokens between compilers.
constexpr std::size_t longestExpansion = 400;
/// How many of the user's tokens must match after such a macro.
constexpr std::size_t confirmingTokens = 6;

bool isNumber(StringRef spelling) {
  return llvm::isDigit(spelling.ltrim('.').take_front().str()[0]);
}

/// The compilers spell their limits differently: 0x7fffffff and 2147483647.
std::string valueOf(StringRef literal) {
  std::uint64_t integer = 0;
  if (!isNumber(literal))
    return literal.str();
  if (!literal.rtrim("uUlL").getAsInteger(0, integer))
    return std::to_string(integer);
  double real = std::strtod(literal.str().c_str(), nullptr);
  if (literal.ends_with_insensitive("f"))
    real = static_cast<float>(real);
  return 'r' + std::to_string(llvm::bit_cast<std::uint64_t>(real));
}

/// gcc writes the letters outside ASCII as universal character names.
std::string inUtf8(StringRef word) {
  std::string text;
  for (unsigned code = 0; !word.empty();) {
    std::size_t digits = word.starts_with("\\U") ? 8 : word.starts_with("\\u") ? 4 : 0;
    if (digits && !word.substr(2, digits).getAsInteger(16, code)) {
      char bytes[UNI_MAX_UTF8_BYTES_PER_CODE_POINT], *end = bytes;
      llvm::ConvertCodePointToUTF8(code, end);
      text.append(bytes, end);
      word = word.substr(2 + digits);
    } else {
      text += word.front();
      word = word.drop_front();
    }
  }
  return text;
}

/// What must agree between two expansions of a system macro.
struct Gist {
  std::vector<std::string> literals;
  unsigned statements = 0;

  void add(StringRef spelling) {
    statements += spelling == ";";
    if (isNumber(spelling) || spelling.ends_with("\""))
      literals.push_back(valueOf(spelling));
  }
};

class Aligner {
public:
  Aligner(TokenStream &stream, const HostTokens &host)
      : stream(stream), ours(stream.tokens), host(host), theirs(host.tokens) {}

  std::vector<Difference> run() {
    while (our < ours.size() || their < theirs.size()) {
      if (our < ours.size() && ours[our].isFromSystem ? skipSystemMacro() : matchToken())
        continue;
      // The host's expansion may go on where Clang's has ended.
      if (!(our > 0 && ours[our - 1].isFromSystem && skipUnlikeExpansion(our, their)))
        skipDifference();
    }
    return std::move(differences);
  }

private:
  /// The number of host tokens from `at` that spell this token, or 0.
  std::size_t matchLength(const SourceToken &token, std::size_t at) const {
    if (at >= theirs.size())
      return 0;
    StringRef other = theirs[at].spelling;
    if (token.spelling == other || (token.isIdentifier && inUtf8(token.spelling) == inUtf8(other)))
      return 1;
    if (token.isFromSystem && isNumber(other))
      return valueOf(token.spelling) == valueOf(other);
    for (auto [index, character] : llvm::enumerate(token.spelling))
      if (at + index >= theirs.size() ||
          theirs[at + index].spelling != std::string_view(&character, 1))
        return 0;
    return token.spelling.size();
  }

  bool matchToken() {
    std::size_t length = our < ours.size() ? matchLength(ours[our], their) : 0;
    if (!length)
      return false;
    const HostToken &last = theirs[their + length - 1];
    ours[our].inHostOutput = Span{theirs[their].offset, last.offset + last.spelling.size()};
    if (auto pragma = host.loopPragmas.find(their); pragma != host.loopPragmas.end())
      ours[our].hostPragma = pragma->second;
    auto follows = [&](const std::set<std::size_t> &places) {
      return places.lower_bound(afterMatch) != places.upper_bound(their);
    };
    ours[our].followsOpenMp = follows(host.afterOpenMp);
    ours[our].followsOpenAcc = follows(host.afterOpenAcc);
    ++our;
    afterMatch = their += length;
    return true;
  }

  bool skipSystemMacro() {
    std::size_t ourStart = our, theirStart = their;
    if (skipClosingBrackets())
      return true;
    while (our < ours.size() && ours[our].isFromSystem)
      if (!matchToken())
        return skipUnlikeExpansion(ourStart, theirStart);
    return true;
  }

  /// Where the host calls a function, Clang may have a macro that ends in more brackets. Those must
  /// not be matched with the user's own.
  bool skipClosingBrackets() {
    std::size_t end = our;
    while (end < ours.size() && ours[end].isFromSystem && ours[end].spelling == ")")
      ++end;
    if (end < our + 2 || end == ours.size() || ours[end].isFromSystem ||
        ours[end].spelling != ")" || !matchLength(ours[our], their) ||
        continuesAt(end, their + (end - our)) || !continuesAt(end, their + 1))
      return false;
    our = end;
    ++their;
    return true;
  }

  /// Trusts that both expansions mean the same, unless they are constants of different values.
  bool skipUnlikeExpansion(std::size_t ourStart, std::size_t theirStart) {
    Gist ourGist, theirGist;
    // What follows a macro's argument is no value by itself.
    bool isConstant = ourStart == ours.size() || ours[ourStart].spelling != ")";
    std::size_t ourEnd = ourStart;
    for (; ourEnd < ours.size() && ours[ourEnd].isFromSystem; ++ourEnd) {
      ourGist.add(ours[ourEnd].spelling);
      isConstant &= !ours[ourEnd].isIdentifier;
    }
    unsigned lastLine = ours[ourEnd - 1].line;
    for (std::size_t end = theirStart; end < theirs.size() && end < theirStart + longestExpansion;
         ++end) {
      if (end >= their && ourGist.statements == theirGist.statements &&
          (!isConstant || ourGist.literals == theirGist.literals) && continuesAt(ourEnd, end)) {
        our = ourEnd;
        their = end;
        return true;
      }
      // An empty expansion can be followed only by closing brackets, and none spans lines.
      if (theirs[end].line > lastLine || (ourEnd == ourStart && theirs[end].spelling != ")"))
        break;
      theirGist.add(theirs[end].spelling);
    }
    return false;
  }

  bool continuesAt(std::size_t ourAt, std::size_t theirAt) const {
    std::size_t end = std::min(ourAt + confirmingTokens, ours.size());
    for (; ourAt < end && !ours[ourAt].isFromSystem; ++ourAt) {
      std::size_t length = matchLength(ours[ourAt], theirAt);
      if (!length)
        return false;
      theirAt += length;
    }
    return true;
  }

  /// Moves on to the next line that both have, and records what lies before it.
  void skipDifference() {
    if (hostLines.empty())
      for (std::size_t at = 0; at < theirs.size(); ++at)
        if (startsLine(theirs, at))
          hostLines.insert({theirs[at].file, theirs[at].line, at});

    std::size_t ourEnd = our, theirEnd = theirs.size();
    for (; ourEnd < ours.size(); ++ourEnd) {
      const SourceToken &token = ours[ourEnd];
      auto found = hostLines.lower_bound({token.file, token.line, their + (ourEnd == our)});
      if (startsLine(ours, ourEnd) && found != hostLines.end() &&
          std::get<0>(*found) == token.file && std::get<1>(*found) == token.line) {
        theirEnd = std::get<2>(*found);
        break;
      }
    }

    Difference &difference = differences.emplace_back();
    difference.begin = our;
    difference.end = ourEnd;
    auto placeOf = [&](const auto &token) {
      return Place{stream.fileNames[token.file], token.line, 0};
    };
    difference.place = ourEnd > our ? placeOf(ours[our]) : placeOf(theirs[their]);
    for (; their < theirEnd; ++their)
      difference.hostWords.insert(inUtf8(theirs[their].spelling));
    our = ourEnd;
  }

  template <class Token> static bool startsLine(const std::vector<Token> &tokens, std::size_t at) {
    return at == 0 || tokens[at].line != tokens[at - 1].line ||
           tokens[at].file != tokens[at - 1].file;
  }

  const TokenStream &stream;
  std::vector<SourceToken> &ours;
  const HostTokens &host;
  const std::vector<HostToken> &theirs;
  std::size_t our = 0, their = 0, afterMatch = 0;
  /// File, line, and the index of the line's first token.
  std::set<std::tuple<unsigned, unsigned, std::size_t>> hostLines;
  std::vector<Difference> differences;
};

} // namespace

std::vector<Difference> align(TokenStream &stream, const HostTokens &host) {
  stream.hasTargetPragmas = host.hasTargetPragmas;
  return Aligner(stream, host).run();
}

} // namespace tornado
