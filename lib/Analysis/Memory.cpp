#include "tornado/Analysis/Analyses.h"
#include "tornado/Analysis/Cycles.h"

#include "Scratch.h"
#include "tornado/Analysis/Accumulation.h"
#include "tornado/Analysis/Polynomial.h"
#include "tornado/Analysis/Pseudo.h"
#include "tornado/Analysis/Regions.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/MapVector.h>

#include <llvm/IR/CFG.h>
#include <llvm/IR/InstIterator.h>

using namespace llvm;
using tornado::bundle::Storage;
using AccessKind = tornado::bundle::Access::Kind;

namespace tornado {
namespace {

/// A variable up to this size is copied for each iteration when its subscripts do not tell whether
/// it is scratch. Larger ones are shared, and the kernel checks that their writers do not meet.
constexpr std::uint64_t largestPresumedScratch = 16384, largestPresumedLastValue = 256;
/// Each array takes eight of the 1,024 bytes that a kernel's arguments may have.
constexpr std::size_t maxArrays = 120;

struct Site {
  MemoryAccess access;
  Address address;
  AccessKind kind;
  Index offset, region;
  bundle::Operator op = bundle::Operator::Add;
  /// The load that belongs to an accumulation.
  Instruction *load = nullptr;
};

/// Whether it is to a later field of a record that is made of whole vectors.
bool isToField(const Site &site) {
  return site.address.constant % bundle::vectorBytes != 0 && !site.address.terms.empty() &&
         all_of(site.address.terms,
                [](const Address::Term &term) { return term.scale % bundle::vectorBytes == 0; });
}

class Describer {
public:
  explicit Describer(LoopCode &code)
      : code(code), kernel(code.kernel), nodes(code.nodes), dominators(code.function),
        loops(dominators), regions(code, loops, dominators) {}

  void run() {
    findVarying();
    MapVector<Value *, std::vector<Site>> byRoot;
    std::vector<MemoryAccess> locals;
    SetVector<BasicBlock *> seen;
    SmallVector<BasicBlock *> lastFirst;
    orderBlocks(&code.function.getEntryBlock(), seen, lastFirst);
    for (BasicBlock *block : reverse(lastFirst))
      for (Instruction &instruction : *block)
        if (std::optional<MemoryAccess> access = MemoryAccess::of(&instruction)) {
          if (Address address = access->address(); !isHeldByKernel(address.root))
            byRoot[arrayRootOf(address.root)].push_back(describe(*access, address));
          else if (isa<AllocaInst>(address.root))
            locals.push_back(*access);
        }
    if (byRoot.size() > maxArrays)
      throw Refusal{
          Reason::TooLarge, {}, "it uses more than " + std::to_string(maxArrays) + " arrays"};
    for (auto &[root, sites] : byRoot)
      addArray(root, sites);
    for (bundle::Link &link : kernel.links) {
      Value *root = linkedRoots.lookup(link.array);
      link.array = root ? *tagOf(root, Tag::Row) : bundle::none;
    }
    for (const Section &section : code.sections)
      if (section.kind < SectionKind::Private)
        kernel.extents.push_back(
            {section.base, section.begin, section.bytes, section.kind == SectionKind::Out});
    for (BasicBlock *header : code.nest)
      kernel.nest.push_back(regions.regionOf(header));
    if (code.loops.size() > 1 && !code.outlined.isWorkItem)
      describeScratch(code, regions, loops, locals);
    addCosts();
  }

private:
  /// A post-order in which a loop's exits come before its body.
  void orderBlocks(BasicBlock *block, SetVector<BasicBlock *> &seen,
                   SmallVector<BasicBlock *> &order) const {
    if (!seen.insert(block))
      return;
    const Loop *loop = loops.getLoopFor(block);
    SmallVector<BasicBlock *> next;
    if (loop && loop->getHeader() == block)
      loop->getExitBlocks(next);
    append_range(next, successors(block));
    for (BasicBlock *successor : next)
      orderBlocks(successor, seen, order);
    order.push_back(block);
  }

