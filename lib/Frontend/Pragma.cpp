#include "Pragma.h"

#include "tornado/Support/Text.h"

using namespace clang;

namespace tornado {
namespace {

using Tokens = ArrayRef<Token>;

struct SyntaxError {
  SourceLocation location;
  std::string message;
};

std::string suggestion(StringRef word, ArrayRef<StringRef> choices) {
  auto distance = [&](StringRef choice) { return StringRef(word.lower()).edit_distance(choice); };
  StringRef best = *llvm::min_element(
      choices, [&](StringRef a, StringRef b) { return distance(a) < distance(b); });
  if (distance(best) <= (word.size() + 2) / 3)
    return "; did you mean " + quote(best) + "?";
  return "; expected one of: " + llvm::join(choices, ", ");
}

/// The index of the first token of this kind outside brackets, or the number of tokens.
std::size_t findOutsideBrackets(Tokens tokens, tok::TokenKind kind) {
  int depth = 0, conditionals = 0;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    if (depth == 0 && token.is(tok::colon) && conditionals > 0)
      --conditionals;
    else if (depth == 0 && token.is(kind))
      return index;
    conditionals += depth == 0 && token.is(tok::question);
    depth += token.isOneOf(tok::l_paren, tok::l_square, tok::l_brace);
    depth -= token.isOneOf(tok::r_paren, tok::r_square, tok::r_brace);
  }
  return tokens.size();
}

/// Parses the clauses of one pragma, and collects the tokens that stand in for it.
class ClauseParser {
public:
  ClauseParser(Preprocessor &preprocessor, Pragma &pragma)
      : preprocessor(preprocessor), pragma(pragma) {}

  void parse(Tokens tokens, ArrayRef<StringRef> clauses) {
    while (!tokens.empty()) {
      const Token &keyword = tokens.front();
      tokens = tokens.drop_front();
      if (keyword.is(tok::comma))
        continue;
      std::string name = preprocessor.getSpelling(keyword);
      if (!llvm::is_contained(clauses, name))
        throw SyntaxError{keyword.getLocation(),
                          "unknown clause " + quote(name) + suggestion(name, clauses)};
      if (tokens.empty() || tokens.front().isNot(tok::l_paren))
        throw SyntaxError{keyword.getEndLoc(), "expected '(' after " + quote(name)};
      std::size_t length = findOutsideBrackets(tokens.drop_front(), tok::r_paren);
      if (length + 1 == tokens.size())
        throw SyntaxError{tokens.back().getEndLoc(), "expected ')' to end " + quote(name)};
      if (length == 0)
        throw SyntaxError{tokens[1].getLocation(), quote(name) + " needs an argument"};
      if (llvm::is_contained({"name", "collapse", "if"}, name) && !single.insert(name).second)
        throw SyntaxError{keyword.getLocation(), quote(name) + " may appear only once"};
      parseClause(name, tokens.slice(1, length));
      tokens = tokens.drop_front(length + 2);
    }
  }

  /// Appends the words of `pattern`, and the next of `parts` for each `$`.
  void append(StringRef pattern, ArrayRef<Tokens> parts = {}) {
    for (StringRef word : llvm::split(pattern, ' ')) {
      if (word != "$") {
        output.push_back(makeToken(word));
        continue;
      }
      llvm::append_range(output, parts.front());
      parts = parts.drop_front();
    }
  }

  std::vector<Token> output;

private:
  std::string textOf(Tokens tokens) const {
    return llvm::join(
        llvm::map_range(tokens,
                        [&](const Token &token) { return preprocessor.getSpelling(token); }),
        " ");
  }

