#include "tornado/CodeGen/Glue.h"

#include "MacroPins.h"
#include "TextEdits.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringRef.h>
#include <llvm/Support/Regex.h>

#include <filesystem>

using llvm::StringRef;

namespace tornado {
namespace {

class Rewriter {
public:
  Rewriter(const TokenStream &stream, const Glue &glue, const std::string &folder)
      : stream(stream),
        folder(folder.empty() ? std::filesystem::absolute(stream.buffers[0].path).parent_path()
                              : std::filesystem::path(folder)),
        edits(stream.buffers.size()) {
    for (auto [index, buffer] : llvm::enumerate(stream.buffers)) {
      for (Span line : buffer.pragmaLines)
        edits[index].replace(line, "/* " + commentText(StringRef(textOf(index, line)).trim()) +
                                       " */" + lineBreaksIn(index, line));
      for (Span call : buffer.pragmaMacros)
        macroCalls[{index, call.begin}].span = call;
    }
    for (const Edit &edit : glue.edits)
      add(edit);
    for (const auto &[place, call] : macroCalls)
      expand(place.first, call);
    inlineHeaders();
  }

  std::string text(unsigned index) {
    const SourceBuffer &buffer = stream.buffers[index];
    for (const Inclusion &inclusion : buffer.inclusions) {
      std::string resume = '\n' + lineDirective(index, inclusion.directive.end);
      if (inlinedFiles.contains(inclusion.fileId))
        edits[index].replace(inclusion.directive,
                             inclusion.buffer ? text(*inclusion.buffer) + resume : "");
      else if (!inclusion.neighbourPath.empty())
        edits[index].replace(
            inclusion.directive,
            "#include \"" + std::filesystem::proximate(inclusion.neighbourPath, folder).string() +
                '"');
    }
    std::string edited = edits[index].applyTo(buffer.text);
    static const llvm::Regex once("^[ \t]*#[ \t]*pragma[ \t]+once", llvm::Regex::Newline);
    StringRef whole = edited;
    whole.consume_front("\xef\xbb\xbf");
    return lineDirective(index, 0) + once.sub("", whole);
  }

private:
  struct MacroCall {
    Span span;
    std::multimap<unsigned, const Edit *> edits;
  };

  std::string_view textOf(unsigned buffer, Span span) const {
    return std::string_view(stream.buffers[buffer].text).substr(span.begin, span.end - span.begin);
  }

  std::string lineBreaksIn(unsigned buffer, Span span) const {
    return std::string(StringRef(textOf(buffer, span)).count('\n'), '\n');
  }

  /// Makes the next line count as the one that holds `offset`, for `__LINE__` and for debuggers.
  std::string lineDirective(unsigned buffer, std::size_t offset) const {
    return "#line " + std::to_string(lineBreaksIn(buffer, {0, offset}).size() + 1) + ' ' +
           stringLiteral(stream.buffers[buffer].path) + '\n';
  }

  /// The start of the lines of other pragmas that stand just before a token, or the token's own.
  std::size_t startOfPragmas(const SourceToken &token) const {
    if (token.directiveOffset)
      return *token.directiveOffset;
    StringRef before = textOf(token.buffer, {0, token.span.begin});
    std::size_t start = token.span.begin;
    for (before = before.rtrim(); token.hostPragma; before = before.rtrim()) {
      std::size_t line = before.rfind('\n') + 1;
      while (line > 1 && before.take_front(line).rtrim().ends_with("\\"))
        line = before.rfind('\n', line - 1) + 1;
      if (!before.substr(line).ltrim().starts_with("#") || !before.substr(line).contains("pragma"))
        break;
      before = before.take_front(start = line);
    }
    return start;
  }

  void add(const Edit &edit) {
    const SourceToken &token = stream.tokens[edit.token];
    if (token.isFromMacro) {
      MacroCall &call = macroCalls[{token.buffer, token.span.begin}];
      call.span = token.span;
      call.edits.emplace(edit.token, &edit);
    } else if (edit.position == Edit::Position::BeforeLoop) {
      std::size_t at = startOfPragmas(token);
      StringRef line = textOf(token.buffer, {0, at});
      std::string indent(at - (line.rfind('\n') + 1), ' '), text;
      for (char byte : StringRef(edit.text).rtrim())
        text += byte == '\n' ? '\n' + indent : std::string(1, byte);
      edits[token.buffer].replace({at, at}, text + '\n' + lineDirective(token.buffer, at) + indent,
                                  -1);
    } else {
      edits[token.buffer].add(edit.position, token.span, edit.text);
    }
  }

  void expand(unsigned buffer, const MacroCall &call) {
    TextEdits own;
    std::string expansion;
    for (auto [index, token] : llvm::enumerate(stream.tokens)) {
      if (token.buffer != buffer || token.span.begin != call.span.begin)
        continue;
      for (const auto &entry : llvm::make_range(call.edits.equal_range(index)))
        own.add(entry.second->position,
                {expansion.size(), expansion.size() + token.spelling.size()}, entry.second->text);
      expansion += token.spelling + ' ';
    }
    edits[buffer].replace(call.span,
                          own.applyTo(expansion) + '\n' + lineDirective(buffer, call.span.end), 9);
  }

  /// A file that includes an inlined one is inlined too, or it would bring in the original.
  void inlineHeaders() {
    for (bool changed = true; std::exchange(changed, false);)
      for (auto [index, buffer] : llvm::enumerate(stream.buffers))
        if (buffer.fileId &&
            (!edits[index].empty() || llvm::any_of(buffer.inclusions, [&](auto &inclusion) {
              return inlinedFiles.contains(inclusion.fileId);
            })))
          changed |= inlinedFiles.insert(buffer.fileId).second;
  }

  const TokenStream &stream;
  std::filesystem::path folder;
  std::vector<TextEdits> edits;
  /// By buffer and offset.
  std::map<std::pair<unsigned, std::size_t>, MacroCall> macroCalls;
  std::set<unsigned> inlinedFiles;
};

/// Whether the glue's `else` may stand under an `if` that has no braces. gcc then warns at that
/// `if`.
bool mayDangle(const TokenStream &stream, const Glue &glue) {
  return llvm::any_of(glue.edits, [&](const Edit &edit) {
    return (edit.position == Edit::Position::BeforeLoop ||
            StringRef(edit.text).rtrim().ends_with("else")) &&
           stream.tokens[edit.token - (edit.position != Edit::Position::After)].spelling == ")";
  });
}

} // namespace

std::string rewriteSource(const TokenStream &stream, const Glue &glue, const std::string &folder) {
  return "/* Translated by Tornado from " + commentText(stream.buffers[0].path) +
         ".\n * Build it with the flags of `pkg-config --cflags --libs tornado`. */\n" +
         glue.prologue + (mayDangle(stream, glue) ? "TORNADO_IGNORE(\"-Wdangling-else\")\n" : "") +
         pinMacros(stream) + '\n' + Rewriter(stream, glue, folder).text(0) +
         "\n\n/* Tornado's kernels, and the call of its runtime. */\n" + glue.epilogue;
}

} // namespace tornado
