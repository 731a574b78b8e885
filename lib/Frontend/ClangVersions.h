// What differs between the versions of Clang in lib/FindLlvm.cmake.
#ifndef TORNADO_LIB_FRONTEND_CLANGVERSIONS_H
#define TORNADO_LIB_FRONTEND_CLANGVERSIONS_H

#include "Clang.h"

#include <clang/Basic/Version.h>

#if CLANG_VERSION_MAJOR >= 22
#include <clang/Driver/CreateInvocationFromArgs.h>
#endif

namespace tornado {

#if CLANG_VERSION_MAJOR >= 22

/// Must outlive what `get` is given to.
class DiagnosticOptionsOwner {
public:
  clang::DiagnosticOptions &get() { return options; }
  clang::DiagnosticOptions *operator->() { return &options; }

private:
  clang::DiagnosticOptions options;
};

inline auto makeDiagnostics(DiagnosticOptionsOwner &options, clang::DiagnosticConsumer &errors) {
  return clang::CompilerInstance::createDiagnostics(*llvm::vfs::getRealFileSystem(), options.get(),
                                                    &errors, /*ShouldOwnClient=*/false);
}

inline auto makeInstance(std::shared_ptr<clang::CompilerInvocation> invocation) {
  auto compiler = std::make_unique<clang::CompilerInstance>(std::move(invocation));
  compiler->createVirtualFileSystem();
  return compiler;
}

inline unsigned widthOf(const clang::FieldDecl &bitField) { return bitField.getBitWidthValue(); }

inline void printCanonically(clang::PrintingPolicy &policy) { policy.PrintAsCanonical = true; }

inline clang::QualType variableCharArray(clang::ASTContext &context, clang::Expr *size) {
  return context.getVariableArrayType(context.CharTy, size, clang::ArraySizeModifier::Normal, 0);
}

inline clang::Attr *symbolAttribute(clang::ASTContext &context, llvm::StringRef symbol) {
  return clang::AsmLabelAttr::CreateImplicit(context, symbol);
}

#else

class DiagnosticOptionsOwner {
public:
  clang::DiagnosticOptions *get() { return options.get(); }
  clang::DiagnosticOptions *operator->() { return get(); }

private:
  llvm::IntrusiveRefCntPtr<clang::DiagnosticOptions> options = new clang::DiagnosticOptions;
};

inline auto makeDiagnostics(DiagnosticOptionsOwner &options, clang::DiagnosticConsumer &errors) {
  return clang::CompilerInstance::createDiagnostics(options.get(), &errors,
                                                    /*ShouldOwnClient=*/false);
}

inline auto makeInstance(std::shared_ptr<clang::CompilerInvocation> invocation) {
  auto compiler = std::make_unique<clang::CompilerInstance>();
  compiler->setInvocation(std::move(invocation));
  return compiler;
}

inline unsigned widthOf(const clang::FieldDecl &bitField) {
  return bitField.getBitWidthValue(bitField.getASTContext());
}

inline void printCanonically(clang::PrintingPolicy &policy) { policy.PrintCanonicalTypes = true; }

inline clang::QualType variableCharArray(clang::ASTContext &context, clang::Expr *size) {
  return context.getVariableArrayType(context.CharTy, size, clang::ArraySizeModifier::Normal, 0,
                                      {});
}

inline clang::Attr *symbolAttribute(clang::ASTContext &context, llvm::StringRef symbol) {
  return clang::AsmLabelAttr::CreateImplicit(context, symbol, /*IsLiteralLabel=*/false);
}

#endif

#if CLANG_VERSION_MAJOR >= 23

inline void showColors(DiagnosticOptionsOwner &options, bool color) {
  options->setShowColors(color ? clang::ShowColorsKind::On : clang::ShowColorsKind::Off);
}

/// Those of the classes around a member that is defined outside them.
inline auto outerParameterLists(const clang::FunctionDecl &function) {
  return function.getTemplateParameterLists();
}

#else

inline void showColors(DiagnosticOptionsOwner &options, bool color) { options->ShowColors = color; }

inline auto outerParameterLists(const clang::FunctionDecl &function) {
  llvm::SmallVector<clang::TemplateParameterList *> lists;
  for (unsigned list = 0; list < function.getNumTemplateParameterLists(); ++list)
    lists.push_back(function.getTemplateParameterList(list));
  return lists;
}

#endif

} // namespace tornado

#endif
