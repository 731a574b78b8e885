#include "Host/Hooks.h"

#include "Host/Imports.h"

#include <dlfcn.h>

namespace tornado::runtime {

static bool startsProcesses() {
  return programImports({"fork", "vfork", "_Fork", "clone", "daemon", "forkpty", "system", "popen",
                         "execl", "execle", "execlp", "execv", "execve", "execvp", "execvpe",
                         "fexecve"}) ||
         programImports({"posix_spawn", "posix_spawnp", "tornado_schedule_warm_up"});
}

static bool changesProcess() {
  return programImports({"setenv", "putenv", "unsetenv", "clearenv", "environ", "__environ",
                         "setlocale", "setrlimit", "setrlimit64", "prlimit", "prlimit64",
                         "closefrom", "close_range", "chdir", "fchdir", "chroot", "unshare",
                         "setns"}) ||
         programImports({"setuid", "seteuid", "setgid", "prctl", "sched_setaffinity",
                         "pthread_exit", "feenableexcept", "_ZNSt6locale6globalERKS_",
                         "_ZNSt3__16locale6globalERKS0_"});
}

static Hooks findHooks() {
  Hooks hooks;
  hooks.inWindows = programMentions(
      {"MPI_Win_create", "MPI_Win_create_dynamic", "MPI_Win_allocate", "MPI_Win_allocate_shared"});
  hooks.mapsMemory = hooks.inWindows || programMentions({"mmap", "mmap64", "shmat"});
  hooks.opensMemoryFiles = programMentions({"fmemopen", "fopencookie", "open_memstream"});
  hooks.inFiles = hooks.mapsMemory || hooks.opensMemoryFiles ||
                  programMentions({"fdopen", "popen", "mkfifo", "setvbuf", "setbuf", "setbuffer"});
  hooks.opensFileStreams = programMentions({"basic_filebuf", "basic_ofstream", "basic_fstream"});
  // What a program takes from a static C++ library has no dynamic symbol.
  constexpr const char *setTerminate = "_ZSt13set_terminatePFvvE";
  bool hidesCxx = !dlsym(RTLD_DEFAULT, setTerminate);
  // A class that derives from a buffer needs its base's type, or without RTTI these members.
  hooks.inStreams =
      hidesCxx || programMentions({"_ZTISt15basic_streambufIcSt11char_traitsIcEE",
                                   "_ZTINSt7__cxx1115basic_stringbufIcSt11char_traitsIcESaIcEEE",
                                   "_ZTISt13basic_filebufIcSt11char_traitsIcEE",
                                   "_ZTINSt3__115basic_streambufIcNS_11char_traitsIcEEEE",
                                   "EE5imbueERKSt6locale", "5uflowEv"});
  hooks.inTerminate = hidesCxx || programMentions({setTerminate});
  // A library that is opened later may do either.
  bool opensLibraries = programMentions({"dlopen", "dlmopen"});
  hooks.startsThreads =
      opensLibraries || programMentions({"pthread_create", "thrd_create", "clone", "timer_create",
                                         "mq_notify", "aio_read", "aio_write", "lio_listio",
                                         "_ZNSt6thread6_StateD2Ev", "_ZNSt6thread4joinEv"});
  hooks.setsHandlers = opensLibraries || programMentions({"signal", "sigaction", "sigset"});
  // Many libraries cancel threads of their own, so they count only beside C that is unwound.
  hooks.cancelsThreads =
      executableMentions("pthread_cancel") ||
      (programMentions({"pthread_cancel"}) && executableMentions("__gcc_personality_v0"));
  // Every driver is reached by `ioctl` or `syscall`. MPI's library and those for asynchronous input
  // may hide their calls of them.
  hooks.handlesPages =
      opensLibraries || programMentions({"ioctl", "syscall", "mremap", "io_submit",
                                         "io_uring_submit", "MPI_Init", "MPI_Init_thread"});
  hooks.noticesDriver =
      hooks.handlesPages || hooks.setsHandlers || startsProcesses() || changesProcess();
  hooks.inThreadExit = programMentions({"__cxa_thread_atexit", "__cxa_thread_atexit_impl"});
  // What a program takes from the static runtime has no dynamic symbol.
  hooks.mayHaveTasks = opensLibraries || programImports({"tornado_schedule_create"}) ||
                       !programImports({"tornado_launch"});
  hooks.restartsNesting = programImports({"GOMP_target_ext", "__tgt_target_kernel"});
  hooks.readsSigngam = programMentions({"signgam"});
  return hooks;
}

const Hooks &programsHooks() {
  static const Hooks hooks = findHooks();
  return hooks;
}

bool mayBeUnwinding() {
  // The runtime may have a C++ library of its own.
  static const auto count =
      reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "_ZSt19uncaught_exceptionsv"));
  return !count || count() > 0;
}

bool isInParallelRegion() {
  static const auto level = reinterpret_cast<int (*)()>(dlsym(RTLD_DEFAULT, "omp_get_level"));
  return level && level() > 0;
}

} // namespace tornado::runtime
