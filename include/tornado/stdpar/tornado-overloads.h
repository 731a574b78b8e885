// What the overloads of the parallel algorithms share.
//
// Each takes its policy as an lvalue, which makes it a better match than the library's own. Its
// loop has two branches. A kernel has only the second. The host has only the first, which calls the
// library's algorithm once, and so keeps the threads that the library has. A reference as the first
// argument of the template chooses that one.
#ifndef TORNADO_STDPAR_OVERLOADS_H
#define TORNADO_STDPAR_OVERLOADS_H

#include <algorithm>
#include <functional>
#include <iterator>
#include <memory>
#include <numeric>
#include <type_traits>

/// The translator makes this false in a kernel.
constexpr bool tornado_is_on_host() noexcept { return true; }

/// Starts the body of a loop with the counter `i`. What follows is an iteration on a device.
#define TORNADO_HOST_RUNS(...)                                                                     \
  if (tornado_is_on_host()) {                                                                      \
    if (i == 0)                                                                                    \
      (void)(__VA_ARGS__);                                                                         \
  } else

namespace tornado::stdpar {

using Index = std::ptrdiff_t;

template <class Iterator> using Element = typename std::iterator_traits<Iterator>::value_type;

template <class Iterator, class = void> inline constexpr bool isRandomAccess = false;
template <class Iterator>
inline constexpr bool isRandomAccess<
    Iterator,
    std::void_t<typename std::iterator_traits<Iterator>::iterator_category,
                decltype(std::declval<const Iterator &>() +
                         (std::declval<const Iterator &>() - std::declval<const Iterator &>()))>> =
    true;

/// Leaves other policies, and iterators that cannot jump, to the library.
template <class Policy, class... Iterators>
using Taken = std::enable_if_t<
    (std::is_same_v<const Policy, const std::execution::parallel_policy> ||
     std::is_same_v<const Policy, const std::execution::parallel_unsequenced_policy>) &&
        (isRandomAccess<Iterators> && ...),
    int>;

/// The same for an algorithm that keeps copies of its elements in a `Buffer`.
template <class Policy, class Iterator>
using TakenWithBuffer =
    std::enable_if_t<std::is_trivially_copy_constructible_v<Element<Iterator>> &&
                         std::is_trivially_destructible_v<Element<Iterator>> &&
                         std::is_copy_assignable_v<Element<Iterator>>,
                     Taken<Policy, Iterator>>;

/// Memory that no constructor writes, so that none of it has to be sent to a device.
template <class T> class Buffer {
public:
  explicit Buffer(std::size_t count) : count(count), first(std::allocator<T>().allocate(count)) {}
  ~Buffer() { std::allocator<T>().deallocate(first, count); }
  Buffer(const Buffer &) = delete;
  Buffer &operator=(const Buffer &) = delete;

  T *data() const { return first; }

private:
  std::size_t count;
  T *first;
};

template <class T> struct EqualTo {
  template <class Other> bool operator()(const Other &element) const { return element == value; }
  const T &value;
};

struct Itself {
  template <class T> T operator()(T &&value) const { return std::forward<T>(value); }
};

} // namespace tornado::stdpar

#endif
