// The input is the contents of a bundle, since no mutation would get past the checksum.
#include "Fuzzer.h"

#include "Footprint/Evaluator.h"
#include "tornado/Bundle/Envelope.h"
#include "tornado/Bundle/Format.h"
#include "tornado/Bundle/Inspect.h"

#include <sstream>

using namespace tornado::bundle;

static void fuzz(std::string_view input) {
  constexpr Envelope envelope{"BUNDLE", 2};
  std::string sealed = envelope.seal(input);
  Bundle bundle;
  try {
    readEmbedded(input);
    bundle = read(sealed);
  } catch (const FormatError &) {
    return;
  }
  std::string written = write(bundle);
  expect(write(read(written)) == written, "a bundle reads back as it was written");
  std::ostringstream description;
  inspect(sealed, /*showKernels=*/true, description);
  for (const Loop &loop : bundle.loops)
    tornado::runtime::LoopModel model(loop);
}
