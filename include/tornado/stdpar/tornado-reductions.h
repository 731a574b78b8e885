// The parallel algorithms that give one value. Their results are those of a sequential loop.
#ifndef TORNADO_STDPAR_REDUCTIONS_H
#define TORNADO_STDPAR_REDUCTIONS_H

#include "tornado-overloads.h"

// NOLINTBEGIN(readability-identifier-naming,cert-dcl58-cpp): these overload the standard's.
namespace std {

template <class Policy, class In, class T, class Combine, class Function,
          tornado::stdpar::Taken<Policy, In> = 0>
T transform_reduce(Policy &policy, In first, In last, T total, Combine combine, Function function) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(
        total = std::transform_reduce<Policy &>(policy, first, last, total, combine, function)) {
      total = combine(total, function(*(first + i)));
    }
  }
  return total;
}

template <class Policy, class In, class Second, class T, class Combine, class Function,
          tornado::stdpar::Taken<Policy, In, Second> = 0>
T transform_reduce(Policy &policy, In first, In last, Second second, T total, Combine combine,
                   Function function) {
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(total = std::transform_reduce<Policy &>(policy, first, last, second, total,
                                                              combine, function)) {
      total = combine(total, function(*(first + i), *(second + i)));
    }
  }
  return total;
}

template <class Policy, class In, class Second, class T,
          tornado::stdpar::Taken<Policy, In, Second> = 0>
T transform_reduce(Policy &policy, In first, In last, Second second, T total) {
  return std::transform_reduce(policy, first, last, second, total, plus<>(), multiplies<>());
}

template <class Policy, class In, class T, class Combine, tornado::stdpar::Taken<Policy, In> = 0>
T reduce(Policy &policy, In first, In last, T total, Combine combine) {
  return std::transform_reduce(policy, first, last, total, combine, tornado::stdpar::Itself());
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
T reduce(Policy &policy, In first, In last, T total) {
  // The library adds elements to each other too, which must not overflow a narrower type of theirs.
  return std::reduce(policy, first, last, total, plus<T>());
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
tornado::stdpar::Element<In> reduce(Policy &policy, In first, In last) {
  return std::reduce(policy, first, last, tornado::stdpar::Element<In>{});
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
typename iterator_traits<In>::difference_type count_if(Policy &policy, In first, In last,
                                                       Test test) {
  ptrdiff_t found = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(found = std::count_if<Policy &>(policy, first, last, test)) {
      found += test(*(first + i)) ? 1 : 0;
    }
  }
  return found;
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
typename iterator_traits<In>::difference_type count(Policy &policy, In first, In last,
                                                    const T &value) {
  return std::count_if(policy, first, last, tornado::stdpar::EqualTo<T>{value});
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
In find_if(Policy &policy, In first, In last, Test test) {
  ptrdiff_t found = last - first;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(found = std::find_if<Policy &>(policy, first, last, test) - first) {
      found = std::min(found, ptrdiff_t(test(*(first + i)) ? i : n));
    }
  }
  return first + found;
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
In find_if_not(Policy &policy, In first, In last, Test test) {
  ptrdiff_t found = last - first;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(found = std::find_if_not<Policy &>(policy, first, last, test) - first) {
      found = std::min(found, ptrdiff_t(!test(*(first + i)) ? i : n));
    }
  }
  return first + found;
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
In find(Policy &policy, In first, In last, const T &value) {
  return std::find_if(policy, first, last, tornado::stdpar::EqualTo<T>{value});
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
bool any_of(Policy &policy, In first, In last, Test test) {
  return std::find_if(policy, first, last, test) != last;
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
bool none_of(Policy &policy, In first, In last, Test test) {
  return !std::any_of(policy, first, last, test);
}

template <class Policy, class In, class Test, tornado::stdpar::Taken<Policy, In> = 0>
bool all_of(Policy &policy, In first, In last, Test test) {
  return !(std::find_if_not(policy, first, last, test) != last);
}

template <class Policy, class In, class Second, class Test,
          tornado::stdpar::Taken<Policy, In, Second> = 0>
bool equal(Policy &policy, In first, In last, Second second, Second end, Test test) {
  if (last - first != end - second)
    return false;
  int differs = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(differs = !std::equal<Policy &>(policy, first, last, second, end, test)) {
      differs |= test(*(first + i), *(second + i)) ? 0 : 1;
    }
  }
  return !differs;
}

template <class Policy, class In, class Second, tornado::stdpar::Taken<Policy, In, Second> = 0>
bool equal(Policy &policy, In first, In last, Second second, Second end) {
  return std::equal(policy, first, last, second, end, equal_to<>());
}

template <class Policy, class In, class Second, class Test,
          tornado::stdpar::Taken<Policy, In, Second> = 0>
bool equal(Policy &policy, In first, In last, Second second, Test test) {
  return std::equal(policy, first, last, second, second + (last - first), test);
}

template <class Policy, class In, class Second, tornado::stdpar::Taken<Policy, In, Second> = 0>
bool equal(Policy &policy, In first, In last, Second second) {
  return std::equal(policy, first, last, second, equal_to<>());
}

template <class Policy, class In, class Order, tornado::stdpar::Taken<Policy, In> = 0>
In min_element(Policy &policy, In first, In last, Order order) {
  ptrdiff_t best = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(best = std::min_element<Policy &>(policy, first, last, order) - first) {
      if (order(*(first + i), *(first + best)))
        best = i;
    }
  }
  return first + best;
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
In min_element(Policy &policy, In first, In last) {
  return std::min_element(policy, first, last, less<>());
}

template <class Policy, class In, class Order, tornado::stdpar::Taken<Policy, In> = 0>
In max_element(Policy &policy, In first, In last, Order order) {
  ptrdiff_t best = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(best = std::max_element<Policy &>(policy, first, last, order) - first) {
      if (order(*(first + best), *(first + i)))
        best = i;
    }
  }
  return first + best;
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
In max_element(Policy &policy, In first, In last) {
  return std::max_element(policy, first, last, less<>());
}

} // namespace std
// NOLINTEND(readability-identifier-naming,cert-dcl58-cpp)

#endif
