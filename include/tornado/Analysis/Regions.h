#ifndef TORNADO_ANALYSIS_REGIONS_H
#define TORNADO_ANALYSIS_REGIONS_H

#include "tornado/Analysis/Address.h"
#include "tornado/Analysis/LoopCode.h"

#include <llvm/Analysis/LoopInfo.h>
#include <llvm/IR/Dominators.h>

namespace tornado {

/// Describes the loop's values as expressions, and its blocks as regions of the bundle.
class Regions {
public:
  Regions(LoopCode &code, const llvm::LoopInfo &loops, const llvm::DominatorTree &dominators);

  Index nodeOf(llvm::Value *value);
  /// In bytes from the root.
  Index offsetOf(const Address &address);
  Index regionOf(llvm::BasicBlock *block);

  /// Whether an earlier store of the iteration has written what this load reads.
  bool rereads(llvm::Instruction *load) const;

private:
  void findSteeringLoads();
  Index computeNode(llvm::Instruction &instruction);
  Index nodeOfPhi(llvm::PHINode &phi);
  Index nodeOfChoices(llvm::PHINode &phi);
  bool isChosen(Index node) const;
  Index nodeOfLoad(llvm::LoadInst &load);
  Index addRegion(bundle::Region::Kind kind, Index parent, Index node);
  Index regionOfLoop(const llvm::Loop &loop);

  /// The block before this one that runs at most as often, and in the same iteration.
  llvm::BasicBlock *leaderOf(llvm::BasicBlock *block) const;
  /// Whether the block runs, given that its leader does. `none` for always.
  Index conditionOf(llvm::BasicBlock *block);
  Index conditionOfEdge(llvm::BasicBlock *leader, llvm::BasicBlock *from, llvm::BasicBlock *to);
  bool alwaysFollows(llvm::BasicBlock *block, llvm::BasicBlock *leader) const;

  LoopCode &code;
  Expressions &nodes;
  const llvm::LoopInfo &loops;
  const llvm::DominatorTree &dominators;
  std::vector<std::pair<llvm::Instruction *, Address>> stores;
  /// The loads that addresses and trip counts depend on. Other loaded values stay unknown.
  llvm::DenseSet<llvm::Value *> steering;
  /// The nodes of variables whose choices are known, which bounds them without a type's help.
  llvm::DenseSet<Index> chosen;
  llvm::DenseMap<llvm::Value *, Index> nodeByValue, regionByBlock, conditionByBlock;
};

} // namespace tornado

#endif
