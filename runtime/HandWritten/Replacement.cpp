#include "HandWritten/Replacement.h"

#include "Device/DeviceSelection.h"
#include "Execution/Results.h"
#include "HandWritten/Programs.h"
#include "Launch/Workspace.h"
#include "Support/Encoding.h"
#include "Support/Messages.h"
#include "Support/Settings.h"
#include "Support/Text.h"

#include <bit>

using tornado::bundle::Holding;
using tornado::bundle::Variable;

namespace tornado::runtime {
namespace {

constexpr const char *tripsName = "iterations";

std::string kernelNameOf(const bundle::Loop &loop) {
  std::string name = loop.name;
  std::ranges::replace(name, '#', '_');
  return name;
}

std::string describeVariable(const Variable *variable) {
  if (!variable)
    return "the count of iterations is an integer";
  return inQuotes(variable->name) + " is " +
         (variable->holding == Holding::Number ? "one " + nameOf(variable->type)
                                               : "an array of " + nameOf(variable->type) + 's');
}

ByteRange bytesAtNode(Uniforms &uniforms, Index address, std::size_t size) {
  auto begin = std::uintptr_t(uniforms.valueOf(address));
  return {begin, begin + size};
}

} // namespace

bool Replacement::isMeantFor(Device &device, const KernelSetting &setting) {
  return answersTo(device, setting.device);
}

Replacement::Replacement(const LoopModel &model, const Properties &properties, Device &device,
                         Queue &queue, const Cause &cause)
    : model(model), properties(properties), device(device), queue(queue), cause(cause),
      kernel(build()) {
  if (!kernel.signature().isDescribed)
    fail(device.info().name + " does not tell the names of a kernel's parameters");
  for (const bundle::Array &array : model.kernel.arrays)
    if (array.storage == bundle::Storage::Rows || array.storage == bundle::Storage::Scratch)
      fail("a kernel cannot be given " + inQuotes(array.name) +
           (array.storage == bundle::Storage::Rows
                ? ", whose rows are behind pointers"
                : ", of which each iteration has a copy; name it in a 'private' clause"));
  for (const UserKernel::Parameter &parameter : kernel.parameters)
    checkType(parameter, variables.emplace_back(variableNamed(parameter.name)));
}

void Replacement::fail(const std::string &problem) const {
  fatal(properties.kernel.origin + ": " + inQuotes(properties.kernel.file) + " cannot replace " +
        describe(model.loop) + ": " + problem);
}

UserKernel Replacement::build() const try {
  if (model.loop.origin == bundle::Origin::Kernel)
    fail("only a loop can be replaced; launch the hand-written kernel as a task");
  return {queue,
          device.info(),
          programInFile(properties.kernel.file, false),
          properties.buildOptions,
          kernelNameOf(model.loop),
          cause.account};
} catch (const std::runtime_error &error) {
  fail(error.what());
}

const Variable *Replacement::variableNamed(const std::string &name) const {
  const std::vector<Variable> &all = model.loop.variables;
  std::size_t count = std::ranges::count(all, name, &Variable::name) + (name == tripsName);
  if (count > 1)
    fail(inQuotes(name) + " has more than one meaning in the loop");
  if (name == tripsName)
    return nullptr;
  if (count == 1)
    return &*std::ranges::find(all, name, &Variable::name);
  std::string names;
  for (const Variable &variable : all)
    names += variable.name + ", ";
  fail("the loop uses no " + inQuotes(name) + "; it has: " + names + tripsName);
}

void Replacement::checkType(const UserKernel::Parameter &parameter,
                            const Variable *variable) const {
  const std::optional<KernelType> &type = parameter.element;
  bool isValue = parameter.space == Signature::Space::Private, fits = false;
  if (!variable)
    fits = isValue && type->lane.kind == DataType::Kind::Integer && type->size == type->lane.size;
  else if (variable->holding != Holding::Number)
    fits = parameter.isArray() && variable->type.kind != DataType::Kind::Pointer &&
           (!type || type->takesElements(variable->type));
  else
    fits = (isValue || parameter.isArray()) && type && type->takesValue(variable->type) &&
           type->size <= sizeof(std::int64_t);
  if (!fits)
    fail("the kernel takes " + parameter.spelling() + ", and " + describeVariable(variable));
  if (parameter.isArray() && !parameter.isConst && !mayBeWritten(*variable))
    fail("the loop only reads " + inQuotes(variable->name) +
         ", so nothing would be copied back; make the parameter const");
}

bool Replacement::mayBeWritten(const Variable &variable) const {
  const bundle::Kernel &own = model.kernel;
  return std::ranges::any_of(own.accesses,
                             [&](const bundle::Access &access) {
                               return access.writes() &&
                                      own.arrays[access.array].storage == bundle::Storage::Shared &&
                                      leadsTo(variable, own.arrays[access.array].base, nullptr);
                             }) ||
         std::ranges::any_of(own.results, [&](const bundle::Result &result) {
           return leadsTo(variable, result.address, nullptr);
         });
}

/// A kernel may use the gaps between the loop's accesses, as one that loads whole tiles does.
std::vector<HostArray> Replacement::arraysOf(Evaluator &evaluator) const {
  Footprint footprint(model, evaluator);
  findHazards(footprint, evaluator, 1);
  Demands demands(footprint, {.largestBuffer = UINT64_MAX});
  std::vector<HostArray> arrays(footprint.arrays.size());
  for (Index index = 0; index < arrays.size(); ++index) {
    const ArrayUse &use = footprint.arrays[index];
    const bundle::Array &described = model.kernel.arrays[index];
    if (described.storage == bundle::Storage::Private || isEmpty(use.bytes))
      continue;
    ByteRange bytes = use.bytes;
    // The loop's own kernel would check these accesses, and give up.
    if (std::optional<ByteRange> stated = evaluator.bounds.statedExtent(use.base);
        use.needsCheck && stated)
      bytes = hull(bytes, *stated);
    else if (use.needsCheck)
      fail("the extent of " + inQuotes(described.name) +
           " is only an estimate; add a clause such as " + (use.isWritten ? "inout(" : "in(") +
           described.name + "[0:n])");

    const Segment &segment = demands.segments[demands.segmentOf(use.bytes)];
    HostArray &array = arrays[index];
    array.certainlyRead = segment.certainlyRead & bytes;
    if (use.isWritten) {
      array.certainlyWritten = segment.certainlyWritten & bytes;
      array.maybeWritten = IntervalSet(bytes) - array.certainlyWritten;
    }
    array.needed = IntervalSet(bytes) - (array.certainlyWritten - segment.needed);
  }
  return arrays;
}

/// Whether the address is worked out from the variable's: in this run, or without `uniforms` in
/// any.
bool Replacement::leadsTo(const Variable &variable, Index address, Uniforms *uniforms) const {
  if (address == variable.address)
    return true;
  if (variable.holding == Holding::Number)
    return false;
  const bundle::Node &node = model.kernel.nodes[address];
  auto through = [&](unsigned operand) {
    return leadsTo(variable, node.operands[operand], uniforms);
  };
  switch (node.op) {
  case bundle::Op::Add:
  case bundle::Op::And:
    return through(0) || through(1);
  case bundle::Op::Sub:
    return through(0);
  case bundle::Op::Select:
    return uniforms ? through(uniforms->valueOf(node.operands[0]) ? 1 : 2)
                    : through(1) || through(2);
  default:
    return false;
  }
}

HostArray Replacement::arrayFor(const UserKernel::Parameter &parameter, const Variable &variable,
                                std::span<const HostArray> found, const Request &request) const {
  Uniforms &uniforms = request.uniforms;
  HostArray array;
  array.name = variable.name;
  array.pointer = uniforms.valueOf(variable.address);
  array.elementSize = parameter.element ? parameter.element->size : 1;
  array.isConstant = parameter.space == Signature::Space::Constant;
  for (Index index = 0; index < found.size(); ++index)
    if (!found[index].used().empty() &&
        leadsTo(variable, model.kernel.arrays[index].base, &uniforms))
      array.add(found[index]);

  // The loop's own kernel has the host load and store the elements that all iterations share.
  auto addElement = [&](Index address, std::size_t size, bool isWritten) {
    if (!leadsTo(variable, address, &uniforms))
      return;
    HostArray element;
    if (ByteRange bytes = bytesAtNode(uniforms, address, size); uniforms.exists(bytes))
      element.needed = bytes;
    if (isWritten)
      element.maybeWritten = element.needed;
    array.add(element);
  };
  for (Index index = 0; index < model.nodes.size(); ++index)
    if (const bundle::Node &node = model.kernel.nodes[index];
        node.op == bundle::Op::Load && model.nodes[index].isUniform())
      addElement(node.operands[0], (node.bits + 7) / 8, false);
  for (const bundle::Result &result : model.kernel.results)
    addElement(result.address, result.size, true);
  // Of a constant array, the compiler may have put some elements in the code.
  if (variable.holding == Holding::Array && array.written().empty())
    array.needed.add(request.arguments.variableOf(model.kernel.nodes[variable.address]));

  if (IntervalSet used = array.used(); !used.empty() && used.extent().begin < array.pointer)
    fail("the loop uses elements before the start of " + inQuotes(variable.name));
  return array;
}

void Replacement::requireAllWrites(std::span<const HostArray> found, Uniforms &uniforms) const {
  auto require = [&](Index address, const std::string &name) {
    for (std::size_t index = 0; index < variables.size(); ++index)
      if (const UserKernel::Parameter &parameter = kernel.parameters[index];
          parameter.isArray() && !parameter.isConst &&
          leadsTo(*variables[index], address, &uniforms))
        return;
    fail("the loop writes " + inQuotes(name) +
         ", and the kernel has no 'global' pointer to it that is not const");
  };
  for (Index index = 0; index < found.size(); ++index)
    if (!found[index].written().empty())
      require(model.kernel.arrays[index].base, model.kernel.arrays[index].name);
  for (const bundle::Result &result : model.kernel.results)
    if (result.value == bundle::none)
      require(result.address, result.name);
}

std::int64_t Replacement::numberOf(const Variable *variable, const Request &request) const {
  if (!variable)
    return request.uniforms.valueOf(model.kernel.regions[1].node);
  ByteRange bytes = bytesAtNode(request.uniforms, variable->address, variable->type.size);
  // It may be behind a null pointer, on a path that the loop does not take.
  if (!request.uniforms.exists(bytes))
    return 0;
  request.workspace.prepare(bytes);
  return numberAt(bytes);
}

Grid Replacement::gridFor(const Request &request) const {
  std::vector<KernelSetting::Size> sizes = properties.kernel.grid;
  if (sizes.empty())
    sizes.push_back({tripsName});
  Grid grid;
  if (kernel.signature().requiredGroup[0]) {
    grid.groupSize = kernel.signature().requiredGroup;
  } else if (properties.local[0]) {
    grid.groupSize = properties.local;
  } else {
    constexpr std::size_t usualGroup = 256, usualRow = 32;
    std::size_t items = std::bit_floor(std::min(usualGroup, kernel.maxGroupSize()));
    grid.groupSize[0] = sizes.size() == 1 ? items : std::min(items, usualRow);
    grid.groupSize[1] = items / grid.groupSize[0];
  }
  for (std::size_t axis = 0; axis < sizes.size(); ++axis) {
    auto count = std::int64_t(sizes[axis].number);
    if (const std::string &name = sizes[axis].name; !name.empty()) {
      const Variable *variable = variableNamed(name);
      if (variable &&
          (variable->holding != Holding::Number || variable->type.kind != DataType::Kind::Integer))
        fail("'kernel_grid' needs integers, and " + describeVariable(variable));
      count = numberOf(variable, request);
      // The bundle does not say whether it has a sign.
      if (count < 0)
        throw Fallback(Fallback::Kind::Surprising,
                       inQuotes(name) +
                           " in 'kernel_grid' is negative, or too large [tornado-trip-count]");
    }
    grid.groups[axis] = divideUp(divideUp(count, sizes[axis].divisor), grid.groupSize[axis]);
  }
  return grid;
}

void Replacement::run(const Request &request) {
  constexpr std::size_t mostKept = 16;
  std::optional<Evaluator> evaluator;
  std::vector<HostArray> fresh;
  auto known = std::ranges::find(kept, request.key, &Footprints::key);
  if (known == kept.end() || request.uniforms.hasFailed) {
    fresh = arraysOf(evaluator.emplace(model, request.arguments));
    known = kept.end();
    // Otherwise it rests on data, which may change.
    if (evaluator->peeked.empty() && evaluator->scanned.empty() && !evaluator->hasAssumed) {
      kept.resize(std::min(kept.size(), mostKept - 1));
      kept.push_front({request.key, fresh});
    }
  }
  std::span<const HostArray> found = known == kept.end() ? fresh : known->arrays;

  requireAllWrites(found, request.uniforms);
  std::vector<HostArray> arrays(variables.size());
  for (std::size_t index = 0; index < arrays.size(); ++index)
    if (const UserKernel::Parameter &parameter = kernel.parameters[index]; parameter.isArray())
      arrays[index] = arrayFor(parameter, *variables[index], found, request);
  execute(std::move(arrays), request);
  if (evaluator)
    request.workspace.remember(evaluator->scanned);
}

void Replacement::execute(std::vector<HostArray> arrays, const Request &request) {
  Residency &residency = request.workspace.residency;
  Grid grid = gridFor(request);
  std::vector<std::int64_t> numbers(variables.size());
  for (std::size_t index = 0; index < variables.size(); ++index)
    if (const UserKernel::Parameter &parameter = kernel.parameters[index]; !parameter.isArray()) {
      numbers[index] = numberOf(variables[index], request);
      if (!variables[index] && std::uint64_t(numbers[index]) >> (parameter.element->size * 8 - 1))
        fail(std::to_string(numbers[index]) + " iterations do not fit " + parameter.spelling());
    }

  DeviceArrays buffers(std::move(arrays),
                       {residency, device, queue, properties, worksInPlace(device.info()), cause});
  std::vector<KernelArgument> arguments;
  for (std::size_t index = 0; index < variables.size(); ++index)
    if (const UserKernel::Parameter &parameter = kernel.parameters[index]; parameter.isArray())
      arguments.emplace_back(buffers.bufferOf(index));
    else
      arguments.emplace_back(
          std::as_bytes(std::span(&numbers[index], 1)).first(parameter.element->size));
  if (settings().logKernels)
    logLine(describe(model.loop) + " runs on " + device.info().label + " as " + describe(grid) +
            ", from " + inQuotes(properties.kernel.file));
  if (settings().logPlan)
    buffers.logLaunch(describe(model.loop));

  try {
    kernel.check(grid, 0);
    kernel.run(queue, arguments, grid, cause.account);
    buffers.finish(request.mayStay);
  } catch (const std::exception &error) {
    fail(error.what());
  }
  for (const bundle::Result &result : model.kernel.results)
    if (result.value != bundle::none)
      storeResult(model.kernel, result, request.uniforms.valueOf(result.value), request.uniforms,
                  residency, cause);
    else
      residency.write(bytesAtNode(request.uniforms, result.address, result.size),
                      cause.because("the loop leaves a result there"));
}

} // namespace tornado::runtime
