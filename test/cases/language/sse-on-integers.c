// SSE's arithmetic on integers gives the host's bits on the device, at the limits of each type too.
// flags: -msse4.1
#include <immintrin.h>
#include <stdio.h>

enum { N = 64, RESULTS = 18 };

int main(void) {
  static union { __m128i lanes; unsigned words[4]; } in[N + 1], out[N][RESULTS];
  static const unsigned edges[] = {0x80008000, 0x7fff7fff, 0xffffffff, 0, 0x00ff0100, 0x80000000};
  unsigned state = 1;
  for (int i = 0; i < 4 * (N + 1); i++)
    in[i / 4].words[i % 4] = i < 48 ? edges[i / 8] : (state = state * 1664525 + 1013904223);
#pragma tornado parallel
  for (int i = 0; i < N; i++) {
    const __m128i a = in[i].lanes, b = in[i + 1].lanes;
    const __m128 real = _mm_mul_ps(_mm_cvtepi32_ps(_mm_srai_epi32(a, 24)), _mm_set1_ps(0.25f));
    out[i][0].lanes = _mm_slli_epi32(a, i);
    out[i][1].lanes = _mm_srli_epi16(a, i);
    out[i][2].lanes = _mm_srai_epi32(a, i);
    out[i][3].lanes = _mm_srai_epi16(a, i);
    out[i][4].lanes = _mm_srli_epi64(a, 2 * i);
    out[i][5].lanes = _mm_packs_epi16(a, b);
    out[i][6].lanes = _mm_packus_epi16(a, b);
    out[i][7].lanes = _mm_packs_epi32(a, b);
    out[i][8].lanes = _mm_packus_epi32(a, b);
    out[i][9].lanes = _mm_madd_epi16(a, b);
    out[i][10].lanes = _mm_mulhi_epi16(a, b);
    out[i][11].lanes = _mm_mulhi_epu16(a, b);
    out[i][12].lanes = _mm_avg_epu8(a, b);
    out[i][13].lanes = _mm_avg_epu16(a, b);
    out[i][14].lanes = _mm_blendv_epi8(a, b, _mm_xor_si128(a, b));
    out[i][15].lanes = _mm_set1_epi32(_mm_movemask_epi8(a));
    out[i][16].lanes = _mm_cvtps_epi32(real);
    out[i][17].lanes = _mm_cvttps_epi32(_mm_floor_ps(real));
  }
  for (int i = 0; i < N; i++)
    for (int k = 0; k < RESULTS; k++)
      printf("%d %d %u %u %u %u\n", i, k, out[i][k].words[0], out[i][k].words[1],
             out[i][k].words[2], out[i][k].words[3]);
}