  /// All addresses in one linked structure belong to one array.
  Value *arrayRootOf(Value *root) {
    return isPseudo(root, Pseudo::Linked)
               ? linkedRoots.try_emplace(constantArgument(root), root).first->second
               : root;
  }

  static bool isHeldByKernel(Value *root) {
    auto *local = dyn_cast<AllocaInst>(root);
    return local ? fitsPrivateMemory(*local) : isDeviceRoot(root);
  }

  /// Finds the values whose data come from what the marked loop counts, carries or writes.
  void findVarying() {
    for (PHINode &carried : code.nest[0]->phis())
      varying.insert(&carried);
    SmallPtrSet<Value *, 8> written;
    std::vector<MemoryAccess> accesses = MemoryAccess::allIn(code.function);
    for (const MemoryAccess &access : accesses)
      if (access.writes())
        written.insert(access.address().root);
    for (const MemoryAccess &access : accesses)
      if (written.contains(access.address().root))
        varying.insert(access.instruction);
    for (std::size_t next = 0; next < varying.size(); ++next)
      varying.insert(varying[next]->user_begin(), varying[next]->user_end());
  }

  Site describe(const MemoryAccess &access, const Address &address) {
    Instruction *instruction = access.instruction;
    if (!loops.getLoopFor(instruction->getParent()))
      throw Refusal{Reason::TripCount, placeOf(instruction),
                    "its start depends on memory that it writes"};
    AccessKind kind = isa<StoreInst>(instruction)    ? AccessKind::Write
                      : access.writes()              ? AccessKind::Atomic
                      : regions.rereads(instruction) ? AccessKind::Reread
                                                     : AccessKind::Read;
    return {access, address, kind, regions.offsetOf(address),
            regions.regionOf(instruction->getParent())};
  }

  /// Whether another store could change the element between the two halves of an update.
  bool isInterrupted(const Site &load, const Site &store) const {
    return any_of(ArrayRef(&load, &store), [&](const Site &other) {
      return other.access.writes() &&
             dominators.dominates(load.access.instruction, other.access.instruction) &&
             !other.address.isApartFrom(other.access.size(), store.address, store.access.size());
    });
  }

  void findAccumulations(std::vector<Site> &sites) {
    for (Site &store : sites) {
      auto *instruction = dyn_cast<StoreInst>(store.access.instruction);
      if (!instruction || store.access.alignment < store.access.size())
        continue;
      for (Site &load : MutableArrayRef(sites.data(), &store)) {
        if (load.kind != AccessKind::Read || load.address != store.address ||
            load.access.type != store.access.type ||
            loops.getLoopFor(load.access.instruction->getParent()) !=
                loops.getLoopFor(instruction->getParent()) ||
            isInterrupted(load, store))
          continue;
        if (std::optional<Accumulation> found =
                matchStoredAccumulation(*load.access.instruction, *instruction))
          store.op = found->op, store.load = load.access.instruction,
          store.kind = AccessKind::Accumulate;
      }
    }
  }

  std::optional<Polynomial> strideOf(const Site &site) const {
    return Polynomial::of(nodes, site.offset).strideAt(nodes, 0);
  }

  /// Whether each iteration plainly has elements of its own.
  bool isPlainlyExclusive(ArrayRef<Site> sites) const {
    return all_of(sites, [&](const Site &site) {
      std::optional<Polynomial> stride = strideOf(site);
      auto [rest, constant] = nodes.splitConstant(site.offset);
      auto [firstRest, firstConstant] = nodes.splitConstant(sites[0].offset);
      return stride && stride->asConstant() && nodes.traits(site.offset).counters == 1 &&
             rest == firstRest &&
             std::abs(constant - firstConstant) + std::int64_t(site.access.size()) <=
                 std::abs(*stride->asConstant()) &&
             constant >= firstConstant;
    });
  }

