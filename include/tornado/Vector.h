// Vectors of two to four numbers, for C++11 and later. docs/types.md lists the operations.
#ifndef TORNADO_VECTOR_H
#define TORNADO_VECTOR_H

#include <cmath>
#include <type_traits>

namespace tornado {
namespace types {

/// An aggregate with no padding: `float3 up = {0, 1, 0};`.
template <class T, int N> struct Vector;

template <class T> struct Vector<T, 2> {
  T x, y;
  T &operator[](int i) { return i == 0 ? x : y; }
  const T &operator[](int i) const { return i == 0 ? x : y; }
};

template <class T> struct Vector<T, 3> {
  T x, y, z;
  T &operator[](int i) { return i == 0 ? x : i == 1 ? y : z; }
  const T &operator[](int i) const { return i == 0 ? x : i == 1 ? y : z; }
  Vector<T, 2> xy() const { return {x, y}; }
};

template <class T> struct Vector<T, 4> {
  T x, y, z, w;
  T &operator[](int i) { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
  const T &operator[](int i) const { return i == 0 ? x : i == 1 ? y : i == 2 ? z : w; }
  Vector<T, 2> xy() const { return {x, y}; }
  Vector<T, 3> xyz() const { return {x, y, z}; }
};

#define TORNADO_VECTOR_NAMES(name, type)                                                           \
  using name##2 = Vector<type, 2>;                                                                 \
  using name##3 = Vector<type, 3>;                                                                 \
  using name##4 = Vector<type, 4>;
TORNADO_VECTOR_NAMES(char, signed char)
TORNADO_VECTOR_NAMES(uchar, unsigned char)
TORNADO_VECTOR_NAMES(short, short)
TORNADO_VECTOR_NAMES(ushort, unsigned short)
TORNADO_VECTOR_NAMES(int, int)
TORNADO_VECTOR_NAMES(uint, unsigned)
TORNADO_VECTOR_NAMES(long, long)
TORNADO_VECTOR_NAMES(ulong, unsigned long)
TORNADO_VECTOR_NAMES(float, float)
TORNADO_VECTOR_NAMES(double, double)
#undef TORNADO_VECTOR_NAMES

// Everything else is written with these, which have no loop for a compiler to unroll.
namespace detail {

template <int N> using Size = std::integral_constant<int, N>;

template <class T, class F> inline Vector<T, 2> generate(Size<2>, F f) { return {f(0), f(1)}; }
template <class T, class F> inline Vector<T, 3> generate(Size<3>, F f) {
  return {f(0), f(1), f(2)};
}
template <class T, class F> inline Vector<T, 4> generate(Size<4>, F f) {
  return {f(0), f(1), f(2), f(3)};
}

template <class T, class F> inline T fold(const Vector<T, 2> &v, F f) { return f(v.x, v.y); }
template <class T, class F> inline T fold(const Vector<T, 3> &v, F f) {
  return f(f(v.x, v.y), v.z);
}
template <class T, class F> inline T fold(const Vector<T, 4> &v, F f) {
  return f(f(f(v.x, v.y), v.z), v.w);
}

/// The type in which a number S meets components T. `v * 0.5` keeps a vector of floats out of
/// double precision, and does not compile for one of integers, where it would multiply by zero.
template <class T, class S>
using Operand = typename std::enable_if<
    std::is_arithmetic<S>::value &&
        (std::is_floating_point<T>::value || std::is_integral<S>::value),
    typename std::conditional<std::is_floating_point<T>::value, T, S>::type>::type;

} // namespace detail

/// The vector `{f(0), f(1), ...}`.
template <int N, class F>
inline auto generate(F f) -> Vector<typename std::decay<decltype(f(0))>::type, N> {
  return detail::generate<typename std::decay<decltype(f(0))>::type>(detail::Size<N>(), f);
}

template <int N, class T> inline Vector<T, N> broadcast(T value) {
  return generate<N>([value](int) { return value; });
}

/// Casts each component, so real numbers are cut towards zero.
template <class To, class T, int N> inline Vector<To, N> convert(const Vector<T, N> &v) {
  return generate<N>([&v](int i) { return static_cast<To>(v[i]); });
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator.
#define TORNADO_VECTOR_OPERATOR(op)                                                                \
  template <class T, int N>                                                                        \
  inline Vector<T, N> operator op(const Vector<T, N> &a, const Vector<T, N> &b) {                  \
    return generate<N>([&a, &b](int i) { return static_cast<T>(a[i] op b[i]); });                  \
  }                                                                                                \
  template <class T, int N, class S, class As = detail::Operand<T, S>>                             \
  inline Vector<T, N> operator op(const Vector<T, N> &a, S b) {                                    \
    return generate<N>([&a, b](int i) { return static_cast<T>(a[i] op static_cast<As>(b)); });     \
  }                                                                                                \
  template <class T, int N, class S, class As = detail::Operand<T, S>>                             \
  inline Vector<T, N> operator op(S a, const Vector<T, N> &b) {                                    \
    return generate<N>([a, &b](int i) { return static_cast<T>(static_cast<As>(a) op b[i]); });     \
  }                                                                                                \
  template <class T, int N, class B>                                                               \
  inline Vector<T, N> &operator op##=(Vector<T, N> &a, const B & b) {                              \
    return a = a op b;                                                                             \
  }
// NOLINTEND(bugprone-macro-parentheses)
TORNADO_VECTOR_OPERATOR(+)
TORNADO_VECTOR_OPERATOR(-)
TORNADO_VECTOR_OPERATOR(*)
TORNADO_VECTOR_OPERATOR(/)
#undef TORNADO_VECTOR_OPERATOR

template <class T, int N> inline Vector<T, N> operator-(const Vector<T, N> &v) {
  return generate<N>([&v](int i) { return static_cast<T>(-v[i]); });
}

template <class T, int N> inline bool operator==(const Vector<T, N> &a, const Vector<T, N> &b) {
  return detail::fold(generate<N>([&a, &b](int i) { return a[i] == b[i]; }),
                      [](bool left, bool right) { return left && right; });
}

template <class T, int N> inline bool operator!=(const Vector<T, N> &a, const Vector<T, N> &b) {
  return !(a == b);
}

// Component by component.

template <class T, int N> inline Vector<T, N> min(const Vector<T, N> &a, const Vector<T, N> &b) {
  return generate<N>([&a, &b](int i) { return b[i] < a[i] ? b[i] : a[i]; });
}

template <class T, int N> inline Vector<T, N> max(const Vector<T, N> &a, const Vector<T, N> &b) {
  return generate<N>([&a, &b](int i) { return a[i] < b[i] ? b[i] : a[i]; });
}

template <class T, int N>
inline Vector<T, N> clamp(const Vector<T, N> &v, const Vector<T, N> &low,
                          const Vector<T, N> &high) {
  return min(max(v, low), high);
}

template <class T, int N> inline Vector<T, N> abs(const Vector<T, N> &v) {
  return generate<N>([&v](int i) { return static_cast<T>(std::abs(v[i])); });
}

template <class T, int N> inline Vector<T, N> floor(const Vector<T, N> &v) {
  return generate<N>([&v](int i) { return static_cast<T>(std::floor(v[i])); });
}

/// `a` at 0 and `b` at 1, for numbers, vectors and matrices.
template <class T, class S> inline T mix(const T &a, const T &b, S share) {
  return a + (b - a) * share;
}

// Over all components.

template <class T, int N> inline T sum(const Vector<T, N> &v) {
  return detail::fold(v, [](const T &a, const T &b) { return static_cast<T>(a + b); });
}

template <class T, int N> inline T least(const Vector<T, N> &v) {
  return detail::fold(v, [](T a, T b) { return b < a ? b : a; });
}

template <class T, int N> inline T greatest(const Vector<T, N> &v) {
  return detail::fold(v, [](T a, T b) { return a < b ? b : a; });
}

// Geometry.

template <class T, int N> inline T dot(const Vector<T, N> &a, const Vector<T, N> &b) {
  return sum(a * b);
}

template <class T> inline Vector<T, 3> cross(const Vector<T, 3> &a, const Vector<T, 3> &b) {
  return Vector<T, 3>{a.y, a.z, a.x} * Vector<T, 3>{b.z, b.x, b.y} -
         Vector<T, 3>{a.z, a.x, a.y} * Vector<T, 3>{b.y, b.z, b.x};
}

template <class T, int N> inline T length(const Vector<T, N> &v) {
  static_assert(std::is_floating_point<T>::value, "convert the vector to float or double first");
  return std::sqrt(dot(v, v));
}

template <class T, int N> inline T distance(const Vector<T, N> &a, const Vector<T, N> &b) {
  return length(a - b);
}

/// The zero vector gives NaNs.
template <class T, int N> inline Vector<T, N> normalize(const Vector<T, N> &v) {
  return v * (1 / length(v));
}

} // namespace types
} // namespace tornado

#endif
