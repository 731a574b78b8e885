// Messages between the runtime and a process that builds kernels for it.
//
// The runtime names a platform and a device. It then sends options and a source for each kernel,
// and gets an empty receipt and later a binary, which is empty after a failure. If the driver
// builds after a fork, it sends sockets instead, and a forked child takes one kernel on each.
#ifndef TORNADO_RUNTIME_DEVICE_CHANNEL_H
#define TORNADO_RUNTIME_DEVICE_CHANNEL_H

#include <array>
#include <cerrno>
#include <cstring>
#include <optional>
#include <string>

#include <sys/socket.h>
#include <unistd.h>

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

  bool sendSocket(int given) const {
    Envelope envelope;
    cmsghdr *header = CMSG_FIRSTHDR(&envelope.message);
    header->cmsg_len = CMSG_LEN(sizeof given);
    header->cmsg_level = SOL_SOCKET;
    header->cmsg_type = SCM_RIGHTS;
    std::memcpy(CMSG_DATA(header), &given, sizeof given);
    return TEMP_FAILURE_RETRY(sendmsg(socket, &envelope.message, MSG_NOSIGNAL)) > 0;
  }

  std::optional<int> receiveSocket() const {
    Envelope envelope;
    if (TEMP_FAILURE_RETRY(recvmsg(socket, &envelope.message, 0)) <= 0 ||
        !CMSG_FIRSTHDR(&envelope.message))
      return std::nullopt;
    int taken = -1;
    std::memcpy(&taken, CMSG_DATA(CMSG_FIRSTHDR(&envelope.message)), sizeof taken);
    return taken;
  }

  int socket = -1;

private:
  /// A descriptor travels with a byte of data.
  struct Envelope {
    char byte = 0;
    iovec data{&byte, 1};
    alignas(cmsghdr) std::array<char, CMSG_SPACE(sizeof(int))> control{};
    msghdr message{nullptr, 0, &data, 1, control.data(), control.size(), 0};
  };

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
