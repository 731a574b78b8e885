// Matrices of two to four rows and columns, and rigid motions. docs/types.md lists the operations.
#ifndef TORNADO_MATRIX_H
#define TORNADO_MATRIX_H

#include "Vector.h"

namespace tornado {
namespace types {

/// An aggregate of rows: `float2x2 turn = {{{0, -1}, {1, 0}}};`. `m[row][column]` is an element.
template <class T, int Rows, int Columns> struct Matrix {
  using Row = Vector<T, Columns>;

  Vector<Row, Rows> rows;

  Row &operator[](int row) { return rows[row]; }
  const Row &operator[](int row) const { return rows[row]; }

  Vector<T, Rows> column(int index) const {
    return generate<Rows>([this, index](int row) { return rows[row][index]; });
  }

  static Matrix identity() {
    return {generate<Rows>([](int row) {
      return generate<Columns>([row](int index) { return static_cast<T>(row == index); });
    })};
  }
};

using float2x2 = Matrix<float, 2, 2>;
using float3x3 = Matrix<float, 3, 3>;
using float4x4 = Matrix<float, 4, 4>;
using double2x2 = Matrix<double, 2, 2>;
using double3x3 = Matrix<double, 3, 3>;
using double4x4 = Matrix<double, 4, 4>;

template <class T, int R, int C>
inline Matrix<T, R, C> operator+(const Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return {a.rows + b.rows};
}

template <class T, int R, int C>
inline Matrix<T, R, C> operator-(const Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return {a.rows - b.rows};
}

template <class T, int R, int C, class S, class = detail::Operand<T, S>>
inline Matrix<T, R, C> operator*(const Matrix<T, R, C> &m, S factor) {
  return {generate<R>([&m, factor](int row) { return m[row] * factor; })};
}

template <class T, int R, int C, class S, class = detail::Operand<T, S>>
inline Matrix<T, R, C> operator*(S factor, const Matrix<T, R, C> &m) {
  return m * factor;
}

template <class T, int R, int C>
inline Vector<T, R> operator*(const Matrix<T, R, C> &m, const Vector<T, C> &v) {
  return generate<R>([&m, &v](int row) { return dot(m[row], v); });
}

template <class T, int R, int C> inline Matrix<T, C, R> transpose(const Matrix<T, R, C> &m) {
  return {generate<C>([&m](int index) { return m.column(index); })};
}

template <class T, int R, int Inner, int C>
inline Matrix<T, R, C> operator*(const Matrix<T, R, Inner> &a, const Matrix<T, Inner, C> &b) {
  return {generate<R>([&a, &b](int row) { return transpose(b) * a[row]; })};
}

template <class T, int R, int C>
inline Matrix<T, R, C> &operator+=(Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return a = a + b;
}

template <class T, int R, int C>
inline Matrix<T, R, C> &operator-=(Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return a = a - b;
}

template <class T, int R, int C, class B>
inline Matrix<T, R, C> &operator*=(Matrix<T, R, C> &a, const B &b) {
  return a = a * b;
}

template <class T, int R, int C>
inline bool operator==(const Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return a.rows == b.rows;
}

template <class T, int R, int C>
inline bool operator!=(const Matrix<T, R, C> &a, const Matrix<T, R, C> &b) {
  return !(a == b);
}

/// The column `a` times the row `b`.
template <class T, int R, int C>
inline Matrix<T, R, C> outer(const Vector<T, R> &a, const Vector<T, C> &b) {
  return {generate<R>([&a, &b](int row) { return a[row] * b; })};
}

// These take the last row of a 4 by 4 matrix to be 0, 0, 0, 1.

template <class T>
inline Matrix<T, 4, 4> affine(const Matrix<T, 3, 3> &linear, const Vector<T, 3> &shift) {
  return {{{linear[0].x, linear[0].y, linear[0].z, shift.x},
           {linear[1].x, linear[1].y, linear[1].z, shift.y},
           {linear[2].x, linear[2].y, linear[2].z, shift.z},
           {0, 0, 0, 1}}};
}

template <class T> inline Matrix<T, 3, 3> linear_part(const Matrix<T, 4, 4> &m) {
  return {{m[0].xyz(), m[1].xyz(), m[2].xyz()}};
}

template <class T> inline Vector<T, 3> translation(const Matrix<T, 4, 4> &m) {
  return {m[0].w, m[1].w, m[2].w};
}

template <class T>
inline Vector<T, 3> transform_direction(const Matrix<T, 4, 4> &m, const Vector<T, 3> &direction) {
  return linear_part(m) * direction;
}

template <class T>
inline Vector<T, 3> transform_point(const Matrix<T, 4, 4> &m, const Vector<T, 3> &point) {
  return linear_part(m) * point + translation(m);
}

/// The inverse of a matrix that only rotates and shifts.
template <class T> inline Matrix<T, 4, 4> rigid_inverse(const Matrix<T, 4, 4> &m) {
  const Matrix<T, 3, 3> back = transpose(linear_part(m));
  return affine(back, -(back * translation(m)));
}

/// The right-handed rotation about `turn` by its length in radians, from Rodrigues' formula.
template <class T> inline Matrix<T, 3, 3> rotation(const Vector<T, 3> &turn) {
  const T angle = length(turn);
  if (angle == 0)
    return Matrix<T, 3, 3>::identity();
  const Vector<T, 3> axis = turn / angle;
  const Matrix<T, 3, 3> across = {
      {{0, -axis.z, axis.y}, {axis.z, 0, -axis.x}, {-axis.y, axis.x, 0}}};
  return Matrix<T, 3, 3>::identity() + std::sin(angle) * across +
         (1 - std::cos(angle)) * (across * across);
}

} // namespace types
} // namespace tornado

#endif