  /// Whether the array only ever receives one value, as a set of flags does.
  bool writesAlike(ArrayRef<Site> sites) const {
    Value *value = sites[0].access.instruction->getOperand(0);
    if (any_of(sites, [&](const Site &site) {
          return site.kind != AccessKind::Write || site.access.instruction->getOperand(0) != value;
        }))
      return false;
    auto *instruction = dyn_cast<Instruction>(value);
    return !instruction || !loops.getLoopFor(instruction->getParent());
  }

  /// Whether no element is read at the subscript at which it is written.
  static bool isNeverUpdated(ArrayRef<Site> sites) {
    return all_of(sites, [&](const Site &site) {
      return site.kind == AccessKind::Write ||
             (site.kind == AccessKind::Read && none_of(sites, [&](const Site &other) {
                return other.access.writes() && other.address.terms == site.address.terms;
              }));
    });
  }

  /// Whether a value is made from a phi in the header of a loop that `isWanted`.
  bool comesFromLoop(Value *value, bool followsLoads,
                     function_ref<bool(const Loop &)> isWanted) const {
    ValueSet sources;
    sources.insert(value);
    for (std::size_t next = 0; next < sources.size(); ++next)
      if (auto *source = dyn_cast<Instruction>(sources[next])) {
        if (isa<PHINode>(source) && loops.isLoopHeader(source->getParent()) &&
            isWanted(*loops.getLoopFor(source->getParent())))
          return true;
        if (followsLoads || !isa<LoadInst>(source))
          sources.insert(source->op_begin(), source->op_end());
      }
    return false;
  }

  /// As a sort of a row does, and not a search of a graph. This only chooses the check: that one
  /// iteration writes each element, or that all write one value.
  bool seemsToWriteOwnParts(ArrayRef<Site> sites) const {
    auto writes = make_filter_range(sites, [](const Site &site) { return site.access.writes(); });
    return all_of(writes,
                  [&](const Site &site) {
                    return comesFromLoop(site.access.pointer->get(), /*followsLoads=*/false,
                                         std::mem_fn(&Loop::isOutermost));
                  }) &&
           any_of(writes, [&](const Site &site) {
             return comesFromLoop(site.access.instruction->getOperand(0), /*followsLoads=*/true,
                                  [](const Loop &loop) { return !loop.isOutermost(); });
           });
  }

  /// Copies for each iteration are right whatever the array is, so this is a matter of speed.
  bool looksLikeScratch(Index base, ArrayRef<Site> sites) const {
    bool hasFixedWrite = false, onlyAccumulates = true, hasRead = false;
    for (const Site &site : sites) {
      std::optional<Polynomial> stride = strideOf(site);
      if (site.kind == AccessKind::Atomic || (site.access.writes() && stride && !stride->isZero()))
        return false;
      hasFixedWrite |= site.access.writes() && !varying.contains(site.access.pointer->get());
      onlyAccumulates &= site.kind == AccessKind::Accumulate || isPartOfAccumulation(site, sites);
      hasRead |= !site.access.writes();
    }
    bool startsByReading = sites[0].kind != AccessKind::Write;
    bool updatesOldValue = startsByReading && any_of(sites, [&](const Site &site) {
                             return site.access.writes() && site.address == sites[0].address;
                           });
    if (onlyAccumulates || writesAlike(sites) || updatesOldValue ||
        (startsByReading && !hasFixedWrite))
      return false;
    auto variable = code.variableSizes.find(base);
    return hasFixedWrite ||
           (variable != code.variableSizes.end() && variable->second &&
            variable->second <= (hasRead ? largestPresumedScratch : largestPresumedLastValue));
  }

  static bool isPartOfAccumulation(const Site &site, ArrayRef<Site> sites) {
    return any_of(sites, [&](const Site &store) { return store.load == site.access.instruction; });
  }

