// The parallel algorithms that merge and sort.
#ifndef TORNADO_STDPAR_SORTS_H
#define TORNADO_STDPAR_SORTS_H

#include "tornado-maps.h"
#include "tornado-radix-sort.h"

namespace tornado::stdpar {

/// The elements of a merge that one iteration finds, after one search.
inline constexpr Index mergedAtOnce = 8;

/// Writes those from `start` on, of the merge of two ranges that are not both empty.
template <class Left, class Right, class Order, class Write>
void mergePart(Left left, Index leftCount, Right right, Index rightCount, Index start, Order &order,
               Write write) {
  // How many of the left range come before that place.
  Index taken = std::max<Index>(start - rightCount, 0);
  for (Index most = std::min(start, leftCount); taken < most;)
    if (Index middle = (taken + most) / 2; order(*(right + (start - 1 - middle)), *(left + middle)))
      most = middle;
    else
      taken = middle + 1;
  for (Index step = 0; step < mergedAtOnce; ++step) {
    Index other = start + step - taken;
    if (other < rightCount && (taken == leftCount || order(*(right + other), *(left + taken))))
      write(step, *(right + other));
    else if (taken < leftCount)
      write(step, *(left + taken++));
  }
}

/// Joins each two neighbouring runs of `width` sorted elements.
template <class T, class Order>
void mergeRuns(const T *from, T *to, Index count, Index width, Order order) {
  const Index n = (count + mergedAtOnce - 1) / mergedAtOnce;
#pragma tornado parallel in(from[0 : count])out(to[0 : count])
  for (Index i = 0; i < n; ++i) {
    const Index place = i * mergedAtOnce, begin = place & -(2 * width);
    const Index middle = std::min(begin + width, Index(count));
    mergePart(from + begin, middle - begin, from + middle,
              std::min(middle + width, Index(count)) - middle, place - begin, order,
              [&](Index step, const T &element) { to[place + step] = element; });
  }
}

/// A merge sort, which is stable. Its first loop decides whether the library does all of it.
template <bool isStable, class Policy, class In, class Order>
void sortByMerging(Policy &policy, In first, In last, Order order) {
  const Index count = last - first, n = (count + mergedAtOnce - 1) / mergedAtOnce;
  const Buffer<Element<In>> one(count), other(count);
  Element<In> *from = one.data(), *to = other.data();
  bool isDone = false;
#pragma tornado parallel out(from[0 : count])
  for (Index i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(isStable ? std::stable_sort<Policy &>(policy, first, last, order)
                               : std::sort<Policy &>(policy, first, last, order),
                      isDone = true) {
      // Each step picks the least of those in a short run that are left.
      const Index begin = i * mergedAtOnce;
      unsigned picked = 0;
      for (Index step = 0; step < mergedAtOnce; ++step) {
        Index least = -1;
        for (Index at = 0; at < mergedAtOnce; ++at)
          if (begin + at < count && !(picked >> at & 1) &&
              (least < 0 ||
               order(*(first + (begin + at)), *(first + (begin + (least & (mergedAtOnce - 1)))))))
            least = at;
        picked |= 1U << (least & (mergedAtOnce - 1));
        if (begin + step < count)
          from[begin + step] = *(first + (begin + (least & (mergedAtOnce - 1))));
      }
    }
  }
  if (isDone)
    return;
  for (Index width = mergedAtOnce; width < count; width *= 2) {
    mergeRuns(from, to, count, width, order);
    std::swap(from, to);
  }
  std::copy(policy, from, from + count, first);
}

template <bool isStable, class Policy, class In, class Order>
void sortElements(Policy &policy, In first, In last, Order order) {
  if constexpr (radix::canSort<Element<In>, Order>)
    if (radix::sort<isStable>(policy, first, last, order))
      return;
  sortByMerging<isStable>(policy, first, last, order);
}

} // namespace tornado::stdpar

// NOLINTBEGIN(readability-identifier-naming,cert-dcl58-cpp): these overload the standard's.
namespace std {

template <class Policy, class In, class Second, class Out, class Order,
          tornado::stdpar::Taken<Policy, In, Second, Out> = 0>
Out merge(Policy &policy, In first, In last, Second second, Second end, Out out, Order order) {
  using tornado::stdpar::mergedAtOnce;
  const ptrdiff_t leftCount = last - first, rightCount = end - second;
  const ptrdiff_t n = (leftCount + rightCount + mergedAtOnce - 1) / mergedAtOnce;
#pragma tornado parallel
  for (ptrdiff_t i = 0; i < n; ++i) {
    TORNADO_HOST_RUNS(std::merge<Policy &>(policy, first, last, second, end, out, order)) {
      tornado::stdpar::mergePart(first, leftCount, second, rightCount, i * mergedAtOnce, order,
                                 [&](ptrdiff_t step, const auto &element) {
                                   *(out + (i * mergedAtOnce + step)) = element;
                                 });
    }
  }
  return out + (leftCount + rightCount);
}

template <class Policy, class In, class Second, class Out,
          tornado::stdpar::Taken<Policy, In, Second, Out> = 0>
Out merge(Policy &policy, In first, In last, Second second, Second end, Out out) {
  return std::merge(policy, first, last, second, end, out, less<>());
}

template <class Policy, class In, class Order, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
void sort(Policy &policy, In first, In last, Order order) {
  tornado::stdpar::sortElements<false>(policy, first, last, order);
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
void sort(Policy &policy, In first, In last) {
  std::sort(policy, first, last, less<>());
}

template <class Policy, class In, class Order, tornado::stdpar::TakenWithBuffer<Policy, In> = 0>
void stable_sort(Policy &policy, In first, In last, Order order) {
  tornado::stdpar::sortElements<true>(policy, first, last, order);
}

template <class Policy, class In, tornado::stdpar::Taken<Policy, In> = 0>
void stable_sort(Policy &policy, In first, In last) {
  std::stable_sort(policy, first, last, less<>());
}

} // namespace std
// NOLINTEND(readability-identifier-naming,cert-dcl58-cpp)

#endif
