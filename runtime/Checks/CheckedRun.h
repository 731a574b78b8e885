#ifndef TORNADO_RUNTIME_CHECKS_CHECKEDRUN_H
#define TORNADO_RUNTIME_CHECKS_CHECKEDRUN_H

#include "Checks/CheckedLoop.h"
#include "Footprint/Uniforms.h"
#include "Planning/Demands.h"

namespace tornado::runtime {

/// The memory that a pointer may reach.
struct Object {
  ByteRange bytes;
  /// As in "its heap block".
  const char *phrase = "";
};

/// One run of a loop, as all checks see it before it starts.
class CheckedRun {
public:
  /// `lives` are the local variables of guarded callers. Throws Fallback.
  CheckedRun(const CheckedLoop &loop, const Arguments &arguments, const tornado_life *lives);
  CheckedRun(const CheckedRun &) = delete;
  CheckedRun &operator=(const CheckedRun &) = delete;

  /// The object behind an array's base, or behind one of its rows, where the loop may use `used`.
  std::optional<Object> objectOf(Index array, std::uintptr_t base, ByteRange used) const;
  /// The pointer that leads to an address: the array's base, or that of one of its rows.
  std::uintptr_t baseFor(Index array, std::uintptr_t address) const;
  /// As in `a[7]`.
  std::string elementAt(Index array, std::uintptr_t address) const;
  /// Where the access starts if it covers this byte, or nothing if it cannot.
  std::optional<std::uintptr_t> startOf(Index access, std::uintptr_t byte) const;
  /// As in "iteration i=7", for the rank in sequential order, from 1.
  std::string iterationName(std::uint64_t stamp);

  const CheckedLoop &loop;
  const bundle::Kernel &kernel;
  /// The loop's name and place.
  const std::string title;
  Uniforms uniforms;
  Evaluator evaluator;
  const Footprint footprint;
  const Demands demands;

private:
  std::optional<Object> declaredObject(Index array, std::uintptr_t base) const;
  std::optional<Object> objectAt(std::uintptr_t address) const;

  const Arguments &arguments;
  const tornado_life *lives;
  /// The sections of clauses, by the nodes of their pointers.
  std::map<Index, ByteRange> sections;
};

/// Calls `visit(base, bytes)` for an array in the host's memory, or for each of its rows.
template <class Visitor> void forEachPart(const Footprint &footprint, Index array, Visitor visit) {
  const ArrayUse &use = footprint.arrays[array];
  if (!isEmpty(use.bytes) &&
      footprint.model.kernel.arrays[array].storage != bundle::Storage::Private)
    visit(use.base, use.bytes);
  for (const auto &[pointer, row] : use.rows)
    visit(pointer, row.bytes);
}

} // namespace tornado::runtime

#endif
