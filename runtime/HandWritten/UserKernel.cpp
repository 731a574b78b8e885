#include "HandWritten/UserKernel.h"

#include "HandWritten/Programs.h"
#include "Support/Encoding.h"
#include "Support/Text.h"

namespace tornado::runtime {
namespace {

std::string elementNameOf(const Signature::Parameter &parameter) {
  return trimmed(parameter.type.substr(0, parameter.type.rfind('*')));
}

std::string sizesOf(const std::array<std::size_t, 3> &sizes) {
  return std::to_string(sizes[0]) + 'x' + std::to_string(sizes[1]) + 'x' + std::to_string(sizes[2]);
}

/// What the values of `__builtin_classify_type` mean.
DataType::Kind kindOfClass(std::uint64_t typeClass) {
  constexpr std::uint64_t firstInteger = 1, lastInteger = 4, real = 8;
  if (typeClass >= firstInteger && typeClass <= lastInteger)
    return DataType::Kind::Integer;
  return typeClass == real ? DataType::Kind::Floating : DataType::Kind::Other;
}

} // namespace

std::string describe(const Grid &grid) {
  return sizesOf(grid.groups) + " groups of " + sizesOf(grid.groupSize);
}

std::string UserKernel::Parameter::spelling() const {
  constexpr const char *spaces[] = {"", "global ", "constant ", "local "};
  std::string text = spaces[int(space)];
  if (isConst && space == Signature::Space::Global)
    text += "const ";
  return inQuotes(text + elementNameOf(*this) + (type.ends_with('*') ? " *" : " ") + name);
}

UserKernel::UserKernel(Queue &queue, const DeviceInfo &device, const ProgramText &program,
                       const std::string &options, const std::string &name, Account account)
    : device(device), built(queue.handWritten(program, options, name, account)) {
  for (const Signature::Parameter &described : built.signature.parameters) {
    const Parameter &parameter =
        parameters.emplace_back(Parameter{described, builtInType(elementNameOf(described))});
    if (parameter.type == "sampler_t" || (parameter.isArray() && !parameter.type.ends_with('*')))
      throw DeviceError("its parameter " + inQuotes(parameter.name) + " has the type " +
                        inQuotes(parameter.type) + ", which only a native call can make");
  }
  if (!program.isBinary && built.signature.isDescribed)
    measureOwnTypes(queue, program, options);
}

/// A driver gives only the name of a structure or a typedef, so a kernel has to tell the rest.
void UserKernel::measureOwnTypes(Queue &queue, const ProgramText &program,
                                 const std::string &options) {
  std::vector<Parameter *> unknown;
  std::string statements;
  for (Parameter &parameter : parameters)
    if (std::string type = elementNameOf(parameter); !parameter.element && type != "void") {
      unknown.push_back(&parameter);
      statements += "  TORNADO_MEASURE(" + type + ");\n";
    }
  if (unknown.empty())
    return;
  std::string probe = program.contents + R"(

#ifdef __clang__
#define TORNADO_CLASS(T) __builtin_classify_type(*(global T *)0)
#else
#define TORNADO_CLASS(T) 0
#endif
#define TORNADO_MEASURE(T) *tornado_facts++ = sizeof(T), *tornado_facts++ = TORNADO_CLASS(T)
__kernel void tornado_measure(__global ulong *tornado_facts) {
)" + statements + "}\n";

  struct Facts {
    std::uint64_t size, typeClass;
  };
  std::vector<Facts> facts(unknown.size());
  std::size_t bytes = facts.size() * sizeof(Facts);
  std::unique_ptr<Buffer> buffer = queue.allocate(bytes);
  std::array<KernelArgument, 1> arguments{buffer.get()};
  queue.run(queue.handWritten(programOf(probe, false), options, "tornado_measure", {}).kernel,
            arguments, {}, {});
  queue.read(*buffer, 0, facts.data(), {bytes});
  for (std::size_t index = 0; index < unknown.size(); ++index) {
    auto [size, typeClass] = facts[index];
    unknown[index]->element = KernelType{{kindOfClass(typeClass), size}, size};
  }
}

void UserKernel::check(const Grid &grid, std::uint64_t localBytes) const {
  if (const auto &required = built.signature.requiredGroup;
      required[0] && required != grid.groupSize)
    throw DeviceError("it requires groups of " + sizesOf(required) + ", and not of " +
                      sizesOf(grid.groupSize));
  // The kernel's own limit is no reason to refuse: NVIDIA's driver gives 256 for most kernels.
  if (grid.groupSize[0] * grid.groupSize[1] * grid.groupSize[2] > device.maxGroupSize)
    throw DeviceError("groups of " + sizesOf(grid.groupSize) + " exceed the " +
                      std::to_string(device.maxGroupSize) + " work-items that " + device.name +
                      " allows");
  if (std::uint64_t total = localBytes + built.signature.localBytes;
      total > device.localMemoryBytes)
    throw DeviceError("it needs " + std::to_string(total) + " bytes of local memory, and " +
                      device.name + " has " + std::to_string(device.localMemoryBytes));
}

void UserKernel::run(Queue &queue, std::span<const KernelArgument> arguments, const Grid &grid,
                     Account account) const try {
  queue.run(built.kernel, arguments, grid, account);
} catch (const DeviceError &error) {
  if (grid.groupSize[0] * grid.groupSize[1] * grid.groupSize[2] <= maxGroupSize())
    throw;
  throw DeviceError(error.what() + ("; its groups can have " + std::to_string(maxGroupSize())) +
                    " work-items");
}

} // namespace tornado::runtime
