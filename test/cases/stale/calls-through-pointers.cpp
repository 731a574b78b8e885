// Whichever function a pointer or a virtual call leads to, it sees current data.
// tornado-flags: --tornado-whole-program
#include <cstdio>
#include <cstring>
#include <functional>
#include <memory>
#include <vector>

enum { N = 10000 };

static void step(int *field, int n) {
#pragma tornado parallel
  for (int i = 0; i < n; i++)
    field[i] = (field[i] * 3 + i) % 1009;
}

static void print(int *field, int n) { std::printf("%d\n", field[n - 1]); }
static void change(int *field, int n) { field[n - 1] += 5; }

struct Stage {
  virtual ~Stage() = default;
  virtual void run(int *field) = 0;
};
struct Steps : Stage {
  void run(int *field) override { step(field, N); }
};
struct Prints : Stage {
  void run(int *field) override { print(field, N); }
};
struct Counted {
  virtual int count() { return 1; }
  long calls = 0;
};
struct Changes : Counted, Stage {
  void run(int *field) override { field[N - 1] += count() + int(calls++); }
};

int main() {
  std::vector<int> field(N);
  void (*actions[])(int *, int) = {step, print, step, change,
                                   [](int *data, int) { std::printf("%d\n", data[9]); }};
  std::unique_ptr<Stage> stages[] = {std::make_unique<Steps>(), std::make_unique<Prints>(),
                                     std::make_unique<Steps>(), std::make_unique<Changes>()};
  std::function<void()> wrapped = [&] { print(field.data(), 100); };
  void *(*volatile clear)(void *, int, std::size_t) = std::memset;
  void (Stage::*member)(int *) = &Stage::run;
  for (int round = 0; round < 20; round++) {
    actions[round % 5](field.data(), N);
    stages[round % 4]->run(field.data());
    if (round % 4 == 0)
      wrapped();
    if (round == 10)
      clear(field.data() + 50, 0, 400);
    (stages[round % 3].get()->*member)(field.data());
  }
}
