// An array stays on the device although each compiler gets its own declaration of a pointer to its rows.
// expect: device
// max-bytes-to-device: 900000
// max-bytes-to-host: 900000
#include <cstdio>
#include <vector>

static void relax(void *memory, int rows, int columns) {
#ifdef __clang__
    using Rows = double (*)[columns];
    Rows grid = reinterpret_cast<Rows>(memory);
#else
    double (*grid)[columns] = (double (*)[columns])memory;
#endif
#pragma tornado parallel
    for (int r = 0; r < rows; ++r)
        for (int c = 0; c < columns; ++c)
            grid[r][c] = 0.5 * grid[r][c] + r % 5;
}

int main() {
    std::vector<double> field(100000, 1.0);
    for (int step = 0; step < 20; ++step)
        relax(field.data(), 250, 400);
    std::printf("field %.9e\n", field[778]);
}
