// In a list, a tree or a hash table, each pointer comes from the node before it, so no expression
// says what a loop reads. The bundle tells instead where in a node the next pointers lie. The
// runtime gathers all that these lead to, and the kernel looks each address up in what it was sent.
// An address that is not there fails the launch, so the description need not be complete.
#include "Passes.h"

#include "tornado/Analysis/PointerOrigins.h"

#include <llvm/ADT/EquivalenceClasses.h>
#include <llvm/ADT/MapVector.h>
#include <llvm/Analysis/LoopInfo.h>
#include <llvm/Analysis/ScalarEvolution.h>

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
  LinkFinder(LoopCode &code, ScalarEvolution &evolution, const LoopInfo &loops)
      : links(code.kernel.links), evolution(evolution), loops(loops), origins(code.function) {}

  void run(ArrayRef<MemoryAccess> accesses) {
    EquivalenceClasses<Index> together;
    std::vector<Index> firstLinks;
    for (const MemoryAccess &access : accesses) {
      auto sources = partsOf(access);
      if (sources.empty() || access.writes())
        throw Refusal{Reason::UntracedPointer, placeOf(access.instruction),
                      sources.empty()
                          ? "the array behind this pointer cannot be found before the loop"
                          : "it writes through a pointer that is followed from one element to the "
                            "next, or chosen among rows"};
      firstLinks.push_back(sources[0].first);
      for (auto [link, part] : sources) {
        together.unionSets(firstLinks.back(), link);
        links[link].parts.push_back(part);
      }
    }
    // Until the arrays are numbered, one of its links stands for each.
    for (auto [index, link] : enumerate(links))
      if (!link.parts.empty())
        link.array = together.getLeaderValue(index);
    MapVector<Node, std::vector<MemoryAccess>> nodes;
    for (auto [access, link] : zip(accesses, firstLinks))
      if (isToField(access))
        nodes[nodeOf(access, links[link].array)].push_back(access);
      else
        lookUpAlone(access, links[link].array);
    for (const auto &[node, fields] : nodes)
      gatherTogether(std::get<Instruction *>(node), fields);
    for (const auto &[node, fields] : nodes)
      lookUpTogether(node, fields);
  }

