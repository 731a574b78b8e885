// Plugs the optional features into the core, which knows only their interfaces. Task schedules,
// explicit kernels and library calls need nothing here, since the program calls them itself.
#include "Checks/Checker.h"
#include "HandWritten/ReplacingExecutor.h"
#include "Libraries/LibraryVariant.h"
#include "Slices/SlicingExecutor.h"
#include "Support/Settings.h"

namespace tornado::runtime {

std::unique_ptr<Inspector> makeInspector(Launcher &launcher) {
  return settings().checks.any() ? std::make_unique<Checker>(launcher) : nullptr;
}

std::unique_ptr<Executor> makeReplacingExecutor() { return std::make_unique<ReplacingExecutor>(); }

std::unique_ptr<Executor> makeSlicingExecutor() { return std::make_unique<SlicingExecutor>(); }

std::unique_ptr<Substitute> findSubstitute(const Plan &plan, Queue &queue, Account account) {
  auto library =
      std::make_unique<LibraryVariant>(plan, Routine::Venue{plan.target.device, queue, account});
  return library->hasOperands() ? std::move(library) : nullptr;
}

} // namespace tornado::runtime
