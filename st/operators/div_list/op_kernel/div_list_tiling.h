// Shared by both halves: a plain struct, and a template key.
#ifndef DIV_LIST_TILING_H
#define DIV_LIST_TILING_H

#include "ascendc/host_api/tiling/template_argument.h"

#include <cstdint>

constexpr uint32_t MOST_MEMBERS = 300;

// The attributes as the tiling read them, for the tests to look at.
struct SeenAttributes {
    int64_t big;
    int64_t lastSize;
    int64_t lastRowEnd;
    float lastWeight;
    uint32_t sizeCount;
    bool flag;
    bool lastSwitch;
};

struct DivListTiling {
    uint32_t members;
    uint32_t tilingCalls;
    uint32_t platformCores;
    float scale;
    uint64_t platformUb;
    uint32_t originSize, originFormat; // of the first member
    SeenAttributes seen;
    uint32_t lengths[MOST_MEMBERS];
};

ASCENDC_TPL_ARGS_DECL(DivList, ASCENDC_TPL_BOOL_DECL(HAS_DIVISOR, 0, 1));
ASCENDC_TPL_SEL(ASCENDC_TPL_ARGS_SEL(ASCENDC_TPL_BOOL_SEL(HAS_DIVISOR, 0, 1)));

#endif
