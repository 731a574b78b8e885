#include "Layouts.h"

#include "ClangVersions.h"
#include "Reach.h"
#include "tornado/Support/Text.h"

#include <clang/AST/RecordLayout.h>

using namespace clang;

namespace tornado {
namespace {

/// Compilers agree on whether a class like this lends its tail padding to what follows it.
bool hasSettledTail(const CXXRecordDecl &record) {
  const ASTContext &context = record.getASTContext();
  if (record.isEmpty() || record.getNumBases() || record.isDynamicClass() ||
      record.hasUserProvidedDefaultConstructor() || record.hasNonTrivialDestructor())
    return true;
  const ASTRecordLayout &layout = context.getASTRecordLayout(&record);
  std::uint64_t end = 0;
  for (const FieldDecl *field : record.fields())
    end = std::max(
        end, layout.getFieldOffset(field->getFieldIndex()) +
                 (field->isBitField() ? widthOf(*field) : context.getTypeSize(field->getType())));
  return end == std::uint64_t(context.toBits(layout.getSize())) ||
         (record.isCLike() && !record.hasInClassInitializer()) ||
         llvm::any_of(record.ctors(), std::mem_fn(&CXXConstructorDecl::isUserProvided));
}

/// Whether the plain rules of the ABI place all its members, given their own sizes.
bool hasSettledLayout(const RecordDecl &record) {
  const ASTContext &context = record.getASTContext();
  bool isPacked = context.getLangOpts().PackStruct || record.hasAttr<PackedAttr>() ||
                  record.hasAttr<MaxFieldAlignmentAttr>() ||
                  llvm::any_of(record.fields(),
                               [](auto *field) { return field->template hasAttr<PackedAttr>(); });
  auto isPlain = [&](const FieldDecl *field) {
    constexpr unsigned widestCommonVector = 128;
    QualType type = context.getBaseElementType(field->getType());
    const CXXRecordDecl *member = type->getAsCXXRecordDecl();
    if (const auto *atomic = type->getAs<AtomicType>())
      return !isPacked && atomic->getValueType()->isRealType();
    if (type->isBitIntType() ||
        (type->isVectorType() && context.getTypeSize(type) > widestCommonVector) ||
        (member && field->hasAttr<NoUniqueAddressAttr>() && !hasSettledTail(*member)))
      return false;
    bool isAligned = field->hasAttr<AlignedAttr>() || context.isAlignmentRequired(type);
    return field->isBitField() ? !isPacked && !isAligned
                               : !isPacked || (!isAligned && (!member || member->isCLike()));
  };
  const auto *derived = dyn_cast<CXXRecordDecl>(&record);
  return !record.isMsStruct(context) && llvm::all_of(record.fields(), isPlain) &&
         (!derived || llvm::all_of(derived->bases(), [&](const CXXBaseSpecifier &base) {
           return !isPacked && !base.isVirtual() &&
                  hasSettledTail(*base.getType()->getAsCXXRecordDecl());
         }));
}

/// How many classes of the hierarchy declare this name.
unsigned countDeclarations(const RecordDecl &record, DeclarationName name) {
  unsigned count = !record.lookup(name).empty();
  if (const auto *derived = dyn_cast<CXXRecordDecl>(&record))
    for (const CXXBaseSpecifier &base : derived->bases())
      count += countDeclarations(*base.getType()->getAsCXXRecordDecl(), name);
  return count;
}

class LayoutDescriber {
public:
  LayoutDescriber(const TagDecl &tag, std::string name, const Source &source)
      : context(tag.getASTContext()), tag(tag), name(std::move(name)), source(source) {}

  Assumption run(QualType type) {
    constants = {"sizeof(" + name + ") == " + bytes(context.getTypeSize(type)),
                 "__alignof__(" + name + ") == " + bytes(context.getTypeAlign(type))};
    if (const auto *record = dyn_cast<RecordDecl>(&tag);
        record && source.isCompared(record->getLocation()))
      addMembers(*record, 0, /*isOwn=*/true);
    return {"the host compiler and Clang lay out " + quote(spellType(type, context)) +
                " differently",
            llvm::join(constants, " && "), llvm::join(tests, " && "), ""};
  }

