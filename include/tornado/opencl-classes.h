// Defines hand-written tasks in C++, as objects. Programs include <tornado/opencl.h>.
#ifndef TORNADO_OPENCL_CLASSES_H
#define TORNADO_OPENCL_CLASSES_H

#include <functional>
#include <string>
#include <type_traits>
#include <utility>

namespace tornado {
namespace opencl_detail {

template <class Given> tornado_type typeOf() {
  using T = typename std::remove_all_extents<typename std::remove_reference<Given>::type>::type;
  static_assert(std::is_trivially_copyable<T>::value, "a device can only copy a type as bytes");
  return {std::is_pointer<T>::value                              ? TORNADO_POINTER
          : std::is_floating_point<T>::value                     ? TORNADO_FLOATING
          : std::is_integral<T>::value || std::is_enum<T>::value ? TORNADO_INTEGER
                                                                 : TORNADO_OTHER,
          sizeof(T)};
}

/// A pointer, or all the elements of a container.
template <class T> struct Elements {
  Elements(T *pointer) : pointer(pointer) {}
  Elements(std::nullptr_t) : pointer(nullptr) {}
  template <class Container, class = typename std::enable_if<std::is_convertible<
                                 decltype(std::declval<Container &>().data()), T *>::value>::type>
  Elements(Container &&container)
      : pointer(TORNADO_STATED(container.data(), container.size(),
                               std::is_const<T>::value ? TORNADO_READ : TORNADO_READ_AND_WRITTEN)) {
  }

  T *pointer;
};

/// What the caller gives for a parameter, and what a native function gets.
template <class T> struct Passing {
  using Given = T;
  using Native =
      typename std::conditional<std::is_same<T, tornado_rows>::value, _cl_mem *, T>::type;

  static tornado_argument describe(const T &value) {
    return {&value,
            std::is_same<T, tornado_rows>::value    ? TORNADO_AS_ROWS
            : std::is_same<T, tornado_local>::value ? TORNADO_AS_LOCAL
                                                    : TORNADO_BY_VALUE,
            typeOf<T>()};
  }
};

template <class T> struct Passing<T *> {
  using Given = Elements<T>;
  using Native = _cl_mem *;

  static tornado_argument describe(const Given &given) {
    return {static_cast<const void *>(&given.pointer),
            std::is_const<T>::value ? TORNADO_BY_CONST_POINTER : TORNADO_BY_POINTER, typeOf<T>()};
  }
};

template <std::size_t... indices> struct Indices {};
template <std::size_t count, std::size_t... indices>
struct IndicesBelow : IndicesBelow<count - 1, count - 1, indices...> {};
template <std::size_t... indices> struct IndicesBelow<0, indices...> : Indices<indices...> {};

} // namespace opencl_detail

/// A hand-written kernel, for TORNADO_LAUNCH to call.
template <class... Parameters> class OpenClKernel {
public:
  OpenClKernel(std::string name, tornado_opencl_source source)
      : name(std::move(name)), bytes(source.bytes, source.bytes + source.size),
        options(source.options ? source.options : ""), isFile(source.is_file),
        isBinary(source.is_binary) {}

  void operator()(typename opencl_detail::Passing<Parameters>::Given... given) const {
    const tornado_opencl_task task = {
        name.c_str(),
        {bytes.data(), bytes.size(), isFile, isBinary, options.c_str()},
        nullptr,
        nullptr,
        &state};
    const tornado_argument arguments[] = {opencl_detail::Passing<Parameters>::describe(given)...,
                                          {}};
    tornado_run_opencl(&task, arguments, sizeof...(Parameters));
  }

private:
  std::string name, bytes, options;
  int isFile, isBinary;
  mutable void *state = nullptr;
};

/// A function that queues OpenCL work itself, for TORNADO_CALL to call.
template <class... Parameters> class OpenClCall {
public:
  /// Takes a `cl_mem` for each array, and returns 0 for success. It must not throw.
  using Function = std::function<int(const tornado_opencl_queue *,
                                     typename opencl_detail::Passing<Parameters>::Native...)>;

  OpenClCall(std::string name, Function function)
      : name(std::move(name)), function(std::move(function)) {}

  void operator()(typename opencl_detail::Passing<Parameters>::Given... given) const {
    const tornado_opencl_task task = {name.c_str(), {"", 0, 0, 0, ""}, call, &function, &state};
    const tornado_argument arguments[] = {opencl_detail::Passing<Parameters>::describe(given)...,
                                          {}};
    tornado_run_opencl(&task, arguments, sizeof...(Parameters));
  }

private:
  static int call(const tornado_opencl_queue *queue, const void *const *values,
                  const void *function) noexcept {
    return unpack(*static_cast<const Function *>(function), queue, values,
                  opencl_detail::IndicesBelow<sizeof...(Parameters)>());
  }

  template <std::size_t... indices>
  static int unpack(const Function &function, const tornado_opencl_queue *queue,
                    __attribute__((__unused__)) const void *const *values,
                    opencl_detail::Indices<indices...>) {
    return function(queue,
                    *static_cast<const typename opencl_detail::Passing<Parameters>::Native *>(
                        values[indices])...);
  }

  std::string name;
  Function function;
  mutable void *state = nullptr;
};

} // namespace tornado

// A header that C includes too can define tasks as C does.
#define TORNADO_OPENCL_KERNEL(name, source, ...)                                                   \
  static const ::tornado::OpenClKernel<__VA_ARGS__> name(#name, source)
#define TORNADO_OPENCL_CALL(name, function, ...)                                                   \
  static const ::tornado::OpenClCall<__VA_ARGS__> name(#name, function)

#define TORNADO_IS_POINTER(x)                                                                      \
  std::is_pointer<typename std::remove_reference<decltype(x)>::type>::value
#define TORNADO_TYPE_OF(x) ::tornado::opencl_detail::typeOf<decltype(x)>()

#endif
