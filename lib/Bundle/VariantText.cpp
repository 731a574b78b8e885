#include "tornado/Bundle/VariantText.h"

#include <iterator>

namespace tornado::bundle {
namespace {

constexpr const char *kindsInWords[] = {
    "a work-item for each iteration",
    "each work-item takes a few iterations in lockstep",
    "each work-item takes a few neighbouring rows",
    "a crew of work-items shares the inner loops of each iteration",
    "a crew runs each iteration alike, and its members work out the next steps of inner loops",
    "a block of iterations for each work-item",
    "a block of iterations for each work-item, in vectors",
    "each work-item takes squares of the last two loops",
    "a block of iterations for each work-item, with vectors along the inner loops",
    "a work-group for each tile of a contraction",
    "a work-item for each tile of a contraction",
    "a crew for each iteration, with the mapping that a launch proves for each loop",
    "the same with crews of several work-groups, and a launch from each meeting to the next",
    "two passes, with a work-group for each block of iterations",
    "one pass, in which each work-group waits for the totals of earlier tiles",
    "two passes, with a work-item for each block of iterations",
    "a work-group for each tile of an anti-diagonal",
    "a work-item for each tile of an anti-diagonal",
    "the grid that the program gives",
    "each access reports itself",
};
static_assert(std::size(kindsInWords) == std::size_t(Variant::Kind::Last) + 1);

constexpr const char *preconditionsInWords[] = {
    "no array that is written overlaps another",
    "no iteration can give up",
    "no iteration can give up, or the device can end a whole crew at once",
    "the counters fit an int",
    "the inner loops have fewer than 2^30 steps",
    "each element that is written belongs to one member",
    "each point is sure to write an element of its own",
    "no two iterations can update one element",
    "the loads that are made ahead need no check",
    "the launch runs the whole loop, and not a slice",
    "no array has partial sums for each work-item",
    "the device has 64-bit atomics",
    "the device is a processor, whose stack holds a tile",
};
static_assert(std::size(preconditionsInWords) == std::size_t(Precondition::Last) + 1);

std::string sourceOf(const Kernel &kernel, const Variant &variant) {
  std::string text;
  for (Index piece : variant.pieces)
    text += kernel.pieces[piece];
  return text;
}

std::string headingOf(const Variant &variant) {
  std::string text =
      "// Variant '" + nameOf(variant) + "': " + kindsInWords[std::size_t(variant.kind)] + ".\n";
  if (variant.depth > 1)
    text += "// Only if the outer " + std::to_string(variant.depth) + " loops are independent.\n";
  for (Precondition precondition : variant.preconditions)
    text += std::string("// Only if ") + preconditionsInWords[std::size_t(precondition)] + ".\n";
  return text;
}

} // namespace

std::string nameOf(const Variant &variant) {
  std::string name = variantNames[std::size_t(variant.kind)];
  return variant.depth > 1 ? name + '-' + std::to_string(variant.depth) + 'd' : name;
}

std::string programOf(const Kernel &kernel, const Variant &variant) {
  return kernel.prelude + sourceOf(kernel, variant);
}

std::size_t sizeOfProgram(const Kernel &kernel, const Variant &variant) {
  std::size_t size = kernel.prelude.size();
  for (Index piece : variant.pieces)
    size += kernel.pieces[piece].size();
  return size;
}

std::string storedTextOf(const Kernel &kernel) {
  std::string text = kernel.prelude;
  for (const std::string &piece : kernel.pieces)
    text += piece;
  return text;
}

std::string listingOf(const Kernel &kernel) {
  std::string text = kernel.prelude;
  for (const Variant &variant : kernel.variants)
    text += headingOf(variant) + sourceOf(kernel, variant) + '\n';
  return text;
}

} // namespace tornado::bundle