  const Section *sectionOf(Index base, SectionKind kind) const {
    auto found = find_if(
        code.sections, [&](auto &section) { return section.base == base && section.kind == kind; });
    return found == code.sections.end() ? nullptr : &*found;
  }

  /// After the nearest variable from which links lead there.
  std::string nameOfLinked(Index link) const {
    SetVector<Index> holders;
    holders.insert(link);
    for (std::size_t next = 0; next < holders.size(); ++next) {
      if (Index start = kernel.links[holders[next]].start; start != bundle::none)
        return code.nameOf(start);
      for (auto [index, holder] : enumerate(kernel.links))
        if (std::ranges::count(holder.steps, holders[next], &bundle::Link::Step::target))
          holders.insert(index);
    }
    return "value";
  }

  void chooseStorage(bundle::Array &array, Value *root, ArrayRef<Site> sites) {
    if (auto *local = dyn_cast<AllocaInst>(root)) {
      array.name = local->getName();
      array.storage = Storage::Private;
      array.isElastic = tagOf(local, Tag::Elastic).has_value();
      array.base = array.first = nodes.constant(0);
      array.bytes = nodes.binary(
          Op::Mul, nodes.resize(regions.nodeOf(local->getArraySize()), 64, false),
          nodes.constant(local->getDataLayout().getTypeAllocSize(local->getAllocatedType())));
      return;
    }
    array.base = regions.nodeOf(root);
    if (isPseudo(root, Pseudo::Linked)) {
      array.storage = Storage::Rows;
      array.isLinked = true;
      array.name = nameOfLinked(constantArgument(root)) + "[]";
      for (const Site &site : sites)
        setTag(cast<Instruction>(site.address.root), Tag::Row, kernel.arrays.size());
      return;
    }
    array.name = code.nameOf(array.base);
    if (const Section *section = sectionOf(array.base, SectionKind::Private)) {
      array.storage = Storage::Private;
      array.first = nodes.binary(Op::Sub, section->begin, section->base);
      array.bytes = section->bytes;
    } else if (nodes[array.base].op == Op::Peek) {
      array.storage = Storage::Rows;
      array.name += "[]";
      setTag(cast<Instruction>(root), Tag::Row, kernel.arrays.size());
    } else if (!nodes.traits(array.base).isUniform()) {
      throw Refusal{Reason::UntracedPointer, placeOf(sites[0].access.instruction),
                    "the array behind this pointer cannot be found before the loop"};
    } else if (!code.outlined.isWorkItem && looksLikeScratch(array.base, sites)) {
      array.storage = Storage::Scratch;
    }
  }

  /// Whether the runtime is sure to find exactly the bytes that it touches.
  bool isPlain(const Site &site) const {
    std::optional<Polynomial> stride = strideOf(site);
    bool plain = stride && !kernel.mayFail && !kernel.speculates;
    for (Index at = site.region; plain && at != 0; at = kernel.regions[at].parent) {
      const bundle::Region &region = kernel.regions[at];
      plain = region.kind == bundle::Region::Kind::Fact ||
              (region.kind == bundle::Region::Kind::Loop && nodes.traits(region.node).isUniform());
    }
    for (unsigned level = 1; plain && level < bundle::maxLoopDepth; ++level)
      plain = Polynomial::of(nodes, site.offset).strideAt(nodes, level).has_value();
    return plain && !nodes.traits(site.offset).isEstimate;
  }

