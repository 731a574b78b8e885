#ifndef FORALL_H
#define FORALL_H

#include <vector>

template <class Body> void forall(int n, Body body) {
#pragma tornado parallel
    for (int i = 0; i < n; ++i)
        body(i);
}

template <class T> void scale(std::vector<T> &values, T factor) {
    T *data = values.data();
    forall(values.size(), [=](int i) { data[i] = data[i] * factor + i; });
}

void relax(std::vector<unsigned> &values);

#endif