  void parseClause(StringRef name, Tokens argument) {
    if (name == "name") {
      if (argument.size() != 1 || !argument[0].getIdentifierInfo())
        throw SyntaxError{argument[0].getLocation(), "'name' takes one identifier"};
      pragma.name = preprocessor.getSpelling(argument[0]);
    } else if (name == "if") {
      pragma.condition = textOf(argument);
      addItem({ClauseItem::Kind::Condition}, "( void ) ( ( $ ) ? 1 : 0 )", {argument});
    } else if (name == "collapse") {
      addItem({ClauseItem::Kind::Collapse}, "( void ) ( $ )", {argument});
    } else if (name == "reduction") {
      parseReduction(argument);
    } else {
      parseList(argument, llvm::StringSwitch<SectionKind>(name)
                              .Case("in", SectionKind::In)
                              .Case("out", SectionKind::Out)
                              .Case("private", SectionKind::Private)
                              .Default(SectionKind::InOut));
    }
  }

  void parseReduction(Tokens argument) {
    std::size_t colon = findOutsideBrackets(argument, tok::colon);
    if (colon == 0 || colon == argument.size())
      throw SyntaxError{argument[0].getLocation(), "expected an operator and ':' in 'reduction'"};
    if (colon + 1 == argument.size())
      throw SyntaxError{argument[colon].getEndLoc(), "expected a variable after ':'"};
    Tokens function = argument.take_front(colon);
    std::string first = preprocessor.getSpelling(function[0]);
    if (colon == 1 &&
        llvm::is_contained({"+", "-", "*", "min", "max", "&", "|", "^", "&&", "||"}, first))
      function = {};
    else if (!function[0].isOneOf(tok::identifier, tok::coloncolon))
      throw SyntaxError{function[0].getLocation(),
                        "unknown reduction operator " + quote(first) +
                            "; expected + * min max & | ^ && || or the name of a function"};
    parseList(argument.drop_front(colon + 1), SectionKind::Reduction, function);
  }

  void parseList(Tokens list, SectionKind kind, Tokens function = {}) {
    for (;;) {
      std::size_t length = findOutsideBrackets(list, tok::comma);
      if (length == 0 || length + 1 == list.size())
        throw SyntaxError{list[length].getLocation(), "expected a variable or a section"};
      Tokens item = list.take_front(length);
      if (!parseSection(item, function.empty() ? kind : SectionKind::NamedReduction)) {
        if (function.empty())
          addItem({ClauseItem::Kind::Variable, kind, textOf(item)}, "( void ) ( $ )", {item});
        else
          addItem({ClauseItem::Kind::NamedReduction}, "( void ) ( ( $ ) = $ ( ( $ ) , ( $ ) ) )",
                  {item, function, item, item});
      }
      if (length == list.size())
        return;
      list = list.drop_front(length + 1);
    }
  }

  /// Sections of further dimensions lie within the first, so they add nothing.
  bool parseSection(Tokens item, SectionKind kind) {
    for (std::size_t open = 1; open < item.size(); ++open) {
      if (item[open].isNot(tok::l_square))
        continue;
      Tokens inside = item.drop_front(open + 1);
      inside = inside.take_front(findOutsideBrackets(inside, tok::r_square));
      std::size_t colon = findOutsideBrackets(inside, tok::colon);
      if (colon == inside.size())
        continue;
      if (colon + 1 == inside.size())
        throw SyntaxError{inside[colon].getEndLoc(), "expected the section's length after ':'"};
      Token zero = makeToken("0");
      Tokens base = item.take_front(open), bracket = item.slice(open, 1);
      Tokens start = colon ? inside.take_front(colon) : Tokens(zero);
      addItem({ClauseItem::Kind::Section, kind, textOf(base), colon ? textOf(start) : "0",
               textOf(inside.drop_front(colon + 1))},
              marker::section + (" ( " + std::to_string(int(kind))) +
                  " , & ( $ ) $ 0 ] , & ( $ ) $ $ ] , ( $ ) * sizeof ( $ ) $ 0 ] )",
              {base, bracket, base, bracket, start, inside.drop_front(colon + 1), base, bracket});
      return true;
    }
    return false;
  }

  void addItem(const ClauseItem &item, StringRef pattern, ArrayRef<Tokens> parts) {
    pragma.items.push_back(item);
    append(pattern, parts);
    append(",");
  }

