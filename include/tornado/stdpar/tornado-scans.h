// The parallel algorithms that give running values.
#ifndef TORNADO_STDPAR_SCANS_H
#define TORNADO_STDPAR_SCANS_H

#include "tornado-overloads.h"

// NOLINTBEGIN(readability-identifier-naming,cert-dcl58-cpp): these overload the standard's.
namespace std {

template <class Policy, class In, class Out, class Combine, class Function, class T,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out transform_inclusive_scan(Policy &policy, In first, In last, Out out, Combine combine,
                             Function function, T total) {
  const ptrdiff_t n = last - first;
  // A launch can tell that an array is scanned in place only if it has one name.
  if constexpr (is_same_v<In, Out>)
    if (!(first != out)) {
#pragma tornado parallel
      for (ptrdiff_t i = 0; i < n; ++i) {
        TORNADO_HOST_RUNS(std::transform_inclusive_scan<Policy &>(policy, first, last, first,
                                                                  combine, function, total)) {
          total = combine(total, function(*(first + i)));
          *(first + i) = total;
        }
      }
      return out + n;
    }
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::transform_inclusive_scan<Policy &>(policy, first, last, out, combine,
                                                              function, total)) {
      total = combine(total, function(*(first + i)));
      *(out + i) = total;
    }
  }
  return out + n;
}

template <class Policy, class In, class Out, class T, class Combine, class Function,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out transform_exclusive_scan(Policy &policy, In first, In last, Out out, T total, Combine combine,
                             Function function) {
  const ptrdiff_t n = last - first;
  // A launch can tell that an array is scanned in place only if it has one name.
  if constexpr (is_same_v<In, Out>)
    if (!(first != out)) {
#pragma tornado parallel
      for (ptrdiff_t i = 0; i < n; ++i) {
        TORNADO_HOST_RUNS(std::transform_exclusive_scan<Policy &>(policy, first, last, first, total,
                                                                  combine, function)) {
          T next = combine(total, function(*(first + i)));
          *(first + i) = total;
          total = next;
        }
      }
      return out + n;
    }
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::transform_exclusive_scan<Policy &>(policy, first, last, out, total,
                                                              combine, function)) {
      T next = combine(total, function(*(first + i)));
      *(out + i) = total;
      total = next;
    }
  }
  return out + n;
}

template <class Policy, class In, class Out, class Combine, class Function,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out transform_inclusive_scan(Policy &policy, In first, In last, Out out, Combine combine,
                             Function function) {
  if (!(first != last))
    return out;
  auto total = function(*first);
  *out = total;
  return std::transform_inclusive_scan(policy, first + 1, last, out + 1, combine, function,
                                       decay_t<decltype(total)>(total));
}

template <class Policy, class In, class Out, class Combine, class T,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out inclusive_scan(Policy &policy, In first, In last, Out out, Combine combine, T total) {
  return std::transform_inclusive_scan(policy, first, last, out, combine, tornado::stdpar::Itself(),
                                       total);
}

template <class Policy, class In, class Out, class Combine,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out inclusive_scan(Policy &policy, In first, In last, Out out, Combine combine) {
  return std::transform_inclusive_scan(policy, first, last, out, combine,
                                       tornado::stdpar::Itself());
}

template <class Policy, class In, class Out, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out inclusive_scan(Policy &policy, In first, In last, Out out) {
  return std::inclusive_scan(policy, first, last, out, plus<>());
}

template <class Policy, class In, class Out, class T, class Combine,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out exclusive_scan(Policy &policy, In first, In last, Out out, T total, Combine combine) {
  return std::transform_exclusive_scan(policy, first, last, out, total, combine,
                                       tornado::stdpar::Itself());
}

template <class Policy, class In, class Out, class T, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out exclusive_scan(Policy &policy, In first, In last, Out out, T total) {
  return std::exclusive_scan(policy, first, last, out, total, plus<>());
}

} // namespace std
// NOLINTEND(readability-identifier-naming,cert-dcl58-cpp)

#endif
