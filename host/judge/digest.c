#include "host/judge/judge.h"

#include "vector_isa/numerics/splitmix.h"

#include <string.h>

enum { PARALLEL_FROM_WORDS = 1 << 16 };

static uint64_t scramble(uint64_t word, int64_t place) {
    return aiv_random_bits(word, (uint64_t)place);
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
                              (size_t)(aiv_array_bytes(tensor->dtype, aiv_tensor_count(tensor))));
}
