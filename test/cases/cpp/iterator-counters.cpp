// Counters that are reverse iterators, iterators with a step, and a class of the program's own.
// min-device-runs: 3
#include <cstdio>
#include <string>
#include <vector>

struct Indices {
    struct Iterator {
        int value;
        int operator*() const { return value; }
        Iterator &operator++() { return ++value, *this; }
        bool operator!=(Iterator other) const { return value != other.value; }
    };
    int first, last;
    Iterator begin() const { return {first}; }
    Iterator end() const { return {last}; }
};

int main() {
    std::vector<long> values(999);
#pragma tornado parallel
    for (auto it = values.rbegin(); it != values.rend(); ++it)
        *it = (it - values.rbegin()) * 7 % 101;

#pragma tornado parallel
    for (auto it = values.begin(); it < values.end(); it += 3)
        it[1] = it[0] * it[2] - it[1];

    std::string text(values.size(), '.');
#pragma tornado parallel
    for (int i : Indices{5, 990})
        text[i] = 'a' + (values[i] + 260) % 26;

    long sum = 0;
    for (std::size_t i = 0; i < values.size(); ++i)
        sum += values[i] * (i + 1);
    std::printf("%ld\n%s\n", sum, text.c_str());
}
