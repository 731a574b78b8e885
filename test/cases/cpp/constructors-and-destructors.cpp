// Marked loops in a constructor before main and in a const member, and destructors in a body.
// min-device-runs: 3
#include <cstdio>
#include <vector>

class Commit {
public:
    explicit Commit(int &target) : target(target), value(target) {}
    ~Commit() { target = value; }
    Commit &operator+=(int x) { return value += x, *this; }

private:
    int &target, value;
};

struct Table {
    std::vector<int> entries;

    explicit Table(int n) : entries(n) {
#pragma tornado parallel
        for (int i = 0; i < n; ++i)
            entries[i] = i * i % 251;
    }

    long sum() const {
        long total = 0;
#pragma tornado parallel
        for (std::size_t i = 0; i < entries.size(); ++i)
            total += entries[i] * i;
        return total;
    }
};

static Table table(700);

int main() {
#pragma tornado parallel
    for (int &entry : table.entries) {
        Commit change(entry);
        change += 5;
        if (entry % 2)
            continue;
        change += 100;
    }
    std::printf("%ld\n", table.sum());
}