  void addArray(Value *root, std::vector<Site> &sites) {
    bool isWritten = any_of(sites, [](const Site &site) { return site.access.writes(); });
    // How an explicit kernel's work-items meet is the user's business.
    bool isExclusive = !isWritten || code.outlined.isWorkItem ||
                       (isPseudo(root, Pseudo::Uniform) && isPlainlyExclusive(sites));
    if (!isExclusive)
      findAccumulations(sites);
    bundle::Array array;
    array.granule = 8;
    chooseStorage(array, root, sites);
    bool isShared = array.storage <= Storage::Rows, isAlike = isShared && writesAlike(sites);
    array.mayBeContended = isShared && !isExclusive && !isAlike;
    array.comparesWrites = array.mayBeContended && isNeverUpdated(sites) &&
                           (code.variableSizes.contains(array.base) ||
                            !all_of(sites, [](const Site &site) { return site.access.writes(); }));
    array.hasOwnParts = array.comparesWrites && seemsToWriteOwnParts(sites);
    array.wantsPartialSums =
        array.storage == Storage::Shared && sectionOf(array.base, SectionKind::Reduction);

    array.hasRecords = array.storage == Storage::Shared && any_of(sites, isToField);
    array.mayHaveBins = array.mayBeContended;
    for (const Site &site : sites) {
      array.granule = std::min<std::uint64_t>(
          {array.granule, site.access.size(), site.access.alignment.value()});
      if (isShared && isPartOfAccumulation(site, sites))
        continue;
      AccessKind kind = isAlike                  ? AccessKind::WriteAlike
                        : !isShared && site.load ? AccessKind::Write
                                                 : site.kind;
      array.wantsPartialSums &=
          kind == AccessKind::Accumulate && site.op == bundle::Operator::Add &&
          site.access.type->isFloatingPointTy() && site.access.type == sites[0].access.type;
      array.mayHaveBins &= kind == AccessKind::Accumulate && site.op == bundle::Operator::Add &&
                           site.access.size() >= 4 && site.access.type == sites[0].access.type;
      setTag(site.access.instruction, Tag::Access, kernel.accesses.size());
      if (kind == AccessKind::Accumulate)
        setTag(site.load, Tag::Access, kernel.accesses.size());
      // A guarded store's load runs more often than the store.
      Index region = kind == AccessKind::Accumulate &&
                             site.load->getParent() != site.access.instruction->getParent()
                         ? partlyRunning(regions.regionOf(site.load->getParent()))
                         : site.region;
      Site placed = site;
      placed.region = region;
      kernel.accesses.push_back({kind, site.op, Index(kernel.arrays.size()), region, site.offset,
                                 unsigned(site.access.size()),
                                 array.storage != Storage::Shared || !isPlain(placed),
                                 placeOf(site.access.instruction).line});
    }
    kernel.arrays.push_back(array);
  }

  Index partlyRunning(Index region) {
    kernel.regions.push_back({bundle::Region::Kind::Guard, region, nodes.unknown(1)});
    return kernel.regions.size() - 1;
  }

  void addCosts() {
    std::map<Index, unsigned> costs;
    for (Instruction &instruction : instructions(code.function)) {
      const Loop *loop = loops.getLoopFor(instruction.getParent());
      auto *call = dyn_cast<CallInst>(&instruction);
      kernel.callsMath |= call && !mathFunctionOf(*call).empty() &&
                          !is_contained({"fabs", "fma", "fmin", "fmax"}, mathFunctionOf(*call));
      kernel.dividesByArgument |= instruction.isIntDivRem() &&
                                  !isa<Constant>(instruction.getOperand(1)) &&
                                  code.uniformNode(instruction.getOperand(1));
      if (loop)
        costs[regions.regionOf(loop->getHeader())] += cyclesOf(instruction);
    }
    kernel.costs.resize(kernel.regions.size());
    for (auto [region, cost] : costs)
      kernel.costs[region] = cost;
  }

  LoopCode &code;
  bundle::Kernel &kernel;
  Expressions &nodes;
  DominatorTree dominators;
  LoopInfo loops;
  Regions regions;
  ValueSet varying;
  DenseMap<std::uint64_t, Value *> linkedRoots;
};

} // namespace

bool fitsPrivateMemory(const AllocaInst &local) {
  constexpr std::uint64_t largest = 4096;
  std::optional<TypeSize> size = local.getAllocationSize(local.getDataLayout());
  return size && *size <= largest;
}

void describeMemory(LoopCode &code) { Describer(code).run(); }

} // namespace tornado
