#include "Guards/LaunchDigest.h"

#include "Host/Mappings.h"
#include "tornado/Bundle/Format.h"

namespace tornado::runtime {

std::optional<std::uint64_t> digestOfLaunch(Thread &thread, const LoadedLoop &loop,
                                            std::span<const tornado_object> objects) {
  const LoopModel &model = loop.model;
  WorkspaceAccess access(thread);
  Arguments arguments{objects, loop.unit.find_global, &access};
  if (!model.loop.refusal.empty() || !arguments.haveSizes(model.loop.objectSizes))
    return std::nullopt;
  std::optional<std::uint64_t> digest;
  access.guarding([&] {
    access.cause = {{}, model.loop.file, model.loop.line, "the loop's launch depends on it"};
    Uniforms &uniforms = thread.launcher.uniforms;
    uniforms.start(model.kernel.nodes, arguments);
    std::vector<std::int64_t> values;
    for (const std::vector<Index> *nodes : {&model.shapingNodes, &model.launchValues.singles})
      for (Index node : *nodes)
        values.push_back(uniforms.valueOf(node));
    for (const FieldRun &run : model.launchValues.runs)
      for (const FieldRun::Field &field : run.fields)
        values.push_back(uniforms.valueOf(field.node));
    // The first thread checks that the loop does not write what it has loaded. It cannot do so for
    // other places, and only a thread's own stack is safe without that.
    for (const Uniforms::Load &load : uniforms.loads)
      if (!contains(callersStack(), load.bytes) || contains(thread.leader->sharedStack, load.bytes))
        values.push_back(std::int64_t(load.bytes.begin));
    if (!uniforms.hasFailed)
      digest = bundle::hash(
          {reinterpret_cast<const char *>(values.data()), values.size() * sizeof values[0]});
  });
  return digest;
}

} // namespace tornado::runtime