  /// Whether the host can be asked about every member's place.
  bool isComplete = true;

private:
  static std::string bytes(std::uint64_t bits) { return std::to_string(bits / 8); }

  /// A base has its own assumption, so one of its fields is enough to place it.
  bool addMembers(const RecordDecl &record, std::uint64_t start, bool isOwn) {
    const ASTRecordLayout &layout = context.getASTRecordLayout(&record);
    for (const FieldDecl *field : record.fields()) {
      std::uint64_t offset = start + layout.getFieldOffset(field->getFieldIndex());
      bool isPlaced = field->isAnonymousStructOrUnion()
                          ? addMembers(*field->getType()->getAsRecordDecl(), offset, isOwn)
                          : addField(*field, offset, isOwn);
      if (isPlaced && !isOwn)
        return true;
    }
    if (const auto *derived = dyn_cast<CXXRecordDecl>(&record))
      for (const CXXBaseSpecifier &base : derived->bases()) {
        const CXXRecordDecl *part = base.getType()->getAsCXXRecordDecl();
        bool isPlaced =
            !base.isVirtual() && base.getAccessSpecifier() == AS_public &&
            source.isCompared(part->getLocation()) &&
            addMembers(*part, start + context.toBits(layout.getBaseClassOffset(part)), false);
        if (isPlaced && !isOwn)
          return true;
      }
    return false;
  }

  bool addField(const FieldDecl &field, std::uint64_t offset, bool isOwn) {
    if (!field.getIdentifier() || field.getType()->isReferenceType() ||
        (!isOwn && countDeclarations(cast<RecordDecl>(tag), field.getDeclName()) != 1))
      return false;
    if (!field.isBitField())
      constants.push_back(
          fill("__builtin_offsetof(${type}, ${field}) == ${offset}",
               {{"type", name}, {"field", field.getNameAsString()}, {"offset", bytes(offset)}}));
    else if (isOwn && !hasSettledLayout(cast<RecordDecl>(tag)))
      addBitField(field, offset);
    return !field.isBitField();
  }

  /// A bit-field has no address, so the host reads it from bytes in which only its bits are set.
  void addBitField(const FieldDecl &field, std::uint64_t offset) {
    constexpr std::uint64_t largestPattern = 4096;
    QualType type = declaredType(tag);
    std::uint64_t size = context.getTypeSizeInChars(type).getQuantity();
    unsigned width = widthOf(field);
    if (size > largestPattern || width > 64 || field.getAccess() == AS_private ||
        field.getAccess() == AS_protected) {
      isComplete = false;
      return;
    }
    std::vector<unsigned> pattern(size);
    for (std::uint64_t bit = offset; bit < offset + width; ++bit)
      pattern[bit / 8] |= 1U << bit % 8;
    std::uint64_t expected = field.getType()->isSignedIntegerOrEnumerationType()
                                 ? ~0ULL
                                 : llvm::maskTrailingOnes<std::uint64_t>(width);
    tests.push_back(fill(
        "__extension__ ({ static const unsigned char tornado_bits[] "
        "__attribute__((__aligned__(__alignof__(${type})))) = {${pattern}}; "
        "const void *volatile tornado_at = tornado_bits; "
        "(unsigned long)((const ${type} *)tornado_at)->${field} == ${expected}UL; })",
        {{"type", name},
         {"pattern",
          llvm::join(llvm::map_range(pattern, [](unsigned byte) { return std::to_string(byte); }),
                     ",")},
         {"field", field.getNameAsString()},
         {"expected", std::to_string(expected)}}));
  }

