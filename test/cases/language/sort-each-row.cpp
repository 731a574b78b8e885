// The column numbers of each row of a sparse matrix are sorted with std::sort, one row an iteration.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
    const int rows = 900;
    std::vector<int> start(rows + 1);
    for (int r = 0; r < rows; r++)
        start[r + 1] = start[r] + r * 7 % 29;
    std::vector<int> column(start[rows]);
    for (size_t k = 0; k < column.size(); k++)
        column[k] = k * 2654435761u % 1009;
#pragma tornado parallel
    for (int r = 0; r < rows; r++)
        std::sort(column.begin() + start[r], column.begin() + start[r + 1]);
    unsigned long hash = 0;
    for (int value : column)
        hash = hash * 31 + value;
    std::printf("%lu\n", hash);
}
