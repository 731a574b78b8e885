#include "Directives.h"

using namespace clang;

namespace tornado {
namespace {

class DirectiveHandler : public PragmaHandler {
public:
  DirectiveHandler(StringRef name, const std::vector<Token> &seen,
                   std::vector<Directive> &directives)
      : PragmaHandler(name), seen(seen), directives(directives) {}

  void HandlePragma(Preprocessor &preprocessor, PragmaIntroducer introducer,
                    Token &first) override {
    Directive directive{getName() == "acc", {}, introducer.Loc, first.getLocation(), seen.size()};
    std::string word;
    int depth = 0;
    Token token;
    for (preprocessor.Lex(token); !token.isOneOf(tok::eod, tok::eof); preprocessor.Lex(token)) {
      std::string spelling = preprocessor.getSpelling(token);
      depth -= token.is(tok::r_paren);
      if (depth > 0)
        directive.words[word].push_back(spelling);
      else if (token.getIdentifierInfo())
        word = directive.words.try_emplace(spelling).first->first;
      else if (token.is(tok::l_paren) && !directive.words[word].empty())
        directive.words[word].emplace_back(",");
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
    for (const auto &[word, arguments] : directive.words) {
      std::vector<std::string> &all = above->words[word];
      if (!all.empty() && !arguments.empty())
        all.emplace_back(",");
      llvm::append_range(all, arguments);
    }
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

bool Directive::hasAny(std::initializer_list<StringRef> choices) const {
  return llvm::any_of(choices, [&](StringRef word) { return has(word); });
}

std::set<std::string> Directive::namesIn(std::initializer_list<StringRef> clauses) const {
  std::set<std::string> names;
  for (StringRef clause : clauses)
    if (auto found = words.find(clause.str()); found != words.end())
      for (auto [index, token] : llvm::enumerate(found->second))
        if (index + 1 == found->second.size() || found->second[index + 1] == ",")
          names.insert(token);
  return names;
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
