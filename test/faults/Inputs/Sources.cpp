// Saves the kernels that the runtime wants built, for another compiler, and builds none.
#include "Layer.h"

#include <atomic>
#include <cstdlib>
#include <fstream>
#include <string>

#include <unistd.h>

namespace faulty {
namespace {

cl_icd_dispatch below;
const char *folder;

cl_int saveAndRefuse(cl_program program, cl_uint, const cl_device_id *, const char *options,
                     void (*)(cl_program, void *), void *) {
  static std::atomic<unsigned> count;
  size_t size = 0;
  below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, 0, nullptr, &size);
  std::string source(size, '\0');
  below.clGetProgramInfo(program, CL_PROGRAM_SOURCE, size, source.data(), nullptr);
  std::string stem =
      std::string(folder) + '/' + std::to_string(getpid()) + '-' + std::to_string(++count);
  std::ofstream(stem + ".cl") << source.substr(0, source.find('\0'));
  std::ofstream(stem + ".options") << options;
  return CL_BUILD_PROGRAM_FAILURE;
}

} // namespace

void addSourceSaving(cl_icd_dispatch &table) {
  below = table;
  folder = std::getenv("FAULTY_SOURCES");
  if (folder)
    table.clBuildProgram = saveAndRefuse;
}

} // namespace faulty
