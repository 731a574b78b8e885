// Keeps what FFTW's plans were made from, since executing one does not say.
#include "Blocks/Call.h"
#include "Libraries/Transform.h"
#include "Support/ForkSafeMutex.h"
#include "Support/Lazy.h"

namespace tornado::runtime {
namespace {

enum : unsigned { FftwDestroyInput = 1, FftwEstimate = 1 << 6, FftwWisdomOnly = 1 << 21 };

struct KnownPlan {
  Transform transform;
  void *in, *out;
  double mark;
  bool destroysInput;
};

class KnownPlans {
public:
  void set(const void *plan, const std::optional<KnownPlan> &known) {
    std::lock_guard lock(mutex);
    all().erase(plan);
    if (known)
      all().emplace(plan, *known);
  }

  std::optional<KnownPlan> find(const void *plan, double mark) {
    std::lock_guard lock(mutex);
    auto found = all().find(plan);
    return found != all().end() && found->second.mark == mark ? std::optional(found->second)
                                                              : std::nullopt;
  }

private:
  using Table = std::map<const void *, KnownPlan>;
  Table &all() {
    return table.get([] { return Table(); });
  }

  ForkSafeMutex mutex;
  Lazy<Table> table;
};

constinit KnownPlans knownPlans;

std::optional<Layout> layoutOf(const tornado_dft &dft, const tornado_dft_array &array) {
  if (dft.count <= 0 || array.stride <= 0 || (dft.count > 1 && array.distance < 0))
    return std::nullopt;
  Layout layout{dft.type == 'z' ? Element::ComplexDouble : Element::ComplexFloat};
  layout.axes[3] = {std::size_t(dft.count), dft.count > 1 ? std::size_t(array.distance) : 0};
  Wide stride = array.stride;
  for (int index = dft.rank - 1, axis = 0; index >= 0; --index) {
    int length = dft.lengths[index];
    if (length <= 0 || stride <= 0 || stride > allMemory.end || (length > 1 && axis == 3))
      return std::nullopt;
    if (length > 1)
      layout.axes[axis++] = {std::size_t(length), std::size_t(stride)};
    stride *= array.embedding && index ? array.embedding[index] : length;
  }
  return layout;
}

std::optional<KnownPlan> understand(const tornado_dft &dft, double mark) {
  std::optional<Layout> input = layoutOf(dft, dft.in), output = layoutOf(dft, dft.out);
  if (!input || !output || !output->isDistinct() || (dft.sign != -1 && dft.sign != 1))
    return std::nullopt;
  return KnownPlan{{*input, *output, dft.sign},
                   dft.in.address,
                   dft.out.address,
                   mark,
                   (dft.flags & FftwDestroyInput) != 0};
}

} // namespace
} // namespace tornado::runtime

using namespace tornado::runtime;

void tornado_begin_plan(tornado_call *wrapper, const tornado_dft *dft) {
  shielded([&] {
    LibraryCall call(*wrapper);
    // The planner tries its candidates on the arrays themselves.
    if (!(dft->flags & (FftwEstimate | FftwWisdomOnly)))
      call.giveAllToHost();
    for (const int *sizes : {dft->lengths, dft->in.embedding, dft->out.embedding})
      if (sizes && dft->rank > 0)
        call.fetch(sizes, dft->rank * sizeof *sizes);
  });
}

void tornado_note_plan(const void *plan, double mark, const tornado_dft *dft) {
  shielded([&] { knownPlans.set(plan, understand(*dft, mark)); });
}

void tornado_begin_destroy(tornado_call *wrapper, const void *plan) {
  shielded([&] {
    LibraryCall call(*wrapper);
    knownPlans.set(plan, std::nullopt);
  });
}

int tornado_begin_execute(tornado_call *wrapper, const void *plan, double mark, void *in,
                          void *out) {
  return shielded([&] {
    LibraryCall call(*wrapper);
    std::optional<KnownPlan> known = knownPlans.find(plan, mark);
    if (!known)
      return call.decline("its plan is not for a complex transform of up to three dimensions");
    std::array<Argument, 2> arguments{
        {{"in", in ? in : known->in}, {"out", out ? out : known->out}}};
    return call.run(known->transform, arguments,
                    {.allowsOverlap = arguments[0].address == arguments[1].address,
                     .hostWritesAll = known->destroysInput});
  });
}
