#include "LibraryRule.h"

#include "tornado/Support/Outlined.h"

#include <llvm/IR/Instructions.h>
#include <llvm/Support/Path.h>

using namespace clang;

namespace tornado {
namespace {

/// The rule has been checked against all of these. Any other header's functions count as unseen.
constexpr StringRef checkedHeaders[] = {
    "ctype.h",  "fcntl.h",  "inttypes.h", "mathcalls.h", "resource.h", "stat.h",   "stdio.h",
    "stdlib.h", "string.h", "strings.h",  "time.h",      "times.h",    "unistd.h", "utsname.h"};

/// They keep or use a kept pointer, copy or change the process's memory, or may do anything.
constexpr StringRef exceptions[] = {"strtok", "putenv", "secure_getenv", "initstate", "setstate",
                                    "profil", "fork",   "vfork",         "_Fork",     "daemon",
                                    "brk",    "sbrk",   "syscall",       "fcloseall"};

StringRef nameOfRecord(QualType type) {
  const RecordDecl *record = type->getAsRecordDecl();
  return record && record->getIdentifier() ? record->getName() : "";
}

bool holdsNoPointer(QualType type) {
  type = QualType(type->getBaseElementTypeUnsafe(), 0);
  const RecordDecl *record = type->getAsRecordDecl();
  record = record ? record->getDefinition() : nullptr;
  // The name of a time zone is the library's own.
  return type->isArithmeticType() || type->isEnumeralType() || type->isVoidType() ||
         nameOfRecord(type) == "tm" ||
         (record && llvm::all_of(record->fields(), [](const FieldDecl *field) {
            return holdsNoPointer(field->getType());
          }));
}

/// Only libstdc++'s, which starts with the pointer to its characters.
bool isString(QualType type) {
  const auto *record =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  const auto *scope = record ? dyn_cast<NamespaceDecl>(record->getDeclContext()) : nullptr;
  return scope && scope->getName() == "__cxx11" && record->getName() == "basic_string" &&
         record->getTemplateArgs()[0].getAsType()->isCharType() &&
         nameOfRecord(record->getTemplateArgs()[2].getAsType()) == "allocator";
}

/// These have only memory of the library's, unless the program has a buffer class of its own.
bool isStream(QualType type) {
  constexpr StringRef names[] = {"ios_base",
                                 "basic_ios",
                                 "basic_istream",
                                 "basic_ostream",
                                 "basic_iostream",
                                 "basic_ifstream",
                                 "basic_ofstream",
                                 "basic_fstream",
                                 "basic_istringstream",
                                 "basic_ostringstream",
                                 "basic_stringstream",
                                 "basic_filebuf",
                                 "basic_stringbuf",
                                 "ctype",
                                 "locale"};
  return llvm::is_contained(names, nameOfRecord(type)) &&
         type->getAsRecordDecl()->isInStdNamespace();
}

class Describer {
public:
  Describer(const FunctionDecl &function, llvm::Function &code) : function(function), code(code) {}

  std::optional<std::string> describeC(StringRef header) {
    bool onlyComputes =
        llvm::is_contained({"ctype.h", "mathcalls.h", "string.h", "strings.h"}, header);
    words = onlyComputes ? "i" : header == "stdio.h" ? "y i k" : "y i";
    QualType result = function.getReturnType();
    if (!(result->isVoidType() || result->isScalarType()) || !addParameters())
      return std::nullopt;
    return function.isVariadic() ? words + " v" + std::to_string(next) : words;
  }

  std::optional<std::string> describeCxx() {
    const auto *method = dyn_cast<CXXMethodDecl>(&function);
    if (method ? !method->isInstance()
               : !code.isDeclaration() && !function.isOverloadedOperator() &&
                     !llvm::is_contained({"getline", "to_string"}, function.getName()))
      return std::nullopt;
    QualType result = function.getReturnType();
    if (isString(result))
      add('w', ":#32"), changesString = true;
    else if (result->isRecordType())
      return std::nullopt;
    unsigned first = next;
    if (isa<CXXConstructorDecl>(function) && isString(method->getFunctionObjectParameterType()))
      add('w', ":#32"), changesString = true;
    else if (method && !addPointee(method->getFunctionObjectParameterType()))
      return std::nullopt;
    if (!addParameters() || function.isVariadic())
      return std::nullopt;

    // What only looks at a string, or ends it, says more when it is inlined.
    bool returnsFirst =
        result->isLValueReferenceType() &&
        (isString(result->getPointeeType()) || isStream(result->getPointeeType())) &&
        function.getASTContext().hasSameType(result->getPointeeType(), firstPointee);
    bool isAccessor = !changesString || isa<CXXDestructorDecl>(function) ||
                      (!returnsFirst && !result->isVoidType() && !isString(result));
    if (!usesStream && (!usesString || (isAccessor && !code.isDeclaration())))
      return std::nullopt;
    if (returnsFirst)
      code.addParamAttr(first, llvm::Attribute::Returned);
    // Opening a file or reading one may wait for another thread, as the C library's calls may.
    bool mayWait = code.isDeclaration() && function.getOverloadedOperator() != OO_LessLess;
    return words + (!usesStream ? "" : mayWait ? " m y" : " m");
  }

private:
  void add(char letter, const char *size = "") {
    words += ' ' + (letter + std::to_string(next++)) + size;
  }

