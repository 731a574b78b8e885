#include "Checks/Comparison.h"

#include "Checks/OtherThreads.h"
#include "Checks/Verdicts.h"

#include <bit>
#include <cfloat>
#include <charconv>
#include <cmath>
#include <cstring>

using Content = tornado::bundle::CheckData::Content;

namespace tornado::runtime {
namespace {

std::uint64_t bitsAt(const std::byte *from, std::size_t size) {
  std::uint64_t bits = 0;
  std::memcpy(&bits, from, size);
  return bits;
}

double realOf(std::uint64_t bits, unsigned size) {
  return size == sizeof(float) ? std::bit_cast<float>(std::uint32_t(bits))
                               : std::bit_cast<double>(bits);
}

std::string valueText(std::uint64_t bits, unsigned size, Content content) {
  if (content != Content::Real)
    return std::to_string(numberAt(bytesOf(&bits, size)));
  std::array<char, 32> text{};
  char *first = text.data(), *last = first + text.size();
  double value = realOf(bits, size);
  return {first, size == sizeof(float) ? std::to_chars(first, last, float(value)).ptr
                                       : std::to_chars(first, last, value).ptr};
}

/// A loop whose count comes from data is taken to be long.
double stepsIn(const Footprint &footprint, Index region) {
  constexpr double unknownTrips = 4096;
  double steps = 1;
  for (; region != 0; region = footprint.model.kernel.regions[region].parent) {
    const std::optional<Range> &trips = footprint.trips[region];
    if (footprint.model.kernel.regions[region].kind < bundle::Region::Kind::Guard)
      steps *=
          trips && (trips->isSingle() || !isGuess(*trips)) ? double(trips->high) : unknownTrips;
  }
  return steps;
}

const char *excuseFor(Difference difference) {
  switch (difference) {
  case Difference::LongSum:
    return "its sum has too many terms for its type, and the device's is likely the more exact";
  case Difference::Cancellation:
    return "it differs, but by no more than the rounding of larger numbers that cancel";
  case Difference::Decision:
    return "it differs, but rounding may have tipped a comparison or a conversion";
  case Difference::OtherWriter:
    return "it differs where the kernel wrote nothing, and where other code may have";
  default:
    return "it differs, but may depend on the order of atomic updates";
  }
}

} // namespace

Comparison::Comparison(std::unique_ptr<CheckedRun> checked, const Arguments &arguments,
                       Residency &residency, const Cause &cause)
    : run(std::move(checked)), data(run->loop.data), residency(residency), cause(cause) {
  addPieces();
  addScalars(arguments);
  // Such functions make numbers of this size from nothing but a counter.
  inputScale = run->kernel.callsMath ? 1 : 0;
  for (Index array = 0; array < run->kernel.arrays.size(); ++array)
    inputScale = std::max(inputScale, scaleOf(array));
  for (Index region = 1; region < run->kernel.regions.size(); ++region)
    steps = std::max(steps, stepsIn(run->footprint, region));
}

void Comparison::addPieces() {
  std::vector<ByteRange> certain, uncertain, inObjects, elsewhere;
  for (const Segment &segment : run->demands.segments) {
    certain.insert(certain.end(), segment.certainlyWritten.begin(), segment.certainlyWritten.end());
    uncertain.insert(uncertain.end(), segment.maybeWritten.begin(), segment.maybeWritten.end());
    if (segment.isPooled && segment.isWritten)
      uncertain.push_back(segment.bytes);
  }
  bool isAlone = !programHasThreads();
  for (Index array = 0; array < run->kernel.arrays.size(); ++array) {
    // The host's loop leaves anything in a private section, and does not use the glue's copies.
    if (run->kernel.arrays[array].storage == bundle::Storage::Private ||
        data.arrays[array].copy != bundle::none)
      elsewhere.push_back(run->footprint.arrays[array].bytes);
    forEachPart(run->footprint, array, [&](std::uintptr_t base, ByteRange used) {
      if (std::optional<Object> object = isAlone ? run->objectOf(array, base, used) : std::nullopt)
        inObjects.push_back(object->bytes);
    });
  }

  IntervalSet written = (IntervalSet(certain) | IntervalSet(uncertain)) - IntervalSet(elsewhere),
              shared = written - IntervalSet(certain) - IntervalSet(inObjects);
  for (bool isShared : {false, true})
    for (ByteRange range : isShared ? shared : written - shared)
      for (ByteRange part : readablePartsOf(range)) {
        pieces.push_back({part, before.size(), isShared});
        before.insert(before.end(), pointerTo(part), pointerTo(part) + sizeOf(part));
      }
  std::ranges::sort(pieces, {}, &Piece::bytes);
  onDevice = before;
}

void Comparison::addScalars(const Arguments &arguments) {
  auto add = [&](const std::string &name, bundle::CheckData::Result kind, ByteRange bytes) {
    if (sizeOf(bytes) > sizeof(Scalar::before) || !run->uniforms.exists(bytes))
      return;
    residency.read(bytes, cause);
    std::size_t offset = kind.copy < arguments.objects.size()
                             ? bytes.begin - bytesOf(arguments.objects[kind.copy].address, 0).begin
                             : 0;
    scalars.push_back({name, kind, bytes, offset, bitsAt(pointerTo(bytes), sizeOf(bytes))});
  };
  for (Index index = 0; index < run->kernel.results.size(); ++index) {
    const bundle::Result &result = run->kernel.results[index];
    std::uintptr_t address = run->uniforms.valueOf(result.address);
    add(result.name, data.results[index], {address, address + result.size});
  }
  // A kernel keeps a variable in memory for `atomic`.
  for (Index index = 0; index < run->kernel.accesses.size(); ++index)
    if (const bundle::Access &access = run->kernel.accesses[index];
        access.writes() && data.arrays[access.array].copy != bundle::none &&
        !isEmpty(run->footprint.shapes[index].bytes))
      add(run->kernel.arrays[access.array].name,
          {data.accesses[index].content, true, data.arrays[access.array].copy},
          run->footprint.shapes[index].bytes);
}

/// Only the runtime knows which of the changes to shared bytes are the kernel's.
void Comparison::stored(ByteRange to, const std::byte *original, const std::byte *changed) {
  auto endOf = [](const Piece &piece) { return piece.bytes.end; };
  for (auto piece = std::ranges::upper_bound(pieces, to.begin, {}, endOf);
       piece != pieces.end() && piece->bytes.begin < to.end; ++piece)
    if (ByteRange common = intersection(to, piece->bytes); piece->isShared)
      for (std::uintptr_t byte = common.begin; byte < common.end; ++byte)
        if (original[byte - to.begin] != changed[byte - to.begin])
          onDevice[piece->at + (byte - piece->bytes.begin)] = changed[byte - to.begin];
}

bool Comparison::runOnDevice(const std::function<bool()> &launch) {
  {
    Observation observation(*this);
    if (!launch())
      return false;
    for (const Segment &segment : run->demands.segments)
      residency.read(segment.bytes, cause);
  }
  for (const Piece &piece : pieces) {
    if (!piece.isShared)
      std::memcpy(&onDevice[piece.at], pointerTo(piece.bytes), sizeOf(piece.bytes));
    storeChanges(piece.bytes, &onDevice[piece.at], &before[piece.at]);
  }
  for (Scalar &scalar : scalars) {
    scalar.onDevice = bitsAt(pointerTo(scalar.bytes), sizeOf(scalar.bytes));
    if (scalar.onDevice != scalar.before)
      std::memcpy(pointerTo(scalar.bytes), &scalar.before, sizeOf(scalar.bytes));
  }
  return true;
}

/// The greatest magnitude among samples of an array, but for those that stand for infinity.
double Comparison::scaleOf(Index array) const {
  constexpr std::size_t mostSamples = 1024;
  constexpr double sentinel = 1e30;
  double scale = 0;
  for (Index index = 0; index < run->kernel.accesses.size(); ++index) {
    const bundle::Access &access = run->kernel.accesses[index];
    if (access.array != array || data.accesses[index].content != Content::Real)
      continue;
    std::size_t samples = mostSamples / (1 + run->footprint.arrays[array].rows.size()) + 1,
                element = data.arrays[array].elementSize;
    forEachPart(run->footprint, array, [&](std::uintptr_t, ByteRange used) {
      ByteRange bytes =
          isEmpty(run->footprint.shapes[index].bytes) ? used : run->footprint.shapes[index].bytes;
      std::size_t stride = (sizeOf(bytes) / element / samples | 1) * element;
      for (ByteRange part : readablePartsOf(bytes))
        for (std::uintptr_t at = part.begin; at + access.size <= part.end; at += stride)
          if (double size = std::abs(realOf(bitsAt(pointerTo({at, at}), access.size), access.size));
              size < sentinel && run->startOf(index, at) == at)
            scale = std::max(scale, size);
    });
  }
  return scale;
}

/// All of the loop's steps may go into the elements that the access writes.
double Comparison::termsOf(Index access) const {
  const bundle::Access &described = run->kernel.accesses[access];
  const Shape &shape = run->footprint.shapes[access];
  if (described.kind < bundle::Access::Kind::Accumulate)
    return std::max(1.0, steps / stepsIn(run->footprint, described.region));
  double elements = 1;
  for (unsigned level = 0; shape.offset.isAffine() && level < shape.box.size(); ++level)
    if (shape.offset.strides[level])
      elements *= double(shape.box[level].high - shape.box[level].low + 1);
  return std::max(1.0, steps / elements);
}

Difference Comparison::judge(const Mismatch &mismatch, double terms, double resultScale) const {
  auto asReals = [&](unsigned size, unsigned shift) {
    bool isCoarse = data.roundsSingles || size == sizeof(float);
    Tolerance tolerance;
    if (data.roundsSingles || data.roundsDoubles)
      tolerance = {isCoarse ? FLT_EPSILON : DBL_EPSILON, isCoarse ? FLT_MIN : DBL_MIN, terms,
                   resultScale, inputScale};
    double host = realOf(mismatch.host >> shift, size),
           device = realOf(mismatch.device >> shift, size);
    // Small integers have the bits of numbers that are too small to be normal, or of none.
    bool areIntegers = mismatch.content == Content::Bits && !std::isnormal(host) &&
                       !std::isnormal(device) &&
                       (mismatch.host ^ mismatch.device) >> shift << (64 - 8 * size);
    return areIntegers ? Difference::Error : tolerance.judge(host, device);
  };
  Difference difference = Difference::Error;
  if (mismatch.content != Content::Integer && mismatch.size >= sizeof(float))
    difference = asReals(mismatch.size, 0);
  if (mismatch.content == Content::Bits && mismatch.size == sizeof(double) && data.roundsSingles)
    difference = std::max(asReals(sizeof(float), 0), asReals(sizeof(float), 32));
  return difference == Difference::Error && data.seesAtomicOrder ? Difference::AtomicOrder
                                                                 : difference;
}

/// Of the accesses that may have written the byte, the one that explains it best. Nothing if there
/// is none, as for padding.
std::optional<Comparison::Mismatch> Comparison::mismatchAt(const Piece &piece,
                                                           std::uintptr_t byte) {
  std::optional<Mismatch> best;
  for (Index index = 0; index < run->kernel.accesses.size(); ++index) {
    const bundle::Access &access = run->kernel.accesses[index];
    std::optional<std::uintptr_t> start =
        access.writes() ? run->startOf(index, byte) : std::nullopt;
    if (!start)
      continue;
    ByteRange bytes = intersection({*start, *start + access.size}, piece.bytes);
    std::size_t at = piece.at + (bytes.begin - piece.bytes.begin);
    Mismatch mismatch{.content = sizeOf(bytes) == access.size ? data.accesses[index].content
                                                              : Content::Integer,
                      .size = unsigned(sizeOf(bytes)),
                      .host = bitsAt(pointerTo(bytes), sizeOf(bytes)),
                      .device = bitsAt(&onDevice[at], sizeOf(bytes)),
                      .access = index,
                      .address = bytes.begin};
    auto [scale, isNew] = resultScales.try_emplace(access.array);
    if (isNew)
      scale->second = scaleOf(access.array);
    mismatch.difference = judge(mismatch, termsOf(index), scale->second);
    if (piece.isShared && mismatch.device == bitsAt(&before[at], sizeOf(bytes)))
      mismatch.difference = std::min(mismatch.difference, Difference::OtherWriter);
    if (!best || mismatch.difference < best->difference)
      best = mismatch;
  }
  return best;
}

void Comparison::compareMemory() {
  // Rounding tips only those decisions that were close, which are few.
  constexpr std::size_t bytesPerTippedByte = 50;
  std::map<std::pair<Difference, Index>, Mismatch> firsts;
  std::optional<Mismatch> firstError;
  std::size_t wrongBytes = 0;
  std::vector<ByteRange> outdated;
  for (const Piece &piece : pieces) {
    const std::byte *host = pointerTo(piece.bytes), *end = host + sizeOf(piece.bytes);
    ByteRange differing;
    for (const std::byte *at = host;
         (at = std::mismatch(at, end, &onDevice[piece.at] + (at - host)).first) != end;) {
      ByteRange bytes = bytesOf(at, 1);
      if (std::optional<Mismatch> mismatch = mismatchAt(piece, bytes.begin)) {
        bytes.end = mismatch->address + mismatch->size;
        if (mismatch->difference == Difference::Error) {
          wrongBytes += mismatch->size;
          firstError = firstError.value_or(*mismatch);
        } else {
          firsts.try_emplace({mismatch->difference, run->kernel.accesses[mismatch->access].array},
                             *mismatch);
        }
      }
      differing = hull(differing, bytes);
      at += sizeOf(bytes);
    }
    outdated.push_back(differing);
  }
  residency.write(IntervalSet(std::move(outdated)), cause);

  if (firstError) {
    if (data.decidesByRounded && wrongBytes * bytesPerTippedByte <= before.size())
      firstError->difference = Difference::Decision;
    reportElement(*firstError);
  }
  for (const auto &[kind, mismatch] : firsts)
    reportElement(mismatch);
  for (const Scalar &scalar : scalars)
    if (scalar.kind.copy == bundle::none)
      compareScalar(scalar, scalar.bytes);
}

bool Comparison::needsCopies() const {
  return std::ranges::any_of(scalars,
                             [](const Scalar &scalar) { return scalar.kind.copy != bundle::none; });
}

void Comparison::compareCopies(std::span<const tornado_object> copies) {
  for (const Scalar &scalar : scalars)
    if (Index copy = scalar.kind.copy;
        copy < copies.size() && scalar.offset + sizeOf(scalar.bytes) <= copies[copy].size) {
      std::uintptr_t begin = bytesOf(copies[copy].address, 0).begin + scalar.offset;
      compareScalar(scalar, {begin, begin + sizeOf(scalar.bytes)});
    }
}

void Comparison::compareScalar(const Scalar &scalar, ByteRange onHost) {
  Mismatch mismatch{scalar.kind.content, unsigned(sizeOf(onHost)),
                    bitsAt(pointerTo(onHost), sizeOf(onHost)), scalar.onDevice};
  if (mismatch.host == mismatch.device)
    return;
  mismatch.difference =
      judge(mismatch, scalar.kind.accumulates ? steps : steps / stepsIn(run->footprint, 1), 0);
  if (mismatch.difference == Difference::Error && data.decidesByRounded)
    mismatch.difference = Difference::Decision;
  std::string name = "'" + scalar.name + "'";
  report(mismatch, name, name);
}

void Comparison::reportElement(const Mismatch &mismatch) const {
  std::vector<std::string> places;
  for (Index index = 0; index < run->kernel.accesses.size(); ++index)
    if (run->kernel.accesses[index].writes() && run->startOf(index, mismatch.address) &&
        std::ranges::count(places, run->loop.placeOf(index)) == 0)
      places.push_back(run->loop.placeOf(index));
  Index array = run->kernel.accesses[mismatch.access].array;
  std::string subject = run->elementAt(array, mismatch.address) + ", written at ";
  for (const std::string &place : places)
    subject += place + (&place == &places.back() ? "," : " or ");
  report(mismatch, "'" + run->kernel.arrays[array].name + "'", subject);
}

void Comparison::report(const Mismatch &mismatch, const std::string &variable,
                        const std::string &subject) const {
  std::string text = subject + " is " +
                     valueText(mismatch.device, mismatch.size, mismatch.content) +
                     " on the device and " +
                     valueText(mismatch.host, mismatch.size, mismatch.content) + " on the host";
  if (mismatch.difference == Difference::Error)
    reportFinding({.results = true}, run->title + ": " + text);
  if (mismatch.difference != Difference::Rounding)
    reportGap({.results = true}, variable + " in " + run->title, excuseFor(mismatch.difference),
              text);
}

} // namespace tornado::runtime
