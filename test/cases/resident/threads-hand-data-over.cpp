// Two threads take turns with one array, through a mutex, a condition variable and an atomic.
// flags: -pthread
// min-device-runs: 60
#include <atomic>
#include <condition_variable>
#include <cstdio>
#include <mutex>
#include <thread>

constexpr int size = 4096, rounds = 10;

static unsigned cells[size], ones[size], totals[size];
static std::mutex mutex;
static std::condition_variable changed;
static int turn;
static std::atomic<int> atomicTurn;

static void advance(unsigned *cells, int n, unsigned seed) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        cells[i] = 3 * cells[i] + seed + i;
}

static void add(unsigned *to, const unsigned *from, int n) {
#pragma tornado parallel
    for (int i = 0; i < n; i++)
        to[i] += from[i];
}

static unsigned checksum(const unsigned *cells, int n) {
    unsigned hash = 0;
    for (int i = 0; i < n; i++)
        hash = hash * 31 + cells[i];
    return hash;
}

static void underLock(int) {
    for (int round = 0; round < rounds; ++round) {
        std::lock_guard<std::mutex> lock(mutex);
        add(totals, ones, size);
    }
}

static void whenNotified(int me) {
    for (int round = 0; round < rounds; ++round) {
        std::unique_lock<std::mutex> lock(mutex);
        changed.wait(lock, [me] { return turn == me; });
        advance(cells, size, me);
        turn = 1 - me;
        changed.notify_all();
    }
}

static void whenFlagged(int me) {
    for (int round = 0; round < rounds; ++round) {
        while (atomicTurn.load(std::memory_order_acquire) != me)
            std::this_thread::yield();
        advance(cells, size, me);
        atomicTurn.store(1 - me, std::memory_order_release);
    }
}

int main() {
    for (auto work : {underLock, whenNotified, whenFlagged}) {
        advance(ones, size, 1);
        std::thread other(work, 1);
        work(0);
        other.join();
        std::printf("%u %u\n", checksum(cells, size), checksum(totals, size));
    }
}
