#include "LoopCompiler.h"

#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/Inspect.h"
#include "tornado/CodeGen/Kernel.h"
#include "tornado/Support/Faults.h"
#include "tornado/Support/Text.h"

#include <llvm/ADT/StringExtras.h>
#include <llvm/IR/DebugInfo.h>
#include <llvm/IR/Module.h>
#include <llvm/Linker/Linker.h>

namespace tornado {
namespace {

std::string describe(const StateField &field) {
  constexpr const char *operators[] = {"+", "*", "&", "|", "^", "min", "max", "min", "max"};
  switch (field.kind) {
  case StateField::Kind::Follower:
    return "is private, and keeps the value of the iteration that decides it";
  case StateField::Kind::All:
    return "is a reduction by &&";
  case StateField::Kind::Any:
    return "is a reduction by ||";
  default:
    return std::string(field.isScanned ? "is a scan by " : "is a reduction by ") +
           operators[int(field.op)];
  }
}

std::string describeNest(const bundle::Kernel &kernel) {
  auto dimensions = [](std::size_t count) {
    return std::to_string(count) + (count == 1 ? " dimension" : " dimensions");
  };
  if (kernel.carried == bundle::Carried::Wavefront)
    return "each anti-diagonal, where a launch proves that safe";
  if (kernel.trustedDepth == 0)
    return "up to " + dimensions(kernel.nest.size()) + " where a launch proves it independent";
  if (kernel.nest.size() == kernel.trustedDepth)
    return dimensions(kernel.trustedDepth);
  return dimensions(kernel.trustedDepth) + ", or in " + std::to_string(kernel.nest.size()) +
         " if its inner loops prove independent at launch";
}

std::vector<Diagnostic> remarkOn(const bundle::Loop &loop, const Place &place,
                                 const LoopCode &code) {
  const bundle::Kernel &kernel = loop.kernel;
  std::string message =
      bundle::nounFor(loop.origin) + (' ' + quote(loop.name + loop.instantiation));
  if (loop.parts.size() == 1)
    return {
        {Severity::Remark, place,
         message + " and the " +
             (kernel.fusedDepth == 2 ? "loop" : std::to_string(kernel.fusedDepth - 1) + " loops") +
             " around it run as one kernel where a launch proves that safe"}};
  if (loop.origin == bundle::Origin::Fused)
    return {{Severity::Remark, place,
             message + " and the " +
                 (loop.parts.size() == 2 ? "next"
                                         : std::to_string(loop.parts.size() - 1) + " after it") +
                 " run as one kernel where a launch proves that safe"}};
  message += code.outlined.isWorkItem
                 ? " can run on a device, with " + std::to_string(kernel.groups.localBytes) +
                       " bytes of local memory"
                 : " has a kernel, parallel in " + describeNest(kernel);
  std::vector<Diagnostic> group{{Severity::Remark, place, message}};
  std::set<std::string> mentioned;
  auto note = [&](const std::string &name, const std::string &what) {
    if (mentioned.insert(name).second)
      group.push_back({Severity::Note, {place.file, place.line, 0}, quote(name) + ' ' + what});
  };
  for (auto [index, array] : llvm::enumerate(kernel.arrays))
    note(array.name, "is " + bundle::describeUse(kernel, index));
  for (const StateField &field : code.state)
    if (field.kind != StateField::Kind::Stamp)
      note(field.name, describe(field));
  for (const NamedReduction &reduction : code.outlined.reductions)
    note(code.outlined.objects[reduction.object].name, "is a reduction by a function");
  for (const Cell &cell : code.cells)
    note(cell.name, cell.isUnusedAfter ? "is private" : "is private, and keeps its last value");
  if (kernel.tiled.columns != bundle::none || !kernel.crew.loops.empty() ||
      kernel.phased.loops.size() > kernel.nest.size())
    group.push_back({Severity::Note,
                     {place.file, place.line, 0},
                     kernel.product.left != bundle::none
                         ? "it is a matrix product, and can run in tiles or in a library"
                     : kernel.tiled.columns != bundle::none
                         ? "it is a contraction, and can run in tiles"
                         : "several work-items can share its inner loops"});
  if (kernel.mayFail)
    group.push_back({Severity::Note,
                     {place.file, place.line, 0},
                     "if an iteration fails, the host runs the loop again"});
  return group;
}

const OutlinedObject *objectAt(const LoopCode &code, Index address) {
  Index base = code.nodes.splitConstant(address).first;
  if (base == bundle::none)
    return nullptr;
  const bundle::Node &node = code.nodes[base];
  return node.op == Op::ObjectAddress ? &code.outlined.objects[node.immediate] : nullptr;
}

/// One thread stands in for its team, and the others would miss their share of such an array.
void refuseThreadsArrays(LoopCode &code) {
  for (const bundle::Access &access : code.kernel.accesses) {
    const bundle::Array &array = code.kernel.arrays[access.array];
    const OutlinedObject *object = objectAt(code, array.base);
    if (object && object->isPerThread && array.storage == bundle::Storage::Shared &&
        access.kind == bundle::Access::Kind::Write)
      throw Refusal{Reason::ThreadNumber, placeOfAccess(code, access),
                    "each thread keeps its part of the results in its own " + quote(array.name)};
  }
}

/// A launch can prove the order of a fusion's accesses only for a plain nest over plain arrays.
/// Loops that only enclose another keep the order within each of its iterations.
void checkFusion(const LoopCode &code, unsigned depth, bool onlyEncloses) {
  const bundle::Kernel &kernel = code.kernel;
  if (kernel.mayFail || kernel.nest.size() < depth ||
      (code.loops.size() != depth && !onlyEncloses) ||
      llvm::any_of(llvm::ArrayRef(kernel.nest).take_front(depth),
                   [&](Index region) {
                     return !code.nodes.traits(kernel.regions[region].node).isUniform();
                   }) ||
      llvm::any_of(kernel.arrays,
                   [](auto &array) { return array.storage != bundle::Storage::Shared; }) ||
      llvm::any_of(code.cells, [&](const Cell &cell) {
        return !objectAt(code, cell.address) || !objectAt(code, cell.address)->isCopy;
      }))
    throw Refusal{Reason::Unproved, {}, "its loops cannot run as one"};
  unsigned outerCounters = onlyEncloses ? (1U << (depth - 1)) - 1 : 0;
  for (const bundle::Access &access : kernel.accesses)
    if (access.writes() && ~code.nodes.traits(access.offset).counters & outerCounters)
      throw Refusal{Reason::Dependence, {}, "its outer loops write the same elements again"};
}

} // namespace

Judgement LoopCompiler::judge(const Place &place, const Outlined &outlined,
                              std::vector<ArrayPair> &keptApart) {
  Judgement judgement;
  confineFaults(place, bundle::Origin::Found, [&] {
    LoopCode code(*module.getFunction(outlined.function), outlined);
    lowering.lower(code);
    judgement = judgeIndependence(code);
    llvm::append_range(keptApart, pairsOfArrays(code.kernel));
  });
  return judgement;
}

LoopCompiler::LoopCompiler(llvm::Module &module, GlobalFinder findGlobal, Reporter &reporter,
                           const ReportOptions &options)
    : module(module),
      lowering(std::move(findGlobal), [this](llvm::StringRef function) { supply(function.str()); }),
      reporter(reporter), options(options) {}

void LoopCompiler::supply(const std::string &function) {
  if (hasLibrary || !deviceLibraryDefines(function))
    return;
  hasLibrary = true;
  std::unique_ptr<llvm::Module> library = compileDeviceLibrary(module.getContext());
  llvm::StripDebugInfo(*library);
  library->getModuleFlagsMetadata()->eraseFromParent();
  library->setDataLayout(module.getDataLayout());
  library->setTargetTriple(module.getTargetTriple());
  for (llvm::Function &own : *library) {
    llvm::GlobalValue *users = module.getNamedValue(own.getName());
    // `lcong48` changes the constants of these generators.
    bool isChanged = own.getName().ends_with("rand48") && module.getNamedValue("lcong48");
    if (users && !own.isDeclaration() &&
        (!users->isDeclaration() || users->getValueType() != own.getFunctionType() || isChanged))
      own.setLinkage(llvm::GlobalValue::InternalLinkage);
  }
  if (llvm::Linker::linkModules(module, std::move(library)))
    throw std::runtime_error("the device library does not link");
}

void LoopCompiler::compile(bundle::Loop &loop, const Place &place, const Outlined &outlined,
                           FloatingPoint floatingPoint, unsigned depth) {
  confineFaults(place, loop.origin,
                [&] { makeKernel(loop, place, outlined, floatingPoint, depth); });
}

void LoopCompiler::makeKernel(bundle::Loop &loop, const Place &place, const Outlined &outlined,
                              FloatingPoint floatingPoint, unsigned depth) {
  LoopCode code(*module.getFunction(outlined.function), outlined);
  try {
    lowering.lower(code);
  } catch (const Refusal &) {
    loop.checkData = code.checkData.conflict.empty() ? "" : bundle::write(code.checkData);
    throw;
  }
  refuseThreadsArrays(code);
  if (loop.origin == bundle::Origin::Found)
    judgeIndependence(code);
  else if (loop.origin == bundle::Origin::Fused)
    checkFusion(code, code.kernel.fusedDepth = depth, loop.parts.size() == 1);
  if (code.roundsEachStep)
    floatingPoint.fast = floatingPoint.contract = false;
  KernelParts parts{loop.name + loop.instantiation + ", from " + loop.file + ':' +
                        std::to_string(loop.line),
                    floatingPoint,
                    {},
                    {}};
  for (const NamedReduction &reduction : outlined.reductions)
    lowering.lowerCombiner(*parts.combiners.emplace_back(module.getFunction(reduction.combiner)));
  if (outlined.isWorkItem) {
    parts.bodies = {lowering.makeBody(code, code.nest.size())};
  } else {
    for (unsigned levels = 1; levels <= code.nest.size(); ++levels)
      parts.bodies.push_back(lowering.makeBody(code, levels));
    parts.phased = lowering.makePhasedBody(code);
    if (code.kernel.carried == bundle::Carried::Scan) {
      parts.increment = lowering.makeIncrement(code);
    } else if (code.kernel.carried == bundle::Carried::Nothing) {
      parts.crew = lowering.makeCrewBody(code);
      parts.tiles = lowering.makeTileParts(code);
      // The others share out whole loops, which gains more.
      if (!parts.phased && !parts.crew)
        parts.lookahead = lowering.makeLookaheadBody(code);
    }
  }

  // A fusion is not used while checks are on, and an explicit kernel is not checked.
  parts.wantsTracer = loop.origin != bundle::Origin::Fused && !outlined.isWorkItem;

  loop.kernel = emitKernel(code, parts);
  if (parts.wantsTracer)
    loop.checkData = bundle::write(code.checkData);
  loop.refusal.clear();
  bundle::verify(loop.kernel);
  if (options.remarks)
    reporter.report(remarkOn(loop, place, code));
}

void refuse(bundle::Loop &loop, const Place &place, const Refusal &refusal, Reporter &reporter,
            const ReportOptions &options) {
  loop.refusal = refusal.summary();
  if (bundle::isAttempt(loop.origin) && refusal.reason != Reason::InternalFault)
    return;
  reporter.report(refusal.explain(bundle::nounFor(loop.origin), loop.name + loop.instantiation,
                                  place, options.strict ? Severity::Error : Severity::Warning));
}

} // namespace tornado
