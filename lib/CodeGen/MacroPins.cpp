#include "MacroPins.h"

#include <llvm/ADT/STLExtras.h>
#include <llvm/ADT/StringExtras.h>

#include <map>
#include <set>

using llvm::StringRef;

namespace tornado {
namespace {

bool isWordByte(char byte) { return llvm::isAlnum(byte) || byte == '_'; }

/// Leaves out numbers, operators, and the names that compilers define as they please.
bool isUsersMacro(StringRef word) {
  return !word.empty() && llvm::isAlpha(word[0]) &&
         !llvm::is_contained({"defined", "and", "or", "not", "not_eq", "bitand", "bitor", "xor",
                              "compl", "true", "false", "linux", "unix"},
                             word);
}

struct Directive {
  StringRef name, operands;

  StringRef macro() const { return operands.take_while(isWordByte); }
};

std::vector<Directive> directivesOf(StringRef text) {
  std::vector<Directive> directives;
  text.consume_front("\xef\xbb\xbf");
  for (StringRef line : llvm::split(text, '\n'))
    if (line = line.ltrim(); line.consume_front("#")) {
      StringRef name = line.ltrim().take_while(isWordByte);
      directives.push_back({name, line.ltrim().drop_front(name.size()).trim()});
    }
  return directives;
}

/// Adds the macros that conditions test, in a file and in those that it includes in quotes.
void addTestedMacros(const TokenStream &stream, unsigned index, std::set<StringRef> &tested) {
  const SourceBuffer &buffer = stream.buffers[index];
  std::vector<Directive> directives = directivesOf(buffer.text);
  bool hasGuard = directives.size() > 1 && directives[0].name == "ifndef" &&
                  directives[1].name == "define" && directives[1].operands == directives[0].macro();
  for (const Directive &directive : llvm::drop_begin(directives, hasGuard)) {
    if (!directive.name.starts_with("if") && !directive.name.starts_with("elif"))
      continue;
    StringRef rest = directive.operands.split("/*").first.split("//").first;
    while (!(rest = rest.drop_until(isWordByte)).empty()) {
      StringRef word = rest.take_while(isWordByte);
      if (isUsersMacro(word))
        tested.insert(word);
      rest = rest.drop_front(word.size());
    }
  }
  for (const Inclusion &inclusion : buffer.inclusions)
    if (inclusion.buffer && buffer.text[inclusion.directive.end - 1] == '"')
      addTestedMacros(stream, *inclusion.buffer, tested);
}

} // namespace

std::string pinMacros(const TokenStream &stream) {
  std::set<StringRef> undefined;
  addTestedMacros(stream, 0, undefined);

  // Clang turns the command line into directives, at the end of its own definitions.
  std::map<StringRef, StringRef> defined;
  for (const SourceBuffer &buffer : stream.buffers) {
    if (buffer.path != "<built-in>")
      continue;
    for (const Directive &directive :
         directivesOf(StringRef(buffer.text).split("\"<command line>\"").second))
      if (directive.name == "define" && isUsersMacro(directive.macro()))
        defined[directive.macro()] = directive.operands;
      else if (directive.name == "undef")
        defined.erase(directive.macro());
      else if (directive.name.contains("include"))
        undefined.clear(); // The file may define any of them.
  }

  std::string text;
  for (auto [macro, definition] : defined) {
    text += "#define " + definition.str() + '\n';
    undefined.erase(macro);
  }
  for (StringRef macro : undefined)
    text += "#ifdef " + macro.str() + "\n#error \"translate this file again with -D" + macro.str() +
            "\"\n#endif\n";
  return text.empty() ? "" : "\n/* The kernels were made with these macros. */\n" + text;
}

} // namespace tornado
