// std::min and std::max of braced lists, in an edit distance's anti-diagonals and in a reduction.
#include <algorithm>
#include <cstdio>
#include <string>
#include <vector>

int main() {
    const std::string a = "a marked loop runs on the device", b = "the plain loop runs at home";
    const int rows = a.size() + 1, columns = b.size() + 1;
    std::vector<int> older(rows), old(rows), now(rows);
    int widest = 0;
    for (int diagonal = 0; diagonal < rows + columns - 1; ++diagonal) {
        older.swap(old);
        old.swap(now);
#pragma tornado parallel
        for (int i = std::max(0, diagonal - columns + 1); i <= std::min(diagonal, rows - 1); ++i) {
            int j = diagonal - i;
            if (i == 0 || j == 0) {
                now[i] = diagonal;
                continue;
            }
            now[i] = std::min({old[i - 1] + 1, old[i] + 1, older[i - 1] + (a[i - 1] != b[j - 1])});
            auto [low, high] = std::minmax({old[i - 1], old[i], older[i - 1], now[i]});
            widest = std::max({widest, high - low, now[i] - i});
        }
    }
    std::printf("distance %d, widest %d\n", now[rows - 1], widest);
}
