#include "tornado/Bundle/Inspect.h"

#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/VariantText.h"

#include <ostream>
#include <set>
#include <tuple>

namespace tornado::bundle {
namespace {

void describeShape(const Loop &loop, std::ostream &out) {
  const Kernel &kernel = loop.kernel;
  if (!loop.parts.empty())
    out << "  fuses: " << loop.parts.size() << " loops\n";
  out << "  dimensions: " << kernel.trustedDepth;
  if (kernel.nest.size() > kernel.trustedDepth)
    out << ", or up to " << kernel.nest.size() << " if independent at launch";
  out << "\n  variants: ";
  for (const Variant &variant : kernel.variants)
    out << (&variant == kernel.variants.data() ? "" : ", ") << nameOf(variant);
  out << (kernel.product.left == none ? "" : ", library") << '\n';
}

void describe(const Loop &loop, bool showKernel, std::ostream &out) {
  out << nounFor(loop.origin) << ' ' << loop.name << loop.instantiation << " at " << loop.file
      << ':' << loop.line << '\n';
  if (!loop.refusal.empty()) {
    out << "  no kernel: " << loop.refusal << '\n';
    return;
  }
  const Kernel &kernel = loop.kernel;
  if (loop.origin == Origin::Kernel)
    out << "  local memory: " << kernel.groups.localBytes << " bytes\n";
  else
    describeShape(loop, out);
  for (Index array = 0; array < kernel.arrays.size(); ++array)
    out << "  array " << kernel.arrays[array].name << ": " << describeUse(kernel, array) << '\n';
  for (const Result &result : kernel.results)
    out << "  result " << result.name << '\n';
  if (showKernel)
    out << '\n' << listingOf(kernel);
}

} // namespace

std::string describeUse(const Kernel &kernel, Index array) {
  if (kernel.arrays[array].storage == Storage::Private)
    return "private";
  if (kernel.arrays[array].storage == Storage::Scratch)
    return "private, with last values";
  bool read = false, written = false, atomic = false;
  for (const Access &access : kernel.accesses)
    if (access.array == array) {
      read |= access.reads() && access.kind != Access::Kind::Reread;
      written |= access.writes();
      atomic |= access.kind >= Access::Kind::Accumulate;
    }
  std::string use = !written ? "read" : read ? "read and written" : "written";
  if (atomic)
    use += ", atomically where iterations share an element";
  if (kernel.arrays[array].storage == Storage::Rows)
    use += ", gathered row by row";
  return use;
}

void inspect(std::string_view fileContents, bool showKernels, std::ostream &out) {
  std::vector<Bundle> bundles;
  try {
    bundles = readEmbedded(fileContents);
  } catch (const FormatError &error) {
    throw FormatError(std::string("cannot read a bundle: ") + error.what());
  }
  if (bundles.empty())
    throw FormatError("no Tornado bundle found");
  // A loop whose kernel was finished at link time is there twice.
  auto keyOf = [](const Loop &loop) {
    return std::tie(loop.file, loop.line, loop.site, loop.instance);
  };
  std::set<decltype(keyOf(bundles[0].loops[0]))> withKernel;
  for (const Bundle &bundle : bundles)
    for (const Loop &loop : bundle.loops)
      if (loop.refusal.empty())
        withKernel.insert(keyOf(loop));
  for (const Bundle &bundle : bundles)
    for (const Loop &loop : bundle.loops)
      if (loop.instance != otherInstances &&
          (loop.refusal.empty() || !withKernel.contains(keyOf(loop))))
        describe(loop, showKernels, out);
  std::set<std::pair<std::string, unsigned>> shown;
  for (const Bundle &bundle : bundles)
    for (const GuardedFunction &function : bundle.functions)
      if (shown.emplace(function.file, function.line).second)
        out << "function ending at " << function.file << ':' << function.line << " has "
            << function.guards.size() << (function.guards.size() == 1 ? " guard\n" : " guards\n");
}

} // namespace tornado::bundle
