// Tells a template's instantiations apart at run time. Names cannot, because compilers number
// lambdas differently. So each type gets a number through glue that the host compiler resolves,
// and the glue of a loop hashes the numbers of its template's arguments.
#ifndef TORNADO_LIB_FRONTEND_IDENTITY_H
#define TORNADO_LIB_FRONTEND_IDENTITY_H

#include "Search.h"
#include "tornado/Frontend/Unit.h"

namespace tornado {

/// What one template parameter adds to the key.
struct KeyPart {
  /// The same in all instantiations.
  std::string expression;
  /// Empty if the glue cannot identify the argument.
  std::optional<std::uint64_t> value;
};

class Identities {
public:
  Identities(clang::ASTContext &context, const Source &source, const Findings &findings, Unit &unit)
      : context(context), source(source), findings(findings), unit(unit) {}

  /// Sets the key of a site, and of each instance, whose function `functions` gives.
  void assignKeys(Site &site, llvm::ArrayRef<const clang::FunctionDecl *> functions);

  /// The arguments of all templates around the function, as in `<float, 3>`, or empty.
  static std::string describeArguments(const clang::FunctionDecl &function);

private:
  std::vector<KeyPart> keyParts(const clang::FunctionDecl &function);
  KeyPart partFor(const clang::NamedDecl &parameter, const clang::TemplateArgument &argument);
  std::optional<std::uint64_t> idOf(const clang::TemplateArgument &argument);
  std::optional<std::uint64_t> idOf(clang::QualType type);
  std::optional<std::uint64_t> idOfLocal(const LocalType &local, const clang::TagDecl &type);
  std::uint64_t idOfName(const std::string &type);

  clang::ASTContext &context;
  const Source &source;
  const Findings &findings;
  Unit &unit;
  llvm::StringMap<std::uint64_t> namedTypes;
  llvm::StringSet<> editedDefinitions;
};

} // namespace tornado

#endif
