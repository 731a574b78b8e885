// What the translator's exit status tells the driver, beyond 0 and the 1 for a user's error.
#ifndef TORNADO_SUPPORT_EXITSTATUSES_H
#define TORNADO_SUPPORT_EXITSTATUSES_H

namespace tornado {

/// Something that it needs is not installed. The loader has this status for a missing library.
constexpr int cannotStart = 127;

} // namespace tornado

#endif