private:
  /// The most of a node that is sent only because it lies between two fields.
  static constexpr std::int64_t largestRecord = 256;

  /// A pointer whose fields share one lookup, and their array. A lookup cannot leave its loop, so
  /// each block beyond the pointer's loop has its own.
  using Node = std::tuple<Instruction *, Index, BasicBlock *>;

  Node nodeOf(const MemoryAccess &access, Index array) const {
    auto *pointer = cast<Instruction>(access.address().root);
    const Loop *loop = loops.getLoopFor(pointer->getParent());
    return {pointer, array,
            !loop || loop->contains(access.instruction) ? nullptr
                                                        : access.instruction->getParent()};
  }

  bool isToField(const MemoryAccess &access) const {
    Shift shift = shiftOf(access.address());
    return !shift.isEndless && shift.low >= 0 && shift.high <= largestRecord;
  }

  static Value *lookUp(IRBuilder<> &builder, Index array, Value *pointer) {
    return createPseudo(
        builder, Pseudo::Linked, builder.getPtrTy(),
        {builder.getInt32(array), builder.CreatePtrToInt(pointer, builder.getInt64Ty())});
  }

  static void lookUpAlone(const MemoryAccess &access, Index array) {
    IRBuilder<> builder(access.instruction);
    access.pointer->set(lookUp(builder, array, access.pointer->get()));
  }

  std::pair<std::int64_t, std::int64_t> spanOf(ArrayRef<MemoryAccess> fields) const {
    std::int64_t low = largestRecord, high = 0;
    for (const MemoryAccess &field : fields) {
      Shift shift = shiftOf(field.address());
      low = std::min(low, shift.low);
      high = std::max(high, shift.high + std::int64_t(field.size()));
    }
    return {low, high};
  }

  /// Has the fields end up in one range.
  void gatherTogether(Value *pointer, ArrayRef<MemoryAccess> fields) {
    auto [low, high] = spanOf(fields);
    Origins sources = origins.of(pointer);
    for (Value *root : sources.roots)
      if (auto link = numbers.find(root); link != numbers.end()) {
        Shift shift = sources.shifts.lookup(root);
        links[link->second].parts.push_back(
            {shift.low + low, shift.high + high, 1, shift.isEndless});
      }
  }

  /// A search for each field would make up most of the kernel.
  void lookUpTogether(const Node &node, ArrayRef<MemoryAccess> fields) const {
    auto [pointer, array, beyondLoop] = node;
    std::int64_t first = spanOf(fields).first;
    IRBuilder<> builder(beyondLoop ? fields[0].instruction
                                   : &**pointer->getInsertionPointAfterDef());
    Value *start = lookUp(builder, array, builder.CreatePtrAdd(pointer, builder.getInt64(first)));
    for (const MemoryAccess &field : fields) {
      Address address = field.address();
      builder.SetInsertPoint(field.instruction);
      Value *place = builder.CreatePtrAdd(start, builder.getInt64(address.constant - first));
      for (const Address::Term &term : address.terms)
        place =
            builder.CreateGEP(ArrayType::get(builder.getInt8Ty(), term.scale), place, term.index);
      field.pointer->set(place);
    }
  }

  /// Where the access goes, from the pointers of each link that may lead to it.
  SmallVector<std::pair<Index, Link::Part>> partsOf(const MemoryAccess &access) {
    SmallVector<std::pair<Index, Link::Part>> found;
    Origins sources = origins.of(access.address().root);
    for (Value *root : sources.roots)
      if (isa<LoadInst>(root) || isPseudo(root, Pseudo::Uniform)) {
        Shift shift = sources.shifts.lookup(root) + shiftOf(access.address());
        found.push_back(
            {linkOf(root),
             {shift.low, shift.high + std::int64_t(access.size()),
              std::max<std::uint64_t>(shift.stride, access.alignment.value()), shift.isEndless}});
      }
    return found;
  }

  Index linkOf(Value *root) {
    auto [entry, isNew] = numbers.try_emplace(root, links.size());
    Index number = entry->second;
    if (!isNew)
      return number;
    links.emplace_back();
    if (auto *load = dyn_cast<LoadInst>(root)) {
      for (auto [holder, part] : partsOf(*MemoryAccess::of(load))) {
        links[holder].steps.push_back({part, number});
        links[holder].hasVirtuals |= load->hasMetadata(vtableLoadMark) && !part.isAnywhere &&
                                     part.low == 0 && part.high == sizeof(void *);
      }
    } else {
      links[number].start = constantArgument(root);
    }
    return number;
  }

  Shift shiftOf(const Address &address) const {
    // No node is that large, so a subscript with such a range is bounded by its array instead.
    constexpr std::int64_t largestNode = 1 << 16;
    Shift shift{address.constant, address.constant};
    for (const Address::Term &term : address.terms) {
      ConstantRange range = evolution.getSignedRange(evolution.getSCEV(term.index));
      std::int64_t least = range.getSignedMin().getSExtValue(),
                   most = range.getSignedMax().getSExtValue();
      if (term.length > 1)
        least = 0, most = std::min<std::int64_t>(most, term.length - 1);
      bool isEndless = least < -largestNode / term.scale || most > largestNode / term.scale;
      shift = shift + (isEndless ? Shift{0, 0, term.scale, true}
                                 : Shift{least * term.scale, most * term.scale, term.scale});
    }
    return shift;
  }

  std::vector<Link> &links;
  ScalarEvolution &evolution;
  const LoopInfo &loops;
  PointerOrigins origins;
  DenseMap<Value *, Index> numbers;
};

} // namespace

void followLinks(LoopCode &code, Simplifier &simplifier) {
  std::vector<MemoryAccess> accesses = MemoryAccess::allIn(code.function);
  erase_if(accesses, [](const MemoryAccess &access) { return !isFollowed(access.address().root); });
  if (accesses.empty())
    return;
  auto [evolution, dominators, loops] = simplifier.analyseLoops(code.function);
  LinkFinder(code, evolution, loops).run(accesses);
}

} // namespace tornado
