#include "Launch/Workspace.h"

#include "Support/Settings.h"

namespace tornado::runtime {

Workspace::Workspace() {
  residency.onCopy = [this](ByteRange range, std::size_t bytes) {
    // Until all loops have their kernels, a copy says nothing about the array.
    if (!awaitsKernels())
      ledger.charge(range, bytes);
  };
}

static Account accountOf(const bundle::Loop &loop, const Scope &scope) {
  if (settings().profile.empty())
    return {nullptr, scope.profile};
  Account account{&profileLoop(loop.name, loop.instantiation, loop.file, loop.line), scope.profile};
  if (loop.refusal.empty())
    recordVariants(account, {.dimensions = loop.kernel.nest.size(),
                             .hasTiles = loop.kernel.tiled.columns != bundle::none});
  return account;
}

/// The host would give a region of teams fewer threads, and code for GPUs often counts on all. A
/// loop with a GPU's numbers of teams and threads has the host start them all, team after team, so
/// that a single run can take longer than the rest of the program.
static bool isWrittenForDevice(const bundle::Loop &loop) {
  return (loop.origin == bundle::Origin::Adopted && !loop.kernel.groups.size.empty()) ||
         (loop.sizesTeams && Placement::expectsGpu());
}

Site &Workspace::findSite(const LoadedLoop &loaded, const Scope *scope) {
  static const Scope *const outside = new Scope;
  const Scope &own = scope ? *scope : *outside;
  auto [entry, isNew] = sites.try_emplace({scope, &loaded});
  Site &site = entry->second;
  if (isNew || site.version != own.version) {
    const bundle::Loop &loop = loaded.model.loop;
    site = {};
    site.version = own.version;
    site.properties = propertiesFor({own.schedule, own.task, loop.name}, own.properties);
    bool isLeftOpen =
        site.properties.device == "auto" && !settings().requireDevice && !settings().checks.any();
    site.drawsOthers = isLeftOpen && isWrittenForDevice(loop);
    site.isAutomatic = isLeftOpen && !site.drawsOthers;
    site.isBudgeted = site.isAutomatic && settings().measuresPlacement;
    site.isOnHost = site.properties.device == "host";
    site.account = accountOf(loop, own);
    site.speaksForParts = site.properties.kernel.file.empty();
    if (const LoadedLoop *marked =
            loop.parts.size() == 1 ? findLoop(loaded.unit, loop.parts[0], loop.instance) : nullptr)
      site.enclosingLoops =
          loop.kernel.nest.size() -
          std::min(loop.kernel.nest.size(), marked->model.loop.kernel.nest.size());
    for (Index part : std::span(loop.parts).subspan(!loop.parts.empty())) {
      const LoadedLoop *later = findLoop(loaded.unit, part, loop.instance);
      site.speaksForParts &=
          later &&
          site.properties ==
              propertiesFor({own.schedule, own.task, later->model.loop.name}, own.properties);
      if (later)
        site.laterParts.push_back(accountOf(later->model.loop, own));
    }
  }
  latestSites.resize(std::max(latestSites.size(), loaded.number + 1));
  latestSites[loaded.number] = {scope, &site};
  return site;
}

void Workspace::forget(const Scope &scope) {
  std::erase_if(attachments, [&](const auto &entry) { return entry.first.first == &scope; });
  latestSites.clear();
  std::erase_if(sites, [&](const auto &entry) { return entry.first.first == &scope; });
}

void Workspace::prepare(ByteRange bytes) {
  if (residency.hasOnlyCopyIn(bytes))
    residency.read(bytes, cause);
}

std::optional<Range> Workspace::recall(const Scan &scan) const {
  auto found = scans.find(scan);
  if (found == scans.end() || !residency.isUnchanged(scan.bytes, found->second.second))
    return std::nullopt;
  return found->second.first;
}

void Workspace::remember(const std::map<Scan, Range> &found) {
  constexpr std::size_t mostScans = 256;
  if (scans.size() > mostScans)
    scans.clear();
  // One watch has to cover scans that overlap, such as those of a row's start and of its end.
  IntervalSet scanned;
  for (const auto &[scan, range] : found)
    scanned.add(scan.bytes);
  for (ByteRange bytes : scanned)
    residency.watch(bytes);
  for (const auto &[scan, range] : found)
    scans[scan] = {range, residency.clock};
}

bool Workspace::copiesAreCheaperThan(std::uint64_t guards) const {
  // A guard takes about 100 ns, and a copy of ordinary memory moves about 8 GB/s each way. Asking
  // once in a millisecond or two costs nothing.
  constexpr std::uint64_t bytesInTimeOfGuard = 400, guardsBetweenQuestions = 1 << 14;
  return guards % guardsBetweenQuestions == 0 &&
         guards * bytesInTimeOfGuard > residency.bytesOnDevices().bytes();
}

void Workspace::flush(const Cause &why, const IntervalSet &kept) {
  residency.flush(why, kept);
  if (hasNoticeableJob())
    background.wait();
}

} // namespace tornado::runtime
