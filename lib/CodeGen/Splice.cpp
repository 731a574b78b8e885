#include "tornado/CodeGen/Glue.h"

#include "TextEdits.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringRef.h>

using llvm::StringRef;

namespace tornado {
namespace {

std::string onOneLine(std::string text) {
  std::ranges::replace(text, '\n', ' ');
  return text;
}

} // namespace

std::string spliceIntoHostOutput(std::string_view hostOutput, const TokenStream &stream,
                                 const Glue &glue) {
  // The compiler takes the names of the file and of the working folder from the first two lines.
  auto [firstLine, rest] = StringRef(hostOutput).split('\n');
  std::size_t start = 0;
  if (firstLine.starts_with("# ")) {
    StringRef second = rest.split('\n').first;
    start = firstLine.size() + 1 +
            (second.starts_with("# ") && second.ends_with("//\"") ? second.size() + 1 : 0);
  }
  TextEdits edits;
  edits.replace({start, start},
                onOneLine(glue.prologue) + (start ? '\n' + firstLine.str() + '\n' : ""), -2);

  for (const Edit &edit : glue.edits) {
    const SourceToken &token = stream.tokens[edit.token];
    if (edit.position == Edit::Position::BeforeLoop && token.hostPragma)
      edits.replace({token.hostPragma->offset, token.hostPragma->offset},
                    onOneLine(edit.text) + '\n' + token.hostPragma->lineMarker + '\n');
    else
      edits.add(edit.position, *token.inHostOutput, onOneLine(edit.text));
  }
  std::string text = edits.applyTo(hostOutput) + "\n# 1 \"<tornado>\" 3\n" + glue.epilogue;
  // g++ places the code that initialises globals at the last token, where gcov needs a real file.
  if (start && !stream.tokens.empty())
    text += "# " + std::to_string(stream.tokens.back().line) + ' ' +
            stringLiteral(stream.fileNames[stream.tokens.back().file]) +
            "\nstruct tornado_glue_unit;\n";
  return text;
}

} // namespace tornado
