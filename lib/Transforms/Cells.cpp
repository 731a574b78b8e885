#include "FixedAccesses.h"

#include <llvm/IR/ConstantRange.h>

#include <set>

using namespace llvm;

namespace tornado {
namespace {

/// Accesses that overlap each other, in order of their offsets.
using Cluster = SmallVector<const FixedAccess *>;

std::vector<Cluster> findClusters(std::vector<FixedAccess> &accesses) {
  sort(accesses,
       [](auto &a, auto &b) { return std::tie(a.base, a.offset) < std::tie(b.base, b.offset); });
  std::vector<Cluster> clusters;
  std::int64_t end = 0;
  for (const FixedAccess &access : accesses) {
    if (clusters.empty() || clusters.back()[0]->base != access.base || access.offset >= end) {
      clusters.emplace_back();
      end = access.offset;
    }
    clusters.back().push_back(&access);
    end = std::max(end, access.end());
  }
  return clusters;
}

/// Clang loads a `bool` as a byte, with the range of its values.
bool isBool(const Cluster &cluster) {
  return all_of(cluster, [](auto *member) { return member->access.type->isIntegerTy(8); }) &&
         any_of(cluster, [](auto *member) {
           MDNode *range = member->access.instruction->getMetadata(LLVMContext::MD_range);
           return range && getConstantRangeFromMetadata(*range).getUnsignedMax() == 1;
         });
}

/// The type in which a piece is computed with: copies see only integers.
Type *typeOfPiece(const Cluster &cluster, std::int64_t offset, std::int64_t size) {
  Type *type = IntegerType::get(cluster[0]->access.type->getContext(), size * 8);
  for (const FixedAccess *member : cluster)
    if (member->offset == offset && member->end() == offset + size &&
        !member->access.type->isIntegerTy())
      type = member->access.type;
  return type;
}

class Promoter {
public:
  Promoter(LoopCode &code, const Cluster &cluster)
      : code(code), cluster(cluster), begin(cluster[0]->offset) {
    for (const FixedAccess *member : cluster)
      cuts.insert({member->offset, member->end()});
  }

  void run() {
    IRBuilder<> builder(&code.function.getEntryBlock().front());
    name = nameAt(code, *cluster[0]);
    bool holdsBool = isBool(cluster);
    Type *type = holdsBool          ? builder.getInt1Ty()
                 : cuts.size() == 2 ? typeOfPiece(cluster, begin, *cuts.rbegin() - begin)
                                    : ArrayType::get(builder.getInt8Ty(), *cuts.rbegin() - begin);
    local = builder.CreateAlloca(type, nullptr, name);
    for (auto cut = cuts.begin(); std::next(cut) != cuts.end(); ++cut)
      for (std::int64_t at = *cut, size = 0; at < *std::next(cut); at += size) {
        size = bit_floor<std::uint64_t>(*std::next(cut) - at);
        addCell(at, size, holdsBool ? type : typeOfPiece(cluster, at, size));
      }
    for (const FixedAccess *member : cluster)
      redirect(*member, holdsBool);
  }

private:
  Value *pointerTo(std::int64_t offset, IRBuilder<> &builder) const {
    return builder.CreateConstInBoundsGEP1_64(builder.getInt8Ty(), local, offset - begin);
  }

  void addCell(std::int64_t offset, unsigned size, Type *type) {
    Index base = cluster[0]->base;
    Index address = code.nodes.binary(Op::Add, base, code.nodes.constant(offset));
    Index initial =
        code.nodes.resize(code.nodes.unary(Op::Load, size * 8, address), nodeBits(type), false);
    code.names[initial] = name;
    const bundle::Node &owner = code.nodes[base];
    code.cells.push_back(
        {name, address, size,
         owner.op == Op::ObjectAddress && code.outlined.objects[owner.immediate].isUnusedAfter});

    IRBuilder<> builder(local->getNextNode());
    builder.CreateAlignedStore(code.uniformValue(initial, type), pointerTo(offset, builder),
                               Align(1));
    for (BasicBlock &block : code.function)
      if (isa<ReturnInst>(block.getTerminator())) {
        builder.SetInsertPoint(block.getTerminator());
        createPseudo(builder, Pseudo::Result, builder.getVoidTy(),
                     {builder.getInt32(code.cells.size() - 1),
                      builder.CreateAlignedLoad(type, pointerTo(offset, builder), Align(1))});
      }
  }

  void redirect(const FixedAccess &member, bool holdsBool) {
    Instruction *instruction = member.access.instruction;
    IRBuilder<> builder(instruction);
    if (!holdsBool)
      return member.access.pointer->set(pointerTo(member.offset, builder));
    if (auto *store = dyn_cast<StoreInst>(instruction))
      builder.CreateStore(builder.CreateTrunc(store->getValueOperand(), builder.getInt1Ty()),
                          local);
    else
      instruction->replaceAllUsesWith(builder.CreateZExt(
          builder.CreateLoad(builder.getInt1Ty(), local), instruction->getType()));
    instruction->eraseFromParent();
  }

  LoopCode &code;
  const Cluster &cluster;
  std::int64_t begin;
  std::set<std::int64_t> cuts;
  std::string name;
  AllocaInst *local = nullptr;
};

} // namespace

bool promoteCells(LoopCode &code) {
  FixedAccesses accesses(code);
  std::vector<Cluster> clusters = findClusters(accesses.fixed);
  erase_if(clusters, [&](const Cluster &cluster) {
    return cluster[0]->base == bundle::none ||
           none_of(cluster, [](auto *member) { return member->access.writes(); }) ||
           any_of(cluster, [&](auto *member) {
             return member->access.instruction->isAtomic() ||
                    accesses.meetsVarying(*member, /*onlyWrites=*/false);
           });
  });
  for (const Cluster &cluster : clusters) {
    noteCopies(code, cluster, /*areCells=*/true);
    Promoter(code, cluster).run();
  }
  return !clusters.empty();
}

} // namespace tornado
