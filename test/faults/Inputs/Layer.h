// A layer that the ICD loader puts between a program and PoCL, when OPENCL_LAYERS names it.
//
//   FAULTY_CALLS=FILE  lists the calls that could fail, each with the manners in which it could
//   FAULTY_FAIL="N MANNER"  makes call number N of that list fail:
//       refused  it does nothing and returns an error
//       late     it is accepted and does nothing, and only its event tells
//       lost     it and all later calls are refused
//   FAULTY_POSE="WORD..."  makes the device seem another, which keeps to the limits that it states:
//       gpu, other-cpu, no-doubles, small-groups, small-memory, old, big-endian, embedded,
//       flushing; and with gpu: amd, intel, nvidia, integrated, copying, stalling
//   FAULTY_SOURCES=FOLDER  saves each kernel and its options there, and refuses to build it
#ifndef TORNADO_TEST_FAULTS_LAYER_H
#define TORNADO_TEST_FAULTS_LAYER_H

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl_layer.h>

#include <cstddef>
#include <tuple>
#include <type_traits>

namespace faulty {

/// Each replaces entries of the table with functions that go on to the earlier ones.
void addPoses(cl_icd_dispatch &table);
void addFailures(cl_icd_dispatch &table);
void addSourceSaving(cl_icd_dispatch &table);

/// What a function returns for an error. Those that make something have a last argument for it.
template <class Result, class... Arguments> Result refuse(cl_int error, Arguments... arguments) {
  if constexpr (std::is_same_v<Result, cl_int>) {
    return error;
  } else {
    if (cl_int *status = std::get<sizeof...(arguments) - 1>(std::tuple(arguments...)))
      *status = error;
    return nullptr;
  }
}

} // namespace faulty

#endif
