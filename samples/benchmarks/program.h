// Lets one source file be every variant of a benchmark. Tornado and a plain compiler see none of
// these directives, only the loops and `#pragma tornado parallel`.
//
//   ACC(...)       `#pragma acc ...` under -fopenacc
//   TARGET(...)    `#pragma omp target ...` under -fopenmp -DOPENMP_TARGET
//   TEAM(...)      `#pragma omp ...` inside such a region
//   OMP(...)       `#pragma omp ...` under -fopenmp alone
//   ..._FOR(...)   the last three with their usual work-sharing construct
//   DATA_IN(...)   a data region of either kind of offload, and likewise _OUT, _INOUT and _SCRATCH
//
// A program's arrays live until it exits.
#ifndef BENCHMARKS_PROGRAM_H
#define BENCHMARKS_PROGRAM_H

#include "steady.h"

#define PRAGMA(...) _Pragma(#__VA_ARGS__)

#if defined(_OPENACC)
#define ACC(...) PRAGMA(acc __VA_ARGS__)
#define DATA(acc_clause, map_type, ...) ACC(data acc_clause(__VA_ARGS__))
#else
#define ACC(...)
#endif

#if defined(OPENMP_TARGET)
#define TARGET(...) PRAGMA(omp target __VA_ARGS__)
#define TEAM(...) PRAGMA(omp __VA_ARGS__)
#define DATA(acc_clause, map_type, ...) TARGET(data map(map_type : __VA_ARGS__))
#else
#define TARGET(...)
#define TEAM(...)
#endif

#if defined(_OPENMP) && !defined(OPENMP_TARGET)
#define OMP(...) PRAGMA(omp __VA_ARGS__)
#else
#define OMP(...)
#endif

#define TARGET_FOR(...) TARGET(teams distribute parallel for __VA_ARGS__)
#define TEAM_FOR(...) TEAM(parallel for __VA_ARGS__)
#define OMP_FOR(...) OMP(parallel for __VA_ARGS__)

#ifndef DATA
#define DATA(...)
#endif
#define DATA_IN(...) DATA(copyin, to, __VA_ARGS__)
#define DATA_OUT(...) DATA(copyout, from, __VA_ARGS__)
#define DATA_INOUT(...) DATA(copy, tofrom, __VA_ARGS__)
#define DATA_SCRATCH(...) DATA(create, alloc, __VA_ARGS__)

// Calls the function again and again. A hand-written version has its own: see opencl/by_hand.h.
#ifndef REPEAT
#define REPEAT(benchmark, function, ...)                                                           \
  while (steady_next_call(benchmark))                                                              \
  function(__VA_ARGS__)
#endif

#endif