  bool addPointee(QualType type) {
    firstPointee = firstPointee.isNull() ? type : firstPointee;
    if (isString(type)) {
      usesString = true;
      changesString |= !type.isConstQualified();
      add(type.isConstQualified() ? 'b' : 'e');
    } else if (isStream(type) || nameOfRecord(type) == "allocator") {
      usesStream |= isStream(type);
      ++next;
    } else if (nameOfRecord(type) == "_IO_FILE") {
      add('h');
    } else if (holdsNoPointer(type) && (function.isExternC() || !type->isRecordType())) {
      add(type.isConstQualified() ? 'r' : 'w');
    } else {
      return false;
    }
    return true;
  }

  /// False unless each is understood, and is one argument in the IR.
  bool addParameters() {
    for (const ParmVarDecl *parameter : function.parameters()) {
      QualType type = parameter->getType();
      // These are manipulators, such as that of `std::setw`.
      bool isSmall = type->isRecordType() && holdsNoPointer(type) &&
                     type.isTrivialType(function.getASTContext()) &&
                     !type->getAsRecordDecl()->field_empty() &&
                     function.getASTContext().getTypeSize(type) <= 64;
      if (type->isRealType() || type->isEnumeralType() || isSmall)
        ++next;
      else if (!(type->isPointerType() || type->isReferenceType()) ||
               !addPointee(type->getPointeeType()))
        return false;
    }
    usesString |= changesString;
    return next == code.arg_size();
  }

  const FunctionDecl &function;
  llvm::Function &code;
  std::string words;
  unsigned next = 0;
  QualType firstPointee;
  bool usesString = false, changesString = false, usesStream = false;
};

/// The header that declares a function of the C library, or an empty name for one of C++'s.
std::optional<StringRef> standardHeaderOf(const FunctionDecl &function, const Source &source) {
  if (!function.isExternC())
    return !source.isCompared(function.getLocation()) &&
                   (function.isInStdNamespace() ||
                    function.getParent()->getEnclosingNamespaceContext()->isStdNamespace())
               ? std::optional(StringRef())
               : std::nullopt;
  const SourceManager &files = function.getASTContext().getSourceManager();
  for (const FunctionDecl *declaration : function.redecls()) {
    SourceLocation place = files.getExpansionLoc(declaration->getLocation());
    StringRef header = llvm::sys::path::filename(files.getFilename(place));
    if (!source.isCompared(place) && llvm::is_contained(checkedHeaders, header))
      return header;
  }
  return std::nullopt;
}

std::optional<std::string> describe(const FunctionDecl &function, llvm::Function &code,
                                    StringRef header) {
  if (function.isNoReturn() || code.doesNotAccessMemory())
    return std::nullopt;
  if (!function.isExternC())
    return Describer(function, code).describeCxx();
  if (code.isDeclaration() && !llvm::is_contained(exceptions, function.getName()))
    return Describer(function, code).describeC(header);
  return std::nullopt;
}

} // namespace

void describeLibrary(CodeGenerator &generator, const Source &source) {
  for (llvm::Function &code : *generator.GetModule()) {
    if (const auto *function =
            dyn_cast_or_null<FunctionDecl>(generator.GetDeclForMangledName(code.getName())))
      if (std::optional<StringRef> header = standardHeaderOf(*function, source)) {
        if (code.isDeclaration())
          code.addFnAttr(attribute::standard);
        if (std::optional<std::string> words = describe(*function, code, *header))
          code.addFnAttr(attribute::library, *words);
      }
    // Clang gives the user's names to variables, and never to loads.
    for (llvm::Instruction &instruction : llvm::instructions(code))
      if (isa<llvm::LoadInst>(instruction) && instruction.getName().starts_with("vtable"))
        instruction.setMetadata(vtableLoadMark, llvm::MDNode::get(code.getContext(), {}));
  }
}

} // namespace tornado
