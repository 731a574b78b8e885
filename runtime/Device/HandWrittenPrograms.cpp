// Builds the programs that users wrote, and asks the driver what their kernels take.
#include "Device/ProgramStore.h"

#include "Device/BuildLog.h"
#include "Device/ProcessState.h"
#include "Device/ResourceLimits.h"
#include "Support/Encoding.h"
#include "Support/Text.h"

namespace tornado::runtime {
namespace {

Signature::Space spaceOf(cl_kernel_arg_address_qualifier qualifier) {
  switch (qualifier) {
  case CL_KERNEL_ARG_ADDRESS_GLOBAL:
    return Signature::Space::Global;
  case CL_KERNEL_ARG_ADDRESS_CONSTANT:
    return Signature::Space::Constant;
  case CL_KERNEL_ARG_ADDRESS_LOCAL:
    return Signature::Space::Local;
  default:
    return Signature::Space::Private;
  }
}

Signature signatureOf(cl_kernel kernel, cl_device_id device) {
  Signature signature;
  signature.parameters.resize(
      queryValue<cl_uint>(cl().clGetKernelInfo, kernel, CL_KERNEL_NUM_ARGS));
  for (cl_uint index = 0; index < signature.parameters.size(); ++index) {
    auto query = cl().clGetKernelArgInfo;
    Signature::Parameter &parameter = signature.parameters[index];
    parameter.name = queryText(query, kernel, index, CL_KERNEL_ARG_NAME);
    parameter.type = queryText(query, kernel, index, CL_KERNEL_ARG_TYPE_NAME);
    parameter.space = spaceOf(queryValue<cl_kernel_arg_address_qualifier>(
        query, kernel, index, CL_KERNEL_ARG_ADDRESS_QUALIFIER));
    auto qualifiers = queryValue<cl_kernel_arg_type_qualifier>(query, kernel, index,
                                                               CL_KERNEL_ARG_TYPE_QUALIFIER);
    parameter.isConst = (qualifiers & CL_KERNEL_ARG_TYPE_CONST) != 0 ||
                        parameter.space == Signature::Space::Constant;
    signature.isDescribed &= !parameter.type.empty();
  }
  signature.requiredGroup = queryValue<std::array<std::size_t, 3>>(
      cl().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_COMPILE_WORK_GROUP_SIZE);
  signature.localBytes =
      queryValue<cl_ulong>(cl().clGetKernelWorkGroupInfo, kernel, device, CL_KERNEL_LOCAL_MEM_SIZE);
  return signature;
}

void requireKernel(cl_program program, const std::string &name) {
  std::string list = queryText(cl().clGetProgramInfo, program, CL_PROGRAM_KERNEL_NAMES);
  std::vector<std::string> names;
  for (std::size_t start = 0; start < list.size(); start += names.back().size() + 1)
    names.push_back(list.substr(start, list.find(';', start) - start));
  if (std::ranges::find(names, name) == names.end())
    throw DeviceError("its program has no kernel " + inQuotes(name) + suggestion(name, names));
}

} // namespace

DescribedKernel ProgramStore::handWritten(const ProgramText &text, const std::string &options,
                                          const std::string &name, Account account) {
  // PoCL would print a count of warnings on the program's standard error.
  std::string allOptions = "-cl-kernel-arg-info -w " + options;
  Program &program = entryFor(text.hash, allOptions);
  {
    std::lock_guard lock(program.mutex);
    if (!program.isSettled) {
      requireRoomToBuild();
      KeptProcessState kept;
      kept.deferSignals();
      double start = secondsNow();
      program.handle = buildHandWritten(text, allOptions);
      program.isSettled = true;
      recordBuild(account, info.label, text.isBinary ? 0 : 1, {start, secondsNow() - start});
    }
    if (!program.kernels.contains(name))
      requireKernel(program.handle.get(), name);
  }
  OpenClKernel &built = kernel(text.contents, text.hash, allOptions, name.c_str(), account);
  std::lock_guard lock(built.mutex);
  if (!built.signature)
    built.signature = signatureOf(built.handle, device);
  return {built, *built.signature};
}

Owned<cl_program> ProgramStore::buildHandWritten(const ProgramText &text,
                                                 const std::string &options) {
  if (text.isBinary) {
    if (Owned<cl_program> program = buildBinary(text.contents, options))
      return program;
    throw DeviceError(info.name + " does not accept its binary, which may have been made for "
                                  "another device or driver");
  }
  const char *source = text.contents.c_str();
  cl_int status = CL_SUCCESS;
  Owned<cl_program> program(cl().clCreateProgramWithSource(context, 1, &source, nullptr, &status));
  check(status, "creating a program");
  status = cl().clBuildProgram(program.get(), 1, &device, options.c_str(), nullptr, nullptr);
  if (status == CL_SUCCESS)
    return program;
  std::string log =
      queryText(cl().clGetProgramBuildInfo, program.get(), device, CL_PROGRAM_BUILD_LOG);
  throw DeviceError("its program does not build for " + info.name + " with " +
                    inQuotes(trimmed(options)) + ":\n" +
                    trimmed(withUsersPlaces(log, text.contents)));
}

} // namespace tornado::runtime
