#include "tornado/Bundle/CheckData.h"

#include "tornado/Bundle/Archive.h"

#include <algorithm>

namespace tornado::bundle {

template <class Archive> void fields(Archive &archive, CheckData::Counter &counter) {
  archive(counter.name, counter.first, counter.step, counter.isSigned);
}

template <class Archive> void fields(Archive &archive, CheckData::Array &array) {
  archive(array.elementSize, array.copy);
}

template <class Archive> void fields(Archive &archive, CheckData::EarlyRead &read) {
  archive(read.scalar, read.readAt, read.writtenAt, read.stamp);
}

template <class Archive> void fields(Archive &archive, CheckData::Access &access) {
  archive(access.content, access.file);
}

template <class Archive> void fields(Archive &archive, CheckData::OwnAccess &access) {
  archive(access.array, access.file, access.line, access.size, access.elementSize,
          access.arrayBytes, access.writes);
}

template <class Archive> void fields(Archive &archive, CheckData::Result &result) {
  archive(result.content, result.accumulates, result.copy);
}

template <class Archive> void fields(Archive &archive, CheckData &data) {
  archive(data.conflict, data.tracer, data.counters, data.arrays, data.accesses, data.results,
          data.ownAccesses, data.earlyReads, data.roundsSingles, data.roundsDoubles,
          data.decidesByRounded, data.seesAtomicOrder);
}

static bool fits(const CheckData &data, const Kernel &kernel) {
  auto hasNodes = [&](const CheckData::Counter &counter) {
    return counter.name.empty() || std::max(counter.first, counter.step) < kernel.nodes.size();
  };
  return !data.counters.empty() && data.counters.size() <= kernel.nest.size() &&
         data.arrays.size() == kernel.arrays.size() &&
         data.accesses.size() == kernel.accesses.size() &&
         data.results.size() == kernel.results.size() &&
         std::ranges::all_of(data.counters, hasNodes) &&
         std::ranges::count(data.arrays, 0U, &CheckData::Array::elementSize) == 0 &&
         std::ranges::count(data.ownAccesses, 0U, &CheckData::OwnAccess::elementSize) == 0;
}

std::string write(const CheckData &data) {
  Writer writer;
  writer(data);
  return writer.text;
}

CheckData readCheckData(const Loop &loop) {
  CheckData data;
  Reader reader(loop.checkData);
  reader(data);
  if (loop.refusal.empty() && !fits(data, loop.kernel))
    throw FormatError("the data for checks does not fit its kernel");
  return data;
}

} // namespace tornado::bundle
