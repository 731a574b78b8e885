// The inspector for TORNADO_CHECK.
#ifndef TORNADO_RUNTIME_CHECKS_CHECKER_H
#define TORNADO_RUNTIME_CHECKS_CHECKER_H

#include "Guards/Inspector.h"

namespace tornado::runtime {

class CheckedRun;
class Comparison;
class ResidentWatch;

class Checker final : public Inspector {
public:
  explicit Checker(Launcher &launcher);
  ~Checker() override;

  bool launch(Workspace &workspace, const LaunchRequest &request, Caller caller) override;
  bool hostRan(const tornado_unit &unit, unsigned site) override;
  void hostLeft(std::span<const tornado_object> copies) override;
  void enterUnseenCode(const IntervalSet &resident, std::string_view file, unsigned line) override;
  void leaveUnseenCode() override;

private:
  /// Checks all that can be before the launch. Null if results cannot be compared.
  std::unique_ptr<CheckedRun> examine(Workspace &workspace, const LaunchRequest &request,
                                      Caller caller);

  Launcher &launcher;
  std::unique_ptr<ResidentWatch> residentWatch;
  /// The loop that the host is running again, or null.
  const LoadedLoop *repeated = nullptr;
  std::unique_ptr<Comparison> comparison;
};

} // namespace tornado::runtime

#endif