  Token makeToken(StringRef word) {
    Token token;
    token.startToken();
    token.setLocation(pragma.keyword);
    token.setLength(word.size());
    if (llvm::isDigit(word[0])) {
      token.setKind(tok::numeric_constant);
      preprocessor.CreateString(word, token);
    } else if (llvm::isAlpha(word[0]) || word[0] == '_') {
      token.setIdentifierInfo(preprocessor.getIdentifierInfo(word));
      token.setKind(token.getIdentifierInfo()->getTokenID());
    } else {
      for (unsigned kind = 0; kind < tok::NUM_TOKENS; ++kind)
        if (word == StringRef(tok::getPunctuatorSpelling(tok::TokenKind(kind))))
          token.setKind(tok::TokenKind(kind));
    }
    return token;
  }

  Preprocessor &preprocessor;
  Pragma &pragma;
  llvm::StringSet<> single;
};

class Handler : public PragmaHandler {
public:
  Handler(const std::vector<Token> &seen, PragmaLog &log)
      : PragmaHandler("tornado"), seen(seen), log(log) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                    Token &first) override {
    Pragma pragma;
    pragma.introducer = introducer.Loc;
    pragma.isDirective = introducer.Kind == PIK_HashPragma;
    pragma.position = seen.size();
    std::vector<Token> tokens = readLine(preprocessor, pragma);
    pragma.keyword = tokens.empty() ? first.getEndLoc() : tokens.front().getLocation();

    ClauseParser parser(preprocessor, pragma);
    try {
      pragma.kind = parse(preprocessor, tokens, parser, pragma.keyword);
      auto copy = std::make_unique<Token[]>(parser.output.size());
      llvm::copy(parser.output, copy.get());
      if (!parser.output.empty())
        preprocessor.EnterTokenStream(std::move(copy), parser.output.size(),
                                      /*DisableMacroExpansion=*/true, /*IsReinject=*/true);
    } catch (const SyntaxError &error) {
      reportError(preprocessor.getDiagnostics(), error.location, error.message);
    }
    log.pragmas.push_back(std::move(pragma));
  }

private:
  /// Expands macros in the clauses' arguments, and nowhere else.
  std::vector<Token> readLine(Preprocessor &preprocessor, Pragma &pragma) {
    std::vector<Token> tokens;
    for (int depth = 0;;) {
      Token token;
      depth > 0 ? preprocessor.Lex(token) : preprocessor.LexUnexpandedToken(token);
      if (token.isOneOf(tok::eod, tok::eof)) {
        pragma.end = token.getLocation();
        return tokens;
      }
      depth += token.is(tok::l_paren) - token.is(tok::r_paren);
      log.locations.insert(token.getLocation());
      tokens.push_back(token);
    }
  }

  Pragma::Kind parse(Preprocessor &preprocessor, Tokens tokens, ClauseParser &parser,
                     SourceLocation keyword) {
    std::string word = tokens.empty() ? "" : preprocessor.getSpelling(tokens.front());
    auto begin = [&](const std::string &marker) {
      parser.append("if ( 0 && ( " + marker + " ( " + std::to_string(log.pragmas.size()) + " ) ,");
    };
    if (word == "parallel") {
      begin(siteMarker);
      parser.parse(tokens.drop_front(),
                   {"name", "collapse", "reduction", "private", "in", "out", "inout", "if"});
      parser.append("0 ) ) { } else");
      return Pragma::Kind::Parallel;
    }
    if (word == "atomic") {
      if (tokens.size() > 1)
        throw SyntaxError{tokens[1].getLocation(), "'atomic' takes no clause"};
      // A statement of its own leaves a following declaration in scope.
      bool startsStatement =
          seen.empty() || seen.back().isOneOf(tok::semi, tok::l_brace, tok::r_brace);
      std::string call = marker::atomic + std::string(" ( )");
      parser.append(startsStatement ? call + " ;" : "if ( " + call + " , 0 ) { } else");
      return Pragma::Kind::Atomic;
    }
    if (word == "schedule") {
      begin(scheduleMarker);
      parser.parse(tokens.drop_front(), {"name", "resident"});
      parser.append("0 ) ) { } else");
      return Pragma::Kind::Schedule;
    }
    if (word == "kernel") {
      if (tokens.size() > 1)
        throw SyntaxError{tokens[1].getLocation(), "'kernel' takes no clause"};
      return Pragma::Kind::Kernel;
    }
    if (word.empty())
      throw SyntaxError{keyword, "expected 'parallel', 'atomic', 'schedule' or 'kernel'"};
    throw SyntaxError{keyword, "unknown pragma " + quote("tornado " + word) +
                                   suggestion(word, {"parallel", "atomic", "schedule", "kernel"})};
  }

