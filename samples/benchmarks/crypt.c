// Java Grande's Crypt: encrypts bytes with Lai and Massey's IDEA cipher, and decrypts them again.
// SIZE is their number, which is rounded up to whole blocks of eight.
#include "grande.h"

enum { ROUNDS = 8, SUBKEYS = 6 * ROUNDS + 4, BLOCK = 8, PRIME = 65537 };

// The product modulo 2^16 + 1, in which the word 0 stands for 2^16.
static uint16_t multiply(uint16_t a, uint16_t b) {
  const uint32_t product = (uint32_t)a * b, low = product & 0xFFFF, high = product >> 16;
  return product ? low - high + (low < high) : 1U - a - b;
}

static uint16_t word_at(const uint8_t *bytes) { return bytes[0] | bytes[1] << 8; }

static void put_word(uint8_t *bytes, uint16_t word) {
  bytes[0] = word & 0xFF;
  bytes[1] = word >> 8;
}

ACC(routine seq)
static void cipher_block(const uint16_t *key, const uint8_t *in, uint8_t *out) {
  uint16_t a = word_at(in), b = word_at(in + 2), c = word_at(in + 4), d = word_at(in + 6);
  for (int round = 0; round < ROUNDS; round++) {
    const uint16_t *k = key + 6 * round;
    const uint16_t p = multiply(a, k[0]), q = b + k[1], r = c + k[2], s = multiply(d, k[3]);
    const uint16_t first = multiply(p ^ r, k[4]), second = multiply(first + (q ^ s), k[5]);
    const uint16_t both = first + second;
    a = p ^ second;
    b = r ^ second;
    c = q ^ both;
    d = s ^ both;
  }
  const uint16_t *k = key + 6 * ROUNDS;
  put_word(out, multiply(a, k[0]));
  put_word(out + 2, c + k[1]);
  put_word(out + 4, b + k[2]);
  put_word(out + 6, multiply(d, k[3]));
}

static void cipher(int blocks, const uint16_t *key, const uint8_t *in, uint8_t *out) {
  ACC(parallel loop present(key [0:1], in [0:1], out [0:1]))
  TARGET_FOR()
  OMP_FOR()
#pragma tornado parallel
  for (int block = 0; block < blocks; block++)
    cipher_block(key, in + BLOCK * block, out + BLOCK * block);
}

static void there_and_back(int blocks, const uint16_t *lock, const uint16_t *unlock,
                           const uint8_t *plain, uint8_t *secret, uint8_t *restored) {
  cipher(blocks, lock, plain, secret);
  cipher(blocks, unlock, secret, restored);
}

// Each eight subkeys are the eight before them, rotated left by 25 bits.
static uint16_t *expand(const uint16_t user_key[8]) {
  uint16_t *key = allocate(SUBKEYS, sizeof *key);
  memcpy(key, user_key, 8 * sizeof *key);
  for (int i = 8; i < SUBKEYS; i++) {
    const uint16_t *before = key + i / 8 * 8 - 8;
    key[i] = before[(i + 1) % 8] << 9 | before[(i + 2) % 8] >> 7;
  }
  return key;
}

// By Fermat, this is the word to the power of PRIME - 2.
static uint16_t reciprocal(uint16_t word) {
  uint16_t result = 1;
  for (int exponent = PRIME - 2; exponent; exponent /= 2, word = multiply(word, word))
    result = exponent % 2 ? multiply(result, word) : result;
  return result;
}

static uint16_t *invert(const uint16_t *key) {
  uint16_t *inverse = allocate(SUBKEYS, sizeof *inverse);
  for (int round = 0; round <= ROUNDS; round++) {
    const uint16_t *from = key + 6 * (ROUNDS - round);
    uint16_t *to = inverse + 6 * round;
    const int swaps = round > 0 && round < ROUNDS;
    to[0] = reciprocal(from[0]);
    to[1] = -from[1 + swaps];
    to[2] = -from[2 - swaps];
    to[3] = reciprocal(from[3]);
    if (round < ROUNDS)
      memcpy(to + 4, from - 2, 2 * sizeof *to);
  }
  return inverse;
}

// The example in Lai's thesis.
static bool is_idea(void) {
  uint8_t out[BLOCK];
  cipher_block(expand((uint16_t[]){1, 2, 3, 4, 5, 6, 7, 8}), (uint8_t[]){0, 0, 1, 0, 2, 0, 3, 0},
               out);
  return word_at(out) == 0x11FB && word_at(out + 2) == 0xED2B && word_at(out + 4) == 0x0198 &&
         word_at(out + 6) == 0x6DE5;
}

int main(int argc, char **argv) {
  Benchmark benchmark = grande_start(argc, argv, (int[]){3000000, 20000000, 50000000}, 1 << 30);
  const int blocks = (benchmark.size + BLOCK - 1) / BLOCK, bytes = BLOCK * blocks;
  JavaRandom random = java_random(136506717);
  uint16_t user_key[8];
  for (int i = 0; i < 8; i++)
    user_key[i] = java_bits(&random, 32);
  uint16_t *lock = expand(user_key), *unlock = invert(lock);
  uint8_t *plain = allocate(bytes, 1), *secret = allocate(bytes, 1), *restored = allocate(bytes, 1);
  for (int at = 0; at < bytes; at++)
    plain[at] = at;

  DATA_IN(lock [0:SUBKEYS], unlock [0:SUBKEYS], plain [0:bytes])
  DATA_OUT(secret [0:bytes], restored [0:bytes])
  REPEAT(&benchmark, there_and_back, blocks, lock, unlock, plain, secret, restored);

  bool correct = is_idea() && memcmp(plain, restored, bytes) == 0;
  double checksum = 0;
  for (int s = 0; s < SAMPLES; s++) {
    const int at = BLOCK * sample_at(s, blocks);
    uint8_t expected[BLOCK];
    cipher_block(lock, plain + at, expected);
    correct &= memcmp(secret + at, expected, BLOCK) == 0;
    checksum += word_at(secret + at);
  }
  return benchmark_finish(&benchmark, checksum, correct);
}
