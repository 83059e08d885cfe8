#include "host/judge/judge.h"

#include <string.h>

enum { PARALLEL_FROM_WORDS = 1 << 16 };

/* SplitMix64's finaliser, over a word and its place. */
static uint64_t scramble(uint64_t word, int64_t place) {
    uint64_t z = word + ((uint64_t)place + 1) * UINT64_C(0x9E3779B97F4A7C15);
    z = (z ^ (z >> 30)) * UINT64_C(0xBF58476D1CE4E5B9);
    z = (z ^ (z >> 27)) * UINT64_C(0x94D049BB133111EB);
    return z ^ (z >> 31);
}

uint64_t judge_digest_bytes(const char *data, size_t size) {
    const int64_t bytes = (int64_t)size;
    const int64_t words = bytes / 8;
    uint64_t sum = 0;
#pragma omp parallel for reduction(+ : sum) if (words >= PARALLEL_FROM_WORDS)
    for (int64_t i = 0; i < words; i++) {
        uint64_t word = 0;
        memcpy(&word, data + 8 * i, sizeof word);
        sum += scramble(word, i);
    }
    uint64_t rest = 0;
    if (bytes % 8 != 0) {
        memcpy(&rest, data + 8 * words, (size_t)(bytes % 8));
    }
    return scramble(sum + scramble(rest, words), bytes);
}

uint64_t judge_digest(const aiv_tensor *tensor) {
    return judge_digest_bytes(tensor->data,
                              (size_t)(aiv_tensor_count(tensor) * aiv_dtype_bytes(tensor->dtype)));
}
