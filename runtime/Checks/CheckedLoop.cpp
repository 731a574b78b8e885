#include "Checks/CheckedLoop.h"

#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"

namespace tornado::runtime {
namespace {

constexpr const char *traceHelpers =
#include "Trace.cl.inc"
    ;

bundle::Loop withTracer(bundle::Loop loop, const bundle::CheckData &data) {
  loop.kernel.pieces = {traceHelpers + data.tracer};
  loop.kernel.variants = {{.kind = bundle::Variant::Kind::Tracer, .pieces = {0}}};
  for (bundle::Access &access : loop.kernel.accesses)
    access.checkable = true;
  return loop;
}

} // namespace

const CheckedLoop &CheckedLoop::of(const LoadedLoop &loaded) {
  using Table = std::map<std::size_t, CheckedLoop>;
  static constinit ForkSafeMutex mutex;
  static constinit Lazy<Table> loops;
  std::lock_guard lock(mutex);
  Table &table = loops.get([] { return Table(); });
  return table.try_emplace(loaded.number, loaded.model.loop).first->second;
}

CheckedLoop::CheckedLoop(const bundle::Loop &loop)
    : data(bundle::readCheckData(loop)), traced(withTracer(loop, data)), model(traced) {}

std::string CheckedLoop::placeOf(Index access) const {
  unsigned line = model.kernel.accesses[access].line;
  return line ? data.accesses[access].file + ':' + std::to_string(line)
              : traced.file + ':' + std::to_string(traced.line);
}

std::string CheckedLoop::elementAt(Index array, std::int64_t offset) const {
  return elementName(model.kernel.arrays[array].name, data.arrays[array].elementSize, offset);
}

std::string elementName(const std::string &array, unsigned elementSize, std::int64_t offset) {
  auto index = std::int64_t(floorDivide(offset, elementSize));
  std::string name = array + '[' + std::to_string(index) + ']';
  std::int64_t within = offset - index * elementSize;
  return within ? "byte " + std::to_string(within) + " of " + name : name;
}

} // namespace tornado::runtime
