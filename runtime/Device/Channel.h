// Messages between the runtime and a process that builds kernels for it.
//
// The runtime names a platform and a device. It then sends options and a source for each kernel,
// and gets an empty receipt and later a binary, which is empty after a failure.
#ifndef TORNADO_RUNTIME_DEVICE_CHANNEL_H
#define TORNADO_RUNTIME_DEVICE_CHANNEL_H

#include <cerrno>
#include <optional>
#include <string>

#include <sys/socket.h>

namespace tornado::runtime {

/// One end of a socket. Its members fail once the other end has gone.
struct Channel {
  bool send(const std::string &message) const {
    std::size_t size = message.size();
    return transfer(::send, reinterpret_cast<const char *>(&size), sizeof size) &&
           transfer(::send, message.data(), size);
  }

  std::optional<std::string> receive() const {
    std::size_t size = 0;
    if (!transfer(recv, reinterpret_cast<char *>(&size), sizeof size))
      return std::nullopt;
    std::string message(size, '\0');
    return transfer(recv, message.data(), size) ? std::optional(std::move(message)) : std::nullopt;
  }

  int socket = -1;

private:
  bool transfer(auto call, auto *bytes, std::size_t size) const {
    for (std::size_t done = 0; done < size;)
      if (ssize_t count = call(socket, bytes + done, size - done, MSG_NOSIGNAL); count > 0)
        done += count;
      else if (count == 0 || errno != EINTR)
        return false;
    return true;
  }
};

} // namespace tornado::runtime

#endif
