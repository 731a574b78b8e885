// In a list, a tree or a hash table, each pointer comes from the node before it, so no expression
// says what a loop reads. The bundle tells instead where in a node the next pointers lie. The
// runtime gathers all that these lead to, and the kernel looks each address up in what it was sent.
// An address that is not there fails the launch, so the description need not be complete.
#include "Passes.h"

#include "tornado/Analysis/PointerOrigins.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/Analysis/ScalarEvolution.h>

#include <numeric>

using namespace llvm;
using tornado::bundle::Link;

namespace tornado {
namespace {

/// Whether no root, and no row of a table, stands for it.
bool isFollowed(Value *root) {
  auto *load = dyn_cast<LoadInst>(root);
  if (!load)
    return isa<PHINode, SelectInst, FreezeInst, IntToPtrInst>(root);
  Value *holder = MemoryAccess::of(load)->address().root;
  return isDeviceRoot(holder) || isFollowed(holder);
}

class LinkFinder {
public:
  LinkFinder(LoopCode &code, ScalarEvolution &evolution)
      : links(code.kernel.links), evolution(evolution), origins(code.function) {}

  void run(ArrayRef<MemoryAccess> accesses) {
    EquivalenceClasses<Index> together;
    std::vector<Index> firstLinks;
    for (const MemoryAccess &access : accesses) {
      SmallVector<Index> sources = linksOf(access);
      if (sources.empty() || access.writes())
        throw Refusal{Reason::UntracedPointer, placeOf(access.instruction),
                      sources.empty()
                          ? "the array behind this pointer cannot be found before the loop"
                          : "it writes through a pointer that is followed from one element to the "
                            "next, or chosen among rows"};
      for (Index link : sources) {
        together.unionSets(sources[0], link);
        links[link].parts.push_back(partOf(access));
      }
      firstLinks.push_back(sources[0]);
    }
    // Until the arrays are numbered, one of its links stands for each.
    for (auto [index, link] : enumerate(links))
      if (!link.parts.empty())
        link.array = together.getLeaderValue(index);
    for (auto [access, link] : zip(accesses, firstLinks)) {
      IRBuilder<> builder(access.instruction);
      access.pointer->set(
          createPseudo(builder, Pseudo::Linked, builder.getPtrTy(),
                       {builder.getInt32(links[link].array),
                        builder.CreatePtrToInt(access.pointer->get(), builder.getInt64Ty())}));
    }
  }

private:
  SmallVector<Index> linksOf(const MemoryAccess &access) {
    SmallVector<Index> found;
    for (Value *root : origins.of(access.address().root).roots)
      if (isa<LoadInst>(root) || isPseudo(root, Pseudo::Uniform))
        found.push_back(linkOf(root));
    return found;
  }

  Index linkOf(Value *root) {
    auto [entry, isNew] = numbers.try_emplace(root, links.size());
    Index number = entry->second;
    if (!isNew)
      return number;
    links.emplace_back();
    if (auto *load = dyn_cast<LoadInst>(root)) {
      MemoryAccess access = *MemoryAccess::of(load);
      for (Index holder : linksOf(access))
        links[holder].steps.push_back({partOf(access), number});
    } else {
      links[number].start = constantArgument(root);
    }
    return number;
  }

  Link::Part partOf(const MemoryAccess &access) const {
    // No node is that large, so a subscript with such a range is bounded by its array instead.
    constexpr std::int64_t largestNode = 1 << 16;
    Address address = access.address();
    if (origins.of(address.root).isShifted)
      return {0, std::int64_t(access.size()), access.alignment.value(), true};
    Link::Part part{address.constant, address.constant + std::int64_t(access.size())};
    for (const Address::Term &term : address.terms) {
      ConstantRange range = evolution.getSignedRange(evolution.getSCEV(term.index));
      std::int64_t least = range.getSignedMin().getSExtValue(),
                   most = range.getSignedMax().getSExtValue();
      if (term.length > 1)
        least = 0, most = std::min<std::int64_t>(most, term.length - 1);
      part.stride = std::gcd(part.stride, std::uint64_t(term.scale));
      part.isAnywhere |= least < -largestNode / term.scale || most > largestNode / term.scale;
      if (!part.isAnywhere)
        part.low += least * term.scale, part.high += most * term.scale;
    }
    part.stride = std::max(part.stride, access.alignment.value());
    return part;
  }

  std::vector<Link> &links;
  ScalarEvolution &evolution;
  PointerOrigins origins;
  DenseMap<Value *, Index> numbers;
};

} // namespace

void followLinks(LoopCode &code, Simplifier &simplifier) {
  std::vector<MemoryAccess> accesses = MemoryAccess::allIn(code.function);
  erase_if(accesses, [](const MemoryAccess &access) { return !isFollowed(access.address().root); });
  if (!accesses.empty())
    LinkFinder(code, std::get<0>(simplifier.analyseLoops(code.function))).run(accesses);
}

} // namespace tornado
