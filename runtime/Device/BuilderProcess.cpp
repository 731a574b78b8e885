#include "Device/BuilderProcess.h"

#include "Device/ProcessState.h"

#include <dlfcn.h>
#include <fcntl.h>
#include <spawn.h>
#include <sys/auxv.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

namespace tornado::runtime {
namespace {

char *fileAt(std::uintptr_t address) {
  Dl_info object{};
  bool isKnown = !isInExecutable(address) && dladdr(reinterpret_cast<void *>(address), &object);
  return isKnown ? const_cast<char *>(object.dli_fname) : nullptr;
}

/// Has the dynamic loader run this library, with the socket as its input.
bool runLibrary(int socket) {
  std::array<char *, 3> words{fileAt(getauxval(AT_BASE)),
                              fileAt(reinterpret_cast<std::uintptr_t>(&runLibrary)), nullptr};
  if (!words[0] || !words[1] || getauxval(AT_SECURE))
    return false;
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, socket, STDIN_FILENO);
  for (int stream : {STDOUT_FILENO, STDERR_FILENO})
    posix_spawn_file_actions_addopen(&actions, stream, "/dev/null", O_WRONLY, 0);
  pid_t process = 0;
  int error = posix_spawn(&process, words[0], &actions, nullptr, words.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  // It ends at once, and leaves the work to a child of its own.
  while (!error && waitpid(process, nullptr, 0) < 0 && errno == EINTR) {
  }
  return !error;
}

std::pair<dev_t, ino_t> identityOf(int file) {
  struct stat status{};
  fstat(file, &status);
  return {status.st_dev, status.st_ino};
}

} // namespace

std::unique_ptr<BuilderProcess> BuilderProcess::start() { return connect(runLibrary); }

std::unique_ptr<BuilderProcess> BuilderProcess::fork() const {
  return connect([&](int socket) { return hasItsSocket() && channel.sendSocket(socket); });
}

std::unique_ptr<BuilderProcess> BuilderProcess::connect(const std::function<bool(int)> &handOver) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    return nullptr;
  std::unique_ptr<BuilderProcess> builder(new BuilderProcess);
  builder->channel.socket = ends[0];
  builder->identity = identityOf(ends[0]);
  // In the place of a standard stream that is closed, it would get the program's output.
  bool hasStarted = ends[0] > STDERR_FILENO && handOver(ends[1]);
  close(ends[1]);
  return hasStarted ? std::move(builder) : nullptr;
}

BuilderProcess::~BuilderProcess() {
  if (!hasItsSocket())
    return;
  // A child of the program's may have inherited this end.
  shutdown(channel.socket, SHUT_RDWR);
  close(channel.socket);
}

bool BuilderProcess::hasItsSocket() const { return identityOf(channel.socket) == identity; }

void BuilderProcess::open(const DeviceInfo &device) const {
  if (hasItsSocket() && channel.send(device.platform))
    channel.send(device.name);
}

bool BuilderProcess::takes(const std::string &source, const std::string &options) const {
  return hasItsSocket() && channel.send(options) && channel.send(source) && channel.receive();
}

} // namespace tornado::runtime
