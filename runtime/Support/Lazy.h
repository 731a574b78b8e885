#ifndef TORNADO_RUNTIME_SUPPORT_LAZY_H
#define TORNADO_RUNTIME_SUPPORT_LAZY_H

#include <atomic>
#include <memory>

namespace tornado::runtime {

/// A value made at first use and never destroyed. It holds no lock that a fork could strand, so
/// threads that race may each make one, and all but the first are dropped.
template <class T> class Lazy {
public:
  template <class Maker> T &get(Maker make) {
    T *current = value.load(std::memory_order_acquire);
    if (current)
      return *current;
    std::unique_ptr<T> made(new T(make()));
    return value.compare_exchange_strong(current, made.get()) ? *made.release() : *current;
  }

private:
  std::atomic<T *> value = nullptr;
};

} // namespace tornado::runtime

#endif