  const std::vector<Token> &seen;
  PragmaLog &log;
};

} // namespace

void reportError(DiagnosticsEngine &diagnostics, SourceLocation location,
                 const std::string &message) {
  diagnostics.Report(location, diagnostics.getCustomDiagID(DiagnosticsEngine::Error, "%0"))
      << message;
}

void installPragmaHandler(Preprocessor &preprocessor, const std::vector<Token> &seen,
                          PragmaLog &log) {
  preprocessor.AddPragmaHandler(new Handler(seen, log));
  std::string markers = fill(R"(
#ifdef __cplusplus
extern "C" {
#endif
void ${site}(int), ${schedule}(int), ${iteration}(void), ${atomic}(void);
__attribute__((__nothrow__)) void ${result}(void *);
__attribute__((__nothrow__, __noreturn__)) void ${stop}(void);
void ${body}(void);
__attribute__((__nothrow__)) void ${barrier}(void);
__attribute__((__nothrow__)) int ${thread}(void);
void ${section}(int, const volatile void *, const volatile void *, unsigned long);
#ifdef __cplusplus
}
#endif
)",
                             {{"site", siteMarker},
                              {"schedule", scheduleMarker},
                              {"result", marker::result},
                              {"stop", marker::stop},
                              {"body", marker::body},
                              {"barrier", marker::barrier},
                              {"thread", marker::thread},
                              {"iteration", marker::iteration},
                              {"atomic", marker::atomic},
                              {"section", marker::section}});
  // A header that -include names may have pragmas too.
  std::string predefines = preprocessor.getPredefines();
  preprocessor.setPredefines(predefines.insert(predefines.find("# 1 \"<command line>\""), markers));
}

void checkPlacement(const PragmaLog &log, const std::vector<Token> &seen,
                    DiagnosticsEngine &diagnostics) {
  std::size_t counted = 0, lastMarked = -1;
  int braces = 0;
  for (const Pragma &pragma : log.pragmas) {
    for (; counted < pragma.position; ++counted)
      braces += seen[counted].is(tok::l_brace) - seen[counted].is(tok::r_brace);
    tok::TokenKind next = counted < seen.size() ? seen[counted].getKind() : tok::eof;
    auto report = [&](const char *message) { reportError(diagnostics, pragma.keyword, message); };
    if (pragma.kind == Pragma::Kind::Parallel) {
      if (next != tok::kw_for)
        report("'#pragma tornado parallel' must be followed by a 'for' loop");
      else if (std::exchange(lastMarked, counted) == counted)
        report("this loop is already marked; put all clauses in one pragma");
    } else if (pragma.kind == Pragma::Kind::Atomic) {
      if (braces == 0 || llvm::is_contained({tok::kw_for, tok::kw_while, tok::kw_do, tok::kw_switch,
                                             tok::r_brace, tok::semi},
                                            next))
        report("'#pragma tornado atomic' must be followed by a statement that updates a variable");
    } else if (pragma.kind == Pragma::Kind::Schedule && (braces == 0 || next == tok::r_brace)) {
      report("'#pragma tornado schedule' must be followed by a statement or a block");
    }
  }
}

} // namespace tornado
