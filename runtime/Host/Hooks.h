// The ways in which a program lets a library, or another process, reach memory that no call names.
#ifndef TORNADO_RUNTIME_HOST_HOOKS_H
#define TORNADO_RUNTIME_HOST_HOOKS_H

namespace tornado::runtime {

struct Hooks {
  /// A `FILE` may lead to the program's arrays or code, to a mapped file, or to a waiting thread.
  bool inFiles = false;
  /// Even a standard stream may be one that has no file behind it.
  bool opensMemoryFiles = false;
  /// An `ostream` may have a buffer of the program's own making.
  bool inStreams = false;
  bool inTerminate = false;
  /// Other MPI ranks may read and write its memory.
  bool inWindows = false;
  bool mapsMemory = false, opensFileStreams = false;
  /// It may have threads besides OpenMP's, or signal handlers.
  bool startsThreads = false, setsHandlers = false;
  /// It may cancel a thread whose cleanup handlers cannot be asked about, as they are unwound to.
  bool cancelsThreads = false;
  /// It may hand pages to hardware, which writes them unnoticed, or move or watch them itself.
  bool handlesPages = false;
  /// It has to do with children, signal handlers, the environment or other state of the process
  /// that a driver uses or changes while it starts and builds.
  bool noticesDriver = false;
  /// It has thread-local objects, which `exit` may destroy before the runtime hears of it.
  bool inThreadExit = false;
  /// It may have task schedules, which can name devices themselves.
  bool mayHaveTasks = false;
  /// It has OpenMP's `target` regions, in which the levels of nesting start again from 0.
  bool restartsNesting = false;
  /// It reads the sign that `lgamma` leaves.
  bool readsSigngam = false;
};

/// The first call must come before a driver is loaded, whose own hooks would count too.
const Hooks &programsHooks();

/// False only if no exception of the program's is under way in the calling thread.
bool mayBeUnwinding();

/// Whether the calling thread is in one of OpenMP's parallel regions.
bool isInParallelRegion();

} // namespace tornado::runtime

#endif
