#include "Checks/Judges.h"

#include "Checks/Verdicts.h"
#include "Host/Mappings.h"

namespace tornado::runtime {
namespace {

std::string accessText(CheckedRun &run, const Stray &stray, bool writes, const std::string &element,
                       const std::string &place) {
  return run.iterationName(stray.stamp) + (writes ? " writes " : " reads ") + element + " at " +
         place;
}

/// The elements that lie in the object, counted from the base.
std::string extentText(const std::string &name, unsigned elementSize, std::uintptr_t base,
                       ByteRange object) {
  auto first = std::int64_t(ceilDivide(std::int64_t(object.begin - base), elementSize)),
       end = std::int64_t(floorDivide(std::int64_t(object.end - base), elementSize));
  if (first >= end)
    return "which has " + std::to_string(sizeOf(object)) + " bytes";
  return "which holds " + elementName(name, 1, first) + " to " + elementName(name, 1, end - 1);
}

void reportOutside(CheckedRun &run, const std::string &access, bool writes,
                   const std::string &where) {
  if (!settings().checks.bounds)
    return reportGap({.races = true}, "all of " + run.title, "an access leaves its object", access);
  if (run.kernel.speculates && !writes)
    return reportGap({.bounds = true, .races = true}, "all of " + run.title,
                     "its kernel makes a read that the host's loop may not", access);
  reportFinding({.bounds = true}, run.title + ": " + access + ", " + where);
}

void judgeOwnStray(CheckedRun &run, const Stray &stray) {
  const bundle::CheckData::OwnAccess &access =
      run.loop.data.ownAccesses.at(stray.access - run.kernel.accesses.size());
  reportOutside(run,
                accessText(run, stray, access.writes,
                           elementName(access.array, access.elementSize, stray.offset),
                           access.file + ':' + std::to_string(access.line)),
                access.writes,
                "outside its variable, " +
                    extentText(access.array, access.elementSize, 0, {0, access.arrayBytes}));
}

} // namespace

void judgeStray(CheckedRun &run, const Stray &stray) {
  if (stray.access >= run.kernel.accesses.size())
    return judgeOwnStray(run, stray);
  const bundle::Access &access = run.kernel.accesses[stray.access];
  const bundle::Array &array = run.kernel.arrays[access.array];
  const ArrayUse &use = run.footprint.arrays[access.array];
  std::string text =
      accessText(run, stray, access.writes(), run.loop.elementAt(access.array, stray.offset),
                 run.loop.placeOf(stray.access));

  // The tracer knows nothing of a row that it was not given, not even its pointer.
  auto row = use.rows.find(stray.base);
  if (array.storage != bundle::Storage::Rows || row != use.rows.end()) {
    std::optional<Object> object = run.objectOf(
        access.array, stray.base, row == use.rows.end() ? use.bytes : row->second.bytes);
    ByteRange bytes{stray.base + stray.offset, stray.base + stray.offset + access.size};
    if (object && (isEmpty(bytes) || !contains(object->bytes, bytes)))
      return reportOutside(run, text, access.writes(),
                           "outside " + std::string(object->phrase) + ", " +
                               extentText(array.name,
                                          run.loop.data.arrays[access.array].elementSize,
                                          stray.base, object->bytes));
    if (!isReadable(bytes))
      return reportOutside(run, text, access.writes(), "where the program has no memory");
  }
  reportGap({.bounds = true, .races = true}, "all of " + run.title,
            "a subscript of '" + array.name + "' goes where the launch did not foresee", text);
}

void reportUnknownObjects(const CheckedRun &run) {
  for (Index array = 0; array < run.kernel.arrays.size(); ++array) {
    bool isKnown = true;
    forEachPart(run.footprint, array, [&](std::uintptr_t base, ByteRange used) {
      isKnown = isKnown && run.objectOf(array, base, used);
    });
    if (!isKnown)
      reportGap({.bounds = true}, "'" + run.kernel.arrays[array].name + "' in " + run.title,
                run.footprint.arrays[array].rows.empty()
                    ? "its size is not known; give it in an 'in' or 'inout' clause"
                    : "the sizes of its rows are not known");
  }
}

} // namespace tornado::runtime
