#include "Guards/Touches.h"

#include "Host/Hooks.h"
#include "Host/Mappings.h"
#include "Host/Objects.h"

#include <climits>
#include <cstdio>
#include <utility>

using tornado::bundle::Effect;
using tornado::bundle::none;
using Kind = tornado::bundle::Effect::Kind;

namespace tornado::runtime {
namespace {

const Pattern anywhere{allMemory.begin, sizeOf(allMemory), {}};

bool changesBytes(Kind kind) { return kind >= Kind::Write && kind <= Kind::Delete; }

bool isHooked(Kind kind, bool isAlone) {
  const Hooks &hooks = programsHooks();
  switch (kind) {
  case Kind::File:
    return hooks.inFiles;
  case Kind::StandardFile:
    return hooks.opensMemoryFiles &&
           (fileno(stdin) < 0 || fileno(stdout) < 0 || fileno(stderr) < 0);
  case Kind::Stream:
    return hooks.inStreams;
  case Kind::Terminate:
    return hooks.inTerminate;
  case Kind::Synchronise:
    return !isAlone;
  case Kind::Exit:
    return !isAlone || hooks.inThreadExit;
  default:
    return hooks.inWindows;
  }
}

/// The call may write a file, or wait for a process that does.
bool mayChangeMappings(Kind kind) {
  const Hooks &hooks = programsHooks();
  return hooks.mapsMemory &&
         (kind == Kind::Synchronise || (kind == Kind::Stream && hooks.opensFileStreams));
}

/// Asking the kernel is slow, so that comes last.
bool mayBeShared(ByteRange bytes) {
  return !isInMainHeap(bytes) && !isOnLiveStack(bytes) && !isInLoadedObject(bytes) &&
         !liveBlockAt(bytes.begin) && sharingOf(bytes) != Sharing::None;
}

const char *phraseForHook(Kind kind) {
  return kind == Kind::Synchronise || kind == Kind::Exit
             ? "the host may synchronise with another thread"
             : "the host calls a library into which the program has hooked itself";
}

bool isStatic(const Touch &touch) { return touch.effect && touch.effect->isStatic; }

bool mayMeet(const Touch &touch, ByteRange bytes) {
  return overlap(touch.bytes.extent(), bytes) && (!isStatic(touch) || isInLoadedObject(bytes)) &&
         (!touch.object || PointedObject(touch.object).mayHold(bytes));
}

/// Leaves out the arrays in which the touch cannot lie.
IntervalSet narrowed(const IntervalSet &bytes, const Touch &touch, Residency &residency) {
  if (isStatic(touch))
    return bytes & residency.spansWithin(bytes.extent(), &Mirror::isStatic);
  if (!touch.object)
    return bytes;
  PointedObject object(touch.object);
  return bytes & residency.spansWithin(bytes.extent(), [&](const Mirror &mirror) {
    return contains(mirror.bases, {touch.object, touch.object}) || object.mayHold(mirror.span);
  });
}

/// With its zero.
Pattern textAt(std::uintptr_t begin, Memory &memory) {
  constexpr std::uintptr_t step = 64, page = 4096;
  std::uintptr_t at = begin;
  for (;; ++at) {
    if ((at == begin || at % page == 0) && !isReadable({at, at + 1}))
      break;
    if (at == begin || at % step == 0)
      memory.prepare({at, at - at % step + step});
    if (numberAt({at, at + 1}) == 0)
      break;
  }
  return {begin, at + 1 - begin, {}};
}

/// Its run is 0 if it has no bytes.
Pattern patternOf(const Effect &effect, Uniforms &uniforms, Memory &memory) {
  if (effect.address == none)
    return anywhere;
  Wide begin = uniforms.valueOf(effect.address);
  if (effect.kind == Kind::ReadText)
    return textAt(begin, memory);
  if (effect.kind >= Kind::Foreign)
    return {std::uintptr_t(begin), 1, {}};
  if (effect.bytes == none)
    return {std::uintptr_t(begin), 0, {}};

  Pattern pattern{0, std::uint64_t(uniforms.valueOf(effect.bytes)), {}};
  Wide reach = pattern.run;
  for (Effect::Repeat repeat : effect.repeats) {
    Wide stride = uniforms.valueOf(repeat.stride);
    std::uint64_t count = uniforms.valueOf(repeat.count);
    if (count == 0)
      return {};
    Wide distance = stride * std::min<Wide>(count - 1, allMemory.end);
    begin += std::min<Wide>(distance, 0);
    reach += magnitude(distance);
    pattern.repeats.push_back({std::size_t(magnitude(stride)), count});
  }
  if (begin < 0 || begin + reach > allMemory.end) {
    ByteRange clipped = bytesAt(0, {begin, begin + reach}, 0);
    return {clipped.begin, sizeOf(clipped), {}};
  }
  pattern.begin = std::uintptr_t(begin);
  pattern.normalise();
  return pattern;
}

/// The allocator is asked only about a block that is certainly freed, and so is a live one.
Touch withBlock(Touch touch) {
  std::uintptr_t begin = touch.bytes.begin;
  if (!begin)
    return touch;
  if (std::optional<std::size_t> size = allocatedSize(begin, touch.kind == Kind::Delete))
    return {touch.kind, {begin, *size, {}}, {}};
  return {Kind::Release, {begin, allMemory.end - begin, {}}, {}, false, begin};
}

/// Replaces each base with the pointers of the table at so many bytes from it. False if they are
/// too many, since looking them up would take longer than a copy.
bool followTables(std::vector<std::uintptr_t> &bases, Index start,
                  std::span<const Effect::Repeat> repeats, Uniforms &uniforms, Memory &memory) {
  constexpr std::size_t mostPointers = 1024;
  std::vector<std::uintptr_t> places = std::exchange(bases, {});
  for (std::uintptr_t &place : places)
    place += uniforms.valueOf(start);
  for (Effect::Repeat repeat : repeats) {
    std::uint64_t count = uniforms.valueOf(repeat.count), stride = uniforms.valueOf(repeat.stride);
    if (count == 0 || places.empty())
      return true;
    if (count > mostPointers / places.size())
      return false;
    for (std::size_t inner = places.size(), next = 0; next < (count - 1) * inner; ++next)
      places.push_back(places[next] + stride);
  }
  for (std::uintptr_t place : places) {
    ByteRange entry{place, place + sizeof(void *)};
    if (!uniforms.exists(entry))
      continue;
    memory.prepare(entry);
    if (std::uintptr_t pointer = numberAt(entry))
      bases.push_back(pointer);
  }
  return true;
}

/// Appends a touch for each pointer of the table.
void addThroughTable(const Touch &table, Uniforms &uniforms, Memory &memory,
                     std::vector<Touch> &touches) {
  const Effect &effect = *table.effect;
  bool isFreed = table.kind >= Kind::Free;
  Touch touch{isFreed ? Kind::Release : table.kind, anywhere, {}, false, 0, &effect};
  std::vector<std::uintptr_t> pointers{0};
  if (!followTables(pointers, effect.address, effect.repeats, uniforms, memory) ||
      !std::ranges::all_of(effect.innerTables, [&](const Effect::InnerTable &inner) {
        return followTables(pointers, inner.start, inner.repeats, uniforms, memory);
      }))
    return touches.push_back(touch);
  for (std::uintptr_t pointer : pointers) {
    touch.object = pointer;
    touches.push_back(isFreed ? withBlock({table.kind, {pointer, 0, {}}, {}}) : touch);
  }
}

void prepareFor(const Touch &touch, bool isExact, WorkspaceAccess &access, const Cause &cause) {
  ByteRange extent = touch.bytes.extent();
  bool isFreed = touch.kind >= Kind::Release, writes = changesBytes(touch.kind);
  if (const Residency &seen = access.look().residency;
      !(writes ? seen.meets(extent) : seen.hasOnlyCopyIn(extent)))
    return;
  Residency &residency = access.change().residency;
  if (isFreed)
    residency.mayFree(extent);
  // Small gaps are faster to fetch along, and then no thread has to list the rows.
  std::optional<IntervalSet> exact =
      !writes && touch.bytes.isNearlyWhole() ? std::nullopt : touch.bytes.intervals();
  if (isExact && exact && writes && touch.kind != Kind::Write && touch.kind != Kind::Release)
    return residency.discard(*exact);
  IntervalSet bytes =
      residency.widened(narrowed(exact ? std::move(*exact) : extent, touch, residency), writes);
  bool isBounded = extent != allMemory || touch.object || isStatic(touch);
  if (!writes)
    return residency.read(bytes,
                          cause.because(isBounded ? "the host reads it"
                                                  : "the host reads where it cannot be foreseen"));
  Cause writing = cause.because(isFreed     ? "the host may free it"
                                : isBounded ? "the host writes it"
                                            : "the host writes where it cannot be foreseen");
  // Such a touch stands for whole objects, of which the statement may change little.
  if (extent == allMemory || touch.object)
    residency.mayWrite(bytes, writing);
  else
    residency.write(bytes, writing);
}

} // namespace

const char *foresee(const bundle::Guard &guard, const Arguments &arguments, bool isAlone,
                    Uniforms &uniforms, std::vector<Touch> &touches) {
  if (!arguments.haveSizes(guard.objectSizes))
    return unseenCode;
  std::size_t first = touches.size();
  uniforms.start(guard.nodes, arguments);
  for (const Effect &effect : guard.effects) {
    bool needsHook = effect.kind >= Kind::File,
         hasHook = needsHook && isHooked(effect.kind, isAlone);
    if ((needsHook && !hasHook && !mayChangeMappings(effect.kind)) ||
        (effect.condition != none && !uniforms.valueOf(effect.condition)))
      continue;
    if (effect.kind == Kind::Unknown || hasHook)
      return hasHook ? phraseForHook(effect.kind) : phraseFor(effect);
    Touch touch{effect.kind, patternOf(effect, uniforms, *arguments.memory), {}};
    touch.effect = &effect;
    touch.object = effect.object == none ? 0 : uniforms.valueOf(effect.object);
    // Nothing lies behind a null pointer.
    if (effect.object != none && !touch.object)
      continue;
    if (effect.kind >= Kind::Release && effect.kind <= Kind::Delete && effect.bytes == none &&
        effect.address != none)
      touch = withBlock(touch);
    if (touch.bytes.run && effect.isThroughTable)
      addThroughTable(touch, uniforms, *arguments.memory, touches);
    else if (touch.bytes.run)
      touches.push_back(std::move(touch));
  }

  std::size_t last = touches.size();
  auto isChanged = [&](ByteRange bytes, unsigned position = UINT_MAX) {
    return std::any_of(touches.begin() + first, touches.begin() + last, [&](const Touch &touch) {
      // A string's characters may be changed as well as freed.
      return (touch.kind == Kind::Write || touch.kind == Kind::Overwrite ||
              (touch.kind == Kind::Release && touch.effect && touch.effect->address == none)) &&
             touch.effect->position <= position && mayMeet(touch, bytes);
    });
  };
  for (std::size_t index = first; index < last; ++index)
    if (touches[index].kind == Kind::ReadText &&
        (guard.handsOver || isChanged(touches[index].bytes.extent()))) {
      touches[index].object = touches[index].bytes.begin;
      touches[index].bytes.run = allMemory.end - touches[index].bytes.begin;
    }
  bool meetsOthers = std::any_of(touches.begin() + first, touches.end(),
                                 [](const Touch &touch) { return touch.kind >= Kind::File; });
  for (auto [node, bytes] : uniforms.loads) {
    if (meetsOthers && mayBeShared(bytes))
      return "another process may change the pointers or the bounds that the host uses";
    auto late = std::ranges::lower_bound(guard.loadsItMayChange, node, {}, &bundle::LateLoad::node);
    bool mayComeLate = late != guard.loadsItMayChange.end() && late->node == node;
    if (mayComeLate && isChanged(bytes, late->position))
      return "the host may change the pointers or the bounds that it uses";
    if (std::ranges::binary_search(guard.loadsCalleesMayChange, node) && uniforms.exists(bytes))
      touches.push_back(
          {Kind::Read, {bytes.begin, sizeOf(bytes), {}}, numberAt(bytes), mayComeLate});
  }
  return uniforms.hasFailed ? unseenCode : nullptr;
}

void prepareFor(std::span<const Touch> touches, bool isExact, WorkspaceAccess &access,
                const Cause &cause) {
  // What is read comes back before what is overwritten is dropped.
  for (bool drops : {false, true})
    for (const Touch &touch : touches)
      if (touch.kind == Kind::Wait && access.look().residency.hasQueuedWork)
        access.change().residency.wait(cause);
      else if (touch.kind == Kind::Arrive && !drops)
        access.change().residency.expectMessages(cause.because("a message may arrive there"));
      else if (touch.kind >= Kind::File && !drops)
        access.change().residency.expectOthersWrites(cause.because("its file may change"));
      else if (touch.kind < Kind::Wait &&
               drops == (touch.kind == Kind::Overwrite || touch.kind == Kind::Free ||
                         touch.kind == Kind::Delete))
        prepareFor(touch, isExact, access, cause);
}

bool premisesHold(std::span<const Touch> touches) {
  return std::ranges::all_of(touches, [](const Touch &touch) {
    ByteRange bytes = touch.bytes.extent();
    return !touch.premise || (isReadable(bytes) && numberAt(bytes) == touch.premise);
  });
}

} // namespace tornado::runtime
