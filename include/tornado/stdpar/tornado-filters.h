// The parallel algorithms that keep some elements, in their order.
#ifndef TORNADO_STDPAR_FILTERS_H
#define TORNADO_STDPAR_FILTERS_H

#include "tornado-maps.h"

// NOLINTBEGIN(readability-identifier-naming,cert-dcl58-cpp): these overload the standard's.
namespace std {

template <class Policy, class In, class Out, class Test,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out copy_if(Policy &policy, In first, In last, Out out, Test test) {
  ptrdiff_t kept = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = std::copy_if<Policy &>(policy, first, last, out, test) - out) {
      if (test(*(first + i)))
        *(out + kept++) = *(first + i);
    }
  }
  return out + kept;
}

template <class Policy, class In, class Out, class Test,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out remove_copy_if(Policy &policy, In first, In last, Out out, Test test) {
  ptrdiff_t kept = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = std::remove_copy_if<Policy &>(policy, first, last, out, test) - out) {
      if (!test(*(first + i)))
        *(out + kept++) = *(first + i);
    }
  }
  return out + kept;
}

template <class Policy, class In, class Out, class T, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out remove_copy(Policy &policy, In first, In last, Out out, const T &value) {
  return std::remove_copy_if(policy, first, last, out, tornado::stdpar::EqualTo<T>{value});
}

template <class Policy, class In, class Out, class Same,
          tornado::stdpar::Taken<Policy, In, Out> = 0>
Out unique_copy(Policy &policy, In first, In last, Out out, Same same) {
  ptrdiff_t kept = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = std::unique_copy<Policy &>(policy, first, last, out, same) - out) {
      if (i == 0 || !same(*(first + (i - 1)), *(first + i)))
        *(out + kept++) = *(first + i);
    }
  }
  return out + kept;
}

template <class Policy, class In, class Out, tornado::stdpar::Taken<Policy, In, Out> = 0>
Out unique_copy(Policy &policy, In first, In last, Out out) {
  return std::unique_copy(policy, first, last, out, equal_to<>());
}

template <class Policy, class In, class Out, class Rest, class Test,
          tornado::stdpar::Taken<Policy, In, Out, Rest> = 0>
pair<Out, Rest> partition_copy(Policy &policy, In first, In last, Out out, Rest rest, Test test) {
  ptrdiff_t kept = 0;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(
        kept = std::partition_copy<Policy &>(policy, first, last, out, rest, test).first - out) {
      if (test(*(first + i)))
        *(out + kept++) = *(first + i);
      else
        *(rest + (i - kept)) = *(first + i);
    }
  }
  return {out + kept, rest + (n - kept)};
}

template <class Policy, class In, class Test, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
In remove_if(Policy &policy, In first, In last, Test test) {
  const tornado::stdpar::Buffer<tornado::stdpar::Element<In>> buffer(last - first);
  auto *const copies = buffer.data();
  ptrdiff_t kept = 0;
  bool isDone = false;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = std::remove_if<Policy &>(policy, first, last, test) - first,
                      isDone = true) {
      if (!test(*(first + i)))
        copies[kept++] = *(first + i);
    }
  }
  return isDone ? first + kept : std::copy(policy, copies, copies + kept, first);
}

template <class Policy, class In, class T, tornado::stdpar::Taken<Policy, In> = 0>
In remove(Policy &policy, In first, In last, const T &value) {
  return std::remove_if(policy, first, last, tornado::stdpar::EqualTo<T>{value});
}

template <class Policy, class In, class Same, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
In unique(Policy &policy, In first, In last, Same same) {
  const tornado::stdpar::Buffer<tornado::stdpar::Element<In>> buffer(last - first);
  auto *const copies = buffer.data();
  ptrdiff_t kept = 0;
  bool isDone = false;
  const ptrdiff_t n = last - first;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = std::unique<Policy &>(policy, first, last, same) - first,
                      isDone = true) {
      if (i == 0 || !same(*(first + (i - 1)), *(first + i)))
        copies[kept++] = *(first + i);
    }
  }
  return isDone ? first + kept : std::copy(policy, copies, copies + kept, first);
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
In unique(Policy &policy, In first, In last) {
  return std::unique(policy, first, last, equal_to<>());
}

} // namespace std

namespace tornado::stdpar {

/// `partition` leaves the order open, so a device may keep it as well.
template <bool isStable, class Policy, class In, class Test>
In partitionInOrder(Policy &policy, In first, In last, Test test) {
  const Buffer<Element<In>> front(last - first), back(last - first);
  auto *const accepted = front.data(), *const rejected = back.data();
  std::ptrdiff_t kept = 0;
  bool isDone = false;
  const std::ptrdiff_t n = last - first;
#pragma tornado parallel
  for (std::ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(kept = (isStable ? std::stable_partition<Policy &>(policy, first, last, test)
                                       : std::partition<Policy &>(policy, first, last, test)) -
                             first,
                      isDone = true) {
      if (test(*(first + i)))
        accepted[kept++] = *(first + i);
      else
        rejected[i - kept] = *(first + i);
    }
  }
  if (!isDone)
    std::copy(policy, rejected, rejected + (n - kept),
              std::copy(policy, accepted, accepted + kept, first));
  return first + kept;
}

} // namespace tornado::stdpar

namespace std {

template <class Policy, class In, class Test, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
In partition(Policy &policy, In first, In last, Test test) {
  return tornado::stdpar::partitionInOrder<false>(policy, first, last, test);
}

template <class Policy, class In, class Test, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
In stable_partition(Policy &policy, In first, In last, Test test) {
  return tornado::stdpar::partitionInOrder<true>(policy, first, last, test);
}

} // namespace std
// NOLINTEND(readability-identifier-naming,cert-dcl58-cpp)

#endif
