// No order of evaluation matters in slots[used++] = value, so the loop gets a kernel.
// flags: -std=c++11
#include <cstdio>
#include <vector>

struct Stack {
    double *slots;
    int used;
    void push(double value) { slots[used++] = value; }
};

int main() {
    const int n = 600;
    std::vector<double> in(4 * n + 32), out(n);
    for (int i = 0; i < 4 * n + 32; ++i)
        in[i] = i * 7 % 13;
    std::vector<double> storage(2 * n);
#pragma tornado parallel
    for (int i = 0; i < n; ++i) {
        Stack stack{&storage[2 * i], 0};
        stack.push(in[i]);
        stack.push(in[i + 1]);
        out[i] = stack.slots[0] * stack.slots[1] + stack.used;
    }
    double sum = 0;
    for (int i = 0; i < n; ++i)
        sum += out[i] * (1 + i % 3);
    std::printf("sum %.9e\n", sum);
}
