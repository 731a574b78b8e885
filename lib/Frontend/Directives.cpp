#include "Directives.h"

using namespace clang;

namespace tornado {
namespace {

/// The index of the first such token outside brackets, or the number of tokens.
std::size_t findUnbracketed(ArrayRef<std::string> tokens, StringRef wanted) {
  int depth = 0;
  for (auto [index, token] : llvm::enumerate(tokens)) {
    if (depth == 0 && token == wanted)
      return index;
    depth += (token == "(" || token == "[" || token == "?") - (token == ")" || token == "]");
  }
  return tokens.size();
}

class DirectiveHandler : public PragmaHandler {
public:
  DirectiveHandler(StringRef name, const std::vector<Token> &seen,
                   std::vector<Directive> &directives)
      : PragmaHandler(name), seen(seen), directives(directives) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                    Token &first) override {
    Directive directive{getName() == "acc", {}, introducer.Loc, first.getLocation(), seen.size()};
    int depth = 0;
    Token token;
    for (preprocessor.Lex(token); !token.isOneOf(tok::eod, tok::eof); preprocessor.Lex(token)) {
      std::string spelling = preprocessor.getSpelling(token);
      depth -= token.is(tok::r_paren);
      if (depth > 0 && !directive.clauses.empty())
        directive.clauses.back().arguments.push_back(spelling);
      else if (token.getIdentifierInfo())
        directive.clauses.push_back({spelling, {}});
      depth += token.is(tok::l_paren);
    }
    add(std::move(directive));
    isLatest = true;
  }

  /// Is told of each pragma of any tool, before its handler is.
  void notePragma() { followsDirective = std::exchange(isLatest, false); }

private:
  /// `omp parallel` just above `omp for` is the same as `omp parallel for`.
  void add(Directive directive) {
    Directive *above = directives.empty() ? nullptr : &directives.back();
    if (!above || !followsDirective || above->position != directive.position ||
        !above->isRegion() || above->isLoop() || above->isOpenAcc != directive.isOpenAcc ||
        !(directive.isLoop() || directive.isRegion()))
      return directives.push_back(std::move(directive));
    llvm::append_range(above->clauses, directive.clauses);
  }

  const std::vector<Token> &seen;
  std::vector<Directive> &directives;
  bool isLatest = false, followsDirective = false;
};

/// Clang's parser has handlers of the same names, and is made after the preprocessor is set up.
class HandlerSwap : public PPCallbacks {
public:
  HandlerSwap(Preprocessor &preprocessor, const std::vector<Token> &seen,
              std::vector<Directive> &directives)
      : preprocessor(preprocessor), openMp("omp", seen, directives),
        openAcc("acc", seen, directives) {}

  void PragmaDirective(SourceLocation, PragmaIntroducerKind) override {
    openMp.notePragma();
    openAcc.notePragma();
    if (std::exchange(isDone, true))
      return;
    // Removal goes by name and frees nothing, and so does the parser's own at its end.
    for (PragmaHandler *handler : {&openMp, &openAcc}) {
      preprocessor.RemovePragmaHandler(handler);
      preprocessor.AddPragmaHandler(handler);
    }
  }

private:
  Preprocessor &preprocessor;
  DirectiveHandler openMp, openAcc;
  bool isDone = false;
};

} // namespace

ArrayRef<std::string> Clause::beforeColon() const {
  std::size_t colon = findUnbracketed(arguments, ":");
  return ArrayRef(arguments).take_front(colon == arguments.size() ? 0 : colon);
}

ArrayRef<std::string> Clause::afterColon() const {
  return ArrayRef(arguments).drop_front(beforeColon().empty() ? 0 : beforeColon().size() + 1);
}

std::vector<std::string> Clause::variables() const {
  ArrayRef<std::string> list =
      name == "linear" && !beforeColon().empty() ? beforeColon() : afterColon();
  std::vector<std::string> names;
  while (!list.empty()) {
    std::size_t comma = findUnbracketed(list, ",");
    ArrayRef<std::string> item = list.take_front(comma).take_until(
        [](StringRef token) { return llvm::is_contained({"[", ".", "->", ")"}, token); });
    if (!item.empty())
      names.push_back(item.back());
    list = list.drop_front(std::min(comma + 1, list.size()));
  }
  return names;
}

bool Clause::mayHaveSideEffect() const {
  for (auto [index, token] : llvm::enumerate(arguments)) {
    bool isCall = token == "(" && index > 0 && llvm::isAlnum(arguments[index - 1].back()) &&
                  !llvm::is_contained({"size", "sizeof"}, arguments[index - 1]);
    bool isAssignment =
        token.ends_with('=') && !llvm::is_contained({"==", "!=", "<=", ">="}, token);
    if (isCall || isAssignment || token == "++" || token == "--")
      return true;
  }
  return false;
}

const Clause *Directive::find(StringRef word) const {
  auto found = std::ranges::find(clauses, word, &Clause::name);
  return found == clauses.end() ? nullptr : &*found;
}

bool Directive::hasAny(std::initializer_list<StringRef> choices) const {
  return llvm::any_of(choices, [&](StringRef word) { return has(word); });
}

std::set<std::string> Directive::namesIn(std::initializer_list<StringRef> choices) const {
  std::set<std::string> names;
  for (const Clause &clause : clauses)
    if (llvm::is_contained(choices, clause.name))
      for (const std::string &name : clause.variables())
        names.insert(name);
  return names;
}

const Clause *Directive::listing(const NamedDecl &variable,
                                 std::initializer_list<StringRef> choices) const {
  for (const Clause &clause : clauses)
    if (llvm::is_contained(choices, clause.name) &&
        llvm::is_contained(clause.variables(), variable.getNameAsString()))
      return &clause;
  return nullptr;
}

unsigned Directive::collapseCount() const {
  if (const Clause *tile = find("tile"))
    return 1 + llvm::count(tile->arguments, ",");
  unsigned count = 1;
  if (const Clause *collapse = find("collapse"))
    for (StringRef token : collapse->arguments)
      if (token != "(" && token != ")" && token.getAsInteger(0, count))
        return 1;
  return count;
}

bool Directive::isLoop() const {
  return hasAny({"for", "loop", "distribute", "taskloop", "simd"}) &&
         !hasAny({"declare", "cancel", "cancellation"}) && !(has("ordered") && !has("for"));
}

bool Directive::isRegion() const {
  return hasAny({"parallel", "teams", "target", "kernels", "serial"}) &&
         !hasAny({"declare", "cancel", "cancellation", "data", "update", "sections"});
}

bool Directive::isDataRegion() const { return has("data") && !hasAny({"enter", "exit"}); }

void recordDirectives(Preprocessor &preprocessor, const std::vector<Token> &seen,
                      std::vector<Directive> &directives) {
  preprocessor.addPPCallbacks(std::make_unique<HandlerSwap>(preprocessor, seen, directives));
}

} // namespace tornado
