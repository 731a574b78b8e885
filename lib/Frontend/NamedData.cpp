#include "NamedData.h"

#include "Captures.h"

using namespace clang;
using tornado::bundle::DataType;
using tornado::bundle::Holding;

namespace tornado {
namespace {

/// Of the innermost elements, if it is an array.
std::optional<DataType> dataTypeOf(QualType type, const ASTContext &context) {
  type = context.getBaseElementType(type);
  if (type->isIncompleteType() || !type->isObjectType() || !type->isConstantSizeType())
    return std::nullopt;
  DataType::Kind kind = type->isIntegralOrEnumerationType()          ? DataType::Kind::Integer
                        : type->isRealFloatingType()                 ? DataType::Kind::Floating
                        : type->isPointerType() || isContainer(type) ? DataType::Kind::Pointer
                                                                     : DataType::Kind::Other;
  return DataType{kind, std::uint64_t(context.getTypeSizeInChars(type).getQuantity())};
}

/// Null unless it is that template of the standard library's.
QualType elementOfStandard(StringRef name, QualType type) {
  const auto *record =
      dyn_cast_or_null<ClassTemplateSpecializationDecl>(type->getAsCXXRecordDecl());
  return record && record->isInStdNamespace() && record->getName() == name
             ? record->getTemplateArgs()[0].getAsType()
             : QualType();
}

std::optional<NamedData> describeData(const std::string &name, QualType type,
                                      const ASTContext &context) {
  auto heldAs = [&](Holding holding, QualType element) -> std::optional<NamedData> {
    if (std::optional<DataType> data = dataTypeOf(element, context))
      return NamedData{name, holding, *data};
    return std::nullopt;
  };
  if (type->isPointerType())
    return heldAs(Holding::Pointer, type->getPointeeType());
  // Both standard libraries start these with the pointer to their elements.
  for (StringRef container : {"vector", "span"})
    if (QualType element = elementOfStandard(container, type);
        !element.isNull() && isContainer(type))
      return heldAs(Holding::Pointer, element);
  if (QualType element = elementOfStandard("array", type); !element.isNull())
    return heldAs(Holding::Array, element);
  if (type->isArrayType())
    return heldAs(Holding::Array, type);
  if (type->isIntegralOrEnumerationType() || type->isRealFloatingType())
    return heldAs(Holding::Number, type);
  return std::nullopt;
}

} // namespace

std::vector<NamedData> nameDataOf(const std::string &name, QualType type,
                                  const ASTContext &context) {
  std::vector<NamedData> named;
  if (type.isNull())
    return named;
  if (std::optional<NamedData> whole = describeData(name, type, context))
    named.push_back(*whole);

  bool isIndirect = type->isPointerType();
  const RecordDecl *record = (isIndirect ? type->getPointeeType() : type)->getAsRecordDecl();
  record = record ? record->getDefinition() : nullptr;
  if (!record || record->isInvalidDecl() || record->isInStdNamespace() || record->isUnion())
    return named;
  for (const FieldDecl *field : record->fields()) {
    std::optional<NamedData> member = describeData(
        (name.empty() ? "" : name + '_') + field->getNameAsString(), field->getType(), context);
    // An array within a structure has no pointer of its own to tell its accesses by.
    if (!member || member->holding == Holding::Array || field->isBitField())
      continue;
    member->isIndirect = isIndirect;
    member->offset = std::int64_t(context.getFieldOffset(field) / context.getCharWidth());
    named.push_back(*member);
  }
  return named;
}

} // namespace tornado
