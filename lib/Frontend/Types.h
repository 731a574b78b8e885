// Walks over types, and spells them for glue at the end of the file.
#ifndef TORNADO_LIB_FRONTEND_TYPES_H
#define TORNADO_LIB_FRONTEND_TYPES_H

#include "Clang.h"

namespace tornado {

using TagSet = llvm::SetVector<const clang::TagDecl *>;

/// Adds the classes and enumerations that can be reached from a value of this type.
void collectTags(clang::QualType type, TagSet &tags);

clang::QualType declaredType(const clang::TypeDecl &declaration);

/// Whether the variable is an element of a function parameter pack.
bool isFromPack(const clang::ValueDecl &variable);

/// For a lambda, that of the function around it.
std::string nameOfFunction(const clang::FunctionDecl *function);

/// Empty if the type is local, private or unnamed.
std::string spellType(clang::QualType type, const clang::ASTContext &context);

/// The qualified name of a variable or function, or empty if it is local or private.
std::string spellDeclaration(const clang::NamedDecl &declaration);

} // namespace tornado

#endif
