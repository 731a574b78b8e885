#include "HandWritten/Types.h"

#include <utility>

namespace tornado::runtime {

bool KernelType::takesValue(DataType given) const {
  return given.size == size && (given.kind == DataType::Kind::Other || given == lane);
}

bool KernelType::takesElements(DataType given) const {
  if (given.kind == DataType::Kind::Pointer)
    return false;
  if (lane.kind == DataType::Kind::Other)
    return given.size == size || given.size == lane.size;
  // A structure of numbers may be seen as its numbers.
  return given.kind == DataType::Kind::Other ? given.size % size == 0 : given == lane;
}

std::optional<KernelType> builtInType(std::string_view name) {
  using enum DataType::Kind;
  // The host has no common type for `half`, so any of its size will do.
  static constexpr std::pair<std::string_view, DataType> scalars[] = {
      {"char", {Integer, 1}}, {"short", {Integer, 2}},  {"int", {Integer, 4}},
      {"long", {Integer, 8}}, {"float", {Floating, 4}}, {"double", {Floating, 8}},
      {"half", {Other, 2}}};
  static constexpr std::pair<std::string_view, unsigned> widths[] = {
      {"", 1}, {"2", 2}, {"3", 4}, {"4", 4}, {"8", 8}, {"16", 16}};
  for (auto [scalar, lane] : scalars) {
    std::string_view rest = name.substr(lane.kind == Integer && name.starts_with('u'));
    if (rest.starts_with(scalar))
      for (auto [suffix, lanes] : widths)
        if (rest.substr(scalar.size()) == suffix)
          return KernelType{lane, lane.size * lanes};
  }
  return std::nullopt;
}

std::string nameOf(DataType type) {
  switch (type.kind) {
  case DataType::Kind::Integer:
    return std::to_string(type.size * 8) + "-bit integer";
  case DataType::Kind::Floating:
    return type.size == 4   ? "float"
           : type.size == 8 ? "double"
                            : std::to_string(type.size * 8) + "-bit real";
  case DataType::Kind::Pointer:
    return "pointer";
  case DataType::Kind::Other:
    break;
  }
  return std::to_string(type.size) + "-byte object";
}

} // namespace tornado::runtime
