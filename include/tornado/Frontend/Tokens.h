// The user's code as Clang saw it, token by token, with the place of each token in the original
// files and in the host compiler's preprocessed output. Glue is a list of edits to these tokens.
#ifndef TORNADO_FRONTEND_TOKENS_H
#define TORNADO_FRONTEND_TOKENS_H

#include <optional>
#include <string>
#include <vector>

namespace tornado {

/// Bytes of a text.
struct Span {
  std::size_t begin = 0, end = 0;
};

/// A pragma of another tool that belongs to the loop after it, such as `omp parallel for`.
struct LoopPragma {
  std::size_t offset = 0;
  /// The line marker that restores the place of the pragma's line.
  std::string lineMarker;
  /// Whether all threads of a team reach the loop, and each should run a part of it.
  bool sharesAmongTeam = false;
  /// Whether another OpenMP pragma, such as a barrier, stands before it.
  bool followsOther = false;
};

struct SourceToken {
  std::string spelling;
  /// The file's name after `#line`, as an index into `TokenStream::fileNames`.
  unsigned file = 0, line = 0;
  bool isIdentifier = false;
  /// Whether a macro of a system header or of the compiler spells it.
  bool isFromSystem = false;

  /// Where the token stands, or the outermost macro call that it comes from.
  unsigned buffer = 0;
  Span span;
  bool isFromMacro = false;

  /// Empty where the host compiler sees something else.
  std::optional<Span> inHostOutput;
  std::optional<LoopPragma> hostPragma;
  /// Where the loop's OpenMP or OpenACC pragma starts in the same buffer.
  std::optional<std::size_t> directiveOffset;
  /// Whether an OpenMP or OpenACC pragma comes just before it.
  bool followsOpenMp = false, followsOpenAcc = false;
};

struct Inclusion {
  Span directive;
  /// The same for all inclusions of one file.
  unsigned fileId = 0;
  /// Empty if a guard kept the file out.
  std::optional<unsigned> buffer;
  /// Set if the file was found beside the one that includes it.
  std::string neighbourPath;
};

/// One inclusion of a file. The first is the main file.
struct SourceBuffer {
  std::string path, text;
  unsigned fileId = 0;
  std::vector<Inclusion> inclusions;
  /// Tornado's pragma lines, and the macro calls that expand to its pragmas.
  std::vector<Span> pragmaLines, pragmaMacros;
};

struct TokenStream {
  std::vector<SourceToken> tokens;
  std::vector<std::string> fileNames;
  std::vector<SourceBuffer> buffers;
  /// Whether a pragma can have the host compiler build some of it for a device of its own.
  bool hasTargetPragmas = false;
};

struct Edit {
  enum class Position { BeforeLoop, Before, Instead, After };
  unsigned token = 0;
  Position position = Position::Before;
  std::string text;
};

} // namespace tornado

#endif
