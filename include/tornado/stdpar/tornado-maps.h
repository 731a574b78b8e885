// The parallel algorithms that treat each element by itself.
#ifndef TORNADO_STDPAR_MAPS_H
#define TORNADO_STDPAR_MAPS_H

#include "tornado-overloads.h"

// NOLINTBEGIN(readability-identifier-naming,cert-dcl58-cpp): these overload the standard's.
namespace std {

template <class Policy, class In, class Function, tornado::stdpar::Taken<Policy, In> = 0>
void for_each(Policy &policy, In first, In last, Function function) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::for_each<Policy &>(policy, first, last, function)) {
      function(*(first + i));
    }
  }
}

template <class Policy, class In, class Size, class Function,
          tornado::stdpar::Taken<Policy, In> = 0>
In for_each_n(Policy &policy, In first, Size count, Function function) {
  const In last = first + std::max<ptrdiff_t>(count, 0);
  std::for_each(policy, first, last, function);
  return last;
}

template <class Policy, class In, class Out, class Function,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out transform(Policy &policy, In first, In last, Out out, Function function) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::transform<Policy &>(policy, first, last, out, function)) {
      *(out + i) = function(*(first + i));
    }
  }
  return out + n;
}

template <class Policy, class In, class Second, class Out, class Function,
          tornado::stdpar::Taken<Policy, In, Second, Out> = 0>
Out transform(Policy &policy, In first, In last, Second second, Out out, Function function) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::transform<Policy &>(policy, first, last, second, out, function)) {
      *(out + i) = function(*(first + i), *(second + i));
    }
  }
  return out + n;
}

template <class Policy, class In, class Out, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out copy(Policy &policy, In first, In last, Out out) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::copy<Policy &>(policy, first, last, out)) { *(out + i) = *(first + i); }
  }
  return out + n;
}

template <class Policy, class In, class Size, class Out,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out copy_n(Policy &policy, In first, Size count, Out out) {
  return std::copy(policy, first, first + std::max<ptrdiff_t>(count, 0), out);
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
void fill(Policy &policy, In first, In last, const T &value) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::fill<Policy &>(policy, first, last, value)) { *(first + i) = value; }
  }
}

template <class Policy, class In, class Size, class T, tornado::stdpar::Taken<Policy, In> = 0>
In fill_n(Policy &policy, In first, Size count, const T &value) {
  const In last = first + std::max<ptrdiff_t>(count, 0);
  std::fill(policy, first, last, value);
  return last;
}

template <class Policy, class In, class Generator, tornado::stdpar::Taken<Policy, In> = 0>
void generate(Policy &policy, In first, In last, Generator generator) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::generate<Policy &>(policy, first, last, generator)) {
      *(first + i) = generator();
    }
  }
}

template <class Policy, class In, class Size, class Generator,
          tornado::stdpar::Taken<Policy, In> = 0>
In generate_n(Policy &policy, In first, Size count, Generator generator) {
  const In last = first + std::max<ptrdiff_t>(count, 0);
  std::generate(policy, first, last, generator);
  return last;
}

template <class Policy, class In, class Test, class T, tornado::stdpar::Taken<Policy, In> = 0>
void replace_if(Policy &policy, In first, In last, Test test, const T &value) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::replace_if<Policy &>(policy, first, last, test, value)) {
      if (test(*(first + i)))
        *(first + i) = value;
    }
  }
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
void replace(Policy &policy, In first, In last, const T &old, const T &value) {
  std::replace_if(policy, first, last, tornado::stdpar::EqualTo<T>{old}, value);
}

template <class Policy, class In, class Out, class Test, class T,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out replace_copy_if(Policy &policy, In first, In last, Out out, Test test, const T &value) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::replace_copy_if<Policy &>(policy, first, last, out, test, value)) {
      if (test(*(first + i)))
        *(out + i) = value;
      else
        *(out + i) = *(first + i);
    }
  }
  return out + n;
}

template <class Policy, class In, class Out, class T, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out replace_copy(Policy &policy, In first, In last, Out out, const T &old, const T &value) {
  return std::replace_copy_if(policy, first, last, out, tornado::stdpar::EqualTo<T>{old}, value);
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
void reverse(Policy &policy, In first, In last) {
  const ptrdiff_t n = (last - first) / 2, top = last - first - 1;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::reverse<Policy &>(policy, first, last)) {
      std::iter_swap(first + i, first + (top - i));
    }
  }
}

template <class Policy, class In, class Out, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out reverse_copy(Policy &policy, In first, In last, Out out) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::reverse_copy<Policy &>(policy, first, last, out)) {
      *(out + i) = *(first + (n - 1 - i));
    }
  }
  return out + n;
}

template <class Policy, class In, class Second, tornado::stdpar::Taken<Policy, In, Second> = 0>
Second swap_ranges(Policy &policy, In first, In last, Second second) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::swap_ranges<Policy &>(policy, first, last, second)) {
      std::iter_swap(first + i, second + i);
    }
  }
  return second + n;
}

} // namespace std
// NOLINTEND(readability-identifier-naming,cert-dcl58-cpp)

#endif
