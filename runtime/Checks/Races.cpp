#include "Checks/Judges.h"

#include "Checks/Verdicts.h"

namespace tornado::runtime {
namespace {

bool isUpdate(const Visit &visit) {
  return visit.use >= Visit::Atomic && visit.use < Visit::Scratch;
}

bool conflict(const Visit &a, const Visit &b, bool hasChanged) {
  if (a.stamp == b.stamp || a.use == b.use)
    return false;
  if (isUpdate(a) && isUpdate(b))
    return a.use != Visit::Atomic && b.use != Visit::Atomic;
  // The pivot's row in a search for shortest paths is such a case.
  bool readsWhatStays =
      !hasChanged && (a.use == Visit::Read || b.use == Visit::Read) && (isUpdate(a) || isUpdate(b));
  return !readsWhatStays;
}

std::string verbFor(const bundle::Access &access) {
  return access.kind >= bundle::Access::Kind::Accumulate ? "updates"
         : access.writes()                               ? "writes"
                                                         : "reads";
}

[[noreturn]] void reportConflict(CheckedRun &run, std::uintptr_t address, const Visit &earlier,
                                 const Visit &later) {
  auto elementFor = [&](const Visit &visit) {
    return run.elementAt(run.kernel.accesses[visit.access].array,
                         run.startOf(visit.access, address).value_or(address));
  };
  const bundle::Access &first = run.kernel.accesses[earlier.access],
                       &second = run.kernel.accesses[later.access];
  std::string secondUse =
      verbFor(second) + ' ' + (elementFor(earlier) == elementFor(later) ? "it" : elementFor(later));
  if (verbFor(first) == verbFor(second))
    secondUse += isUpdate(later) ? " with another operator" : " with another value";
  reportFinding({.races = true},
                run.title + " is not parallel: " + run.iterationName(earlier.stamp) + ' ' +
                    verbFor(first) + ' ' + elementFor(earlier) + " at " +
                    run.loop.placeOf(earlier.access) + ", and " + run.iterationName(later.stamp) +
                    ' ' + secondUse + " at " + run.loop.placeOf(later.access));
}

} // namespace

void judgeSharedCell(CheckedRun &run, const SharedCell &cell) {
  for (const Visit &earlier : cell.visits)
    for (const Visit &later : cell.visits)
      if (earlier.stamp < later.stamp && conflict(earlier, later, cell.hasChanged))
        reportConflict(run, cell.address, earlier, later);
}

void judgeSharedScalar(CheckedRun &run, const SharedScalar &scalar) {
  const bundle::CheckData::EarlyRead &read = run.loop.data.earlyReads[scalar.earlyRead];
  std::string text = run.iterationName(scalar.writer) + " writes '" + read.scalar + "' at " +
                     read.writtenAt + ", and " + run.iterationName(scalar.reader) +
                     " reads it at " + read.readAt + " without having written it";
  if (settings().checks.races && run.kernel.trustedDepth > 0)
    reportFinding({.races = true}, run.title + " is not parallel: " + text);
  reportGap({.bounds = true}, "all of " + run.title, "it is not parallel", text);
}

void reportAliasedScalars(CheckedRun &run) {
  auto compare = [&](std::uintptr_t scalar, bool isWritten) {
    for (Index index = 0; index < run.kernel.accesses.size(); ++index)
      if (const bundle::Access &access = run.kernel.accesses[index];
          (isWritten || access.writes()) && run.startOf(index, scalar))
        reportGap({.races = true}, "'" + run.kernel.arrays[access.array].name + "' in " + run.title,
                  "it may hold a scalar that the loop also uses by another name");
  };
  for (const Uniforms::Load &load : run.uniforms.loads)
    compare(load.bytes.begin, false);
  for (const bundle::Result &result : run.kernel.results)
    compare(run.uniforms.valueOf(result.address), true);
}

} // namespace tornado::runtime
