#define BINS 256
#define BANKS 32

kernel void clear(global int *counts) { counts[get_global_id(0)] = 0; }

void count_word(uint word, local int *own) {
#pragma unroll
  for (int shift = 0; shift < 32; shift += 8)
    atomic_inc(&own[(word >> shift & 255) * BANKS]);
}

// A group counts in local memory, with a histogram in each bank so that lanes never collide.
kernel void count(int n, global const uint4 *restrict bytes, global int *restrict counts) {
  local int bins[BINS * BANKS];
  const int lane = get_local_id(0);
  for (int bank = 0; bank < BANKS; bank++)
    bins[bank * BINS + lane] = 0;
  barrier(CLK_LOCAL_MEM_FENCE);
  local int *own = bins + lane % BANKS;
  const int chunks = n / 16, stride = get_global_size(0);
  int i = get_global_id(0);
  uint4 next = i < chunks ? bytes[i] : (uint4)0;
  for (; i < chunks; i += stride) {
    const uint4 words = next;
    if (i + stride < chunks)
      next = bytes[i + stride];
    count_word(words.x, own);
    count_word(words.y, own);
    count_word(words.z, own);
    count_word(words.w, own);
  }
  if (get_global_id(0) < n % 16)
    atomic_inc(&own[((global const uchar *)bytes)[16 * chunks + lane] * BANKS]);
  barrier(CLK_LOCAL_MEM_FENCE);
  int sum = 0;
  for (int bank = 0; bank < BANKS; bank++)
    sum += bins[lane * BANKS + (bank + lane) % BANKS];
  atomic_add(&counts[lane], sum);
}