  const ASTContext &context;
  const TagDecl &tag;
  std::string name;
  const Source &source;
  std::vector<std::string> constants, tests;
};

/// A variable or a function of the same name would hide the type, without its keyword.
std::string elaboratedName(const TagDecl &tag) {
  const ASTContext &context = tag.getASTContext();
  std::string name = spellType(declaredType(tag), context);
  if (name.empty() || !context.getLangOpts().CPlusPlus)
    return name;
  return (tag.getIdentifier() ? tag.getKindName().str() + " ::" : " ::") + name;
}

void collectExposed(Stmt *code, TagSet &tags, llvm::DenseSet<const Decl *> &constants) {
  anyPart(code, [&](Stmt *part) {
    auto *conversion = dyn_cast<CastExpr>(part);
    if (conversion && llvm::is_contained({CK_BitCast, CK_LValueBitCast, CK_LValueToRValueBitCast,
                                          CK_IntegralToPointer, CK_PointerToIntegral},
                                         conversion->getCastKind())) {
      collectTags(conversion->getType(), tags);
      collectTags(conversion->getSubExpr()->getType(), tags);
    } else if (auto *size = dyn_cast<UnaryExprOrTypeTraitExpr>(part)) {
      collectTags(size->getTypeOfArgument(), tags);
    } else if (auto *offset = dyn_cast<OffsetOfExpr>(part)) {
      collectTags(offset->getTypeSourceInfo()->getType(), tags);
    } else if (auto *member = dyn_cast<MemberExpr>(part)) {
      if (auto *owner = dyn_cast<RecordDecl>(member->getMemberDecl()->getDeclContext());
          owner && owner->isUnion())
        collectTags(member->getBase()->getType(), tags);
    } else if (auto *reference = dyn_cast<DeclRefExpr>(part)) {
      auto *variable = dyn_cast<VarDecl>(reference->getDecl());
      auto *enumerator = dyn_cast<EnumConstantDecl>(reference->getDecl());
      Expr *value = enumerator                                           ? enumerator->getInitExpr()
                    : variable && variable->getType().isConstQualified() ? variable->getInit()
                                                                         : nullptr;
      if (value && constants.insert(reference->getDecl()).second)
        collectExposed(value, tags, constants);
    }
    return false;
  });
}

} // namespace

void collectExposedTags(Stmt *code, TagSet &tags) {
  llvm::DenseSet<const Decl *> constants;
  collectExposed(code, tags, constants);
}

std::optional<Assumption> assumeLayout(const TagDecl &declared, const Source &source) {
  const TagDecl *tag = declared.getDefinition();
  const auto *record = dyn_cast_or_null<RecordDecl>(tag);
  if (!tag || tag->isInvalidDecl() || tag->isDependentType() || (record && record->isLambda()))
    return std::nullopt;
  bool isSettled = !record || hasSettledLayout(*record);
  std::string name = elaboratedName(*tag);
  // The library's own types may have other names and members for the host. Only its templates can
  // be unsettled, by their arguments.
  if (!source.isCompared(tag->getLocation())) {
    TagSet parts;
    collectTags(declaredType(*tag), parts);
    if (isSettled || name.empty() || tag->getName().starts_with("_") ||
        llvm::none_of(parts,
                      [&](const TagDecl *part) { return source.isCompared(part->getLocation()); }))
      return std::nullopt;
  }
  const TypedefNameDecl *alias = tag->getIdentifier() ? nullptr : tag->getTypedefNameForAnonDecl();
  LayoutDescriber describer(*tag, name, source);
  std::optional<Assumption> assumption;
  if (!name.empty())
    assumption = describer.run(alias ? declaredType(*alias) : declaredType(*tag));
  // An anonymous member is confirmed with the type that it is in.
  bool isMember = record && record->isAnonymousStructOrUnion() &&
                  llvm::none_of(record->fields(), std::mem_fn(&FieldDecl::isBitField));
  if (!isSettled && !isMember && !source.hostIsClang && (!assumption || !describer.isComplete))
    throw Refusal{Reason::CompilersDiffer, source.placeOf(tag->getLocation()),
                  "the compilers may lay out this type differently, and only a public type with a "
                  "name outside all functions can be compared"};
  return assumption;
}

} // namespace tornado
