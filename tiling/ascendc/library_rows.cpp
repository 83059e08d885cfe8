// The scratch and the tiling of SoftMax and of the normalisations, which work on rows.
#include "tiling/ascendc/library_sizes.h"

using namespace aivsim::host;

namespace AscendC {
namespace {

constexpr uint32_t kLanes = kRepeat / kFloat;

struct Rows {
    Rows(const ge::Shape &shape, uint32_t type_size)
        : length(LastDim(shape)), count(length == 0 ? 0 : Elements(shape) / length),
          block(kBlock / std::max(type_size, 1U)) {}

    // The floats of scratch for each row.
    uint32_t ForSoftMax() const {
        return block + length + kLanes;
    }
    uint32_t ForGradient(bool is_front) const {
        return block == 16 ? 2 * block + 3 * length + kLanes
                           : ForSoftMax() + (is_front ? 0 : block);
    }
    // The floats for all of them on the 950, at least.
    uint32_t ForRegisters() const {
        return count * (8 + length) + 4 * kLanes + RoundUp(count, 8);
    }

    uint32_t length, count, block;
};

// How many rows are taken at once. Regular shapes get equal parts of a multiple of 8 rows.
uint32_t RowsAtOnce(const Rows &rows, uint32_t fitting) {
    uint32_t part = fitting >= rows.count ? rows.count : fitting > 8 ? fitting / 8 * 8 : fitting;
    if (part > 8 && rows.count % 8 == 0 && rows.length % kLanes == 0) {
        while (rows.count % part != 0) {
            part -= 8;
        }
        while (part * rows.length >= 256 * kLanes) {
            part /= 2;
        }
    }
    return part;
}

template <class Tiling = tiling::SoftMaxTiling> Tiling InParts(const Rows &rows, uint32_t part) {
    const uint32_t tail = part == 0 ? 0 : rows.count % part;
    return {rows.count,
            rows.length,
            rows.count * rows.length,
            rows.count,
            rows.block,
            rows.count * rows.block,
            part,
            rows.length,
            part * rows.length,
            part,
            rows.block,
            part * rows.block,
            part == 0 ? 0 : rows.count / part,
            tail,
            tail * rows.length,
            tail * rows.block};
}

template <class Tiling = tiling::SoftMaxTiling> Tiling Split(const Rows &rows, uint32_t fitting) {
    return InParts<Tiling>(rows, RowsAtOnce(rows, fitting));
}

// The floats of scratch for each row of SoftmaxFlashV2, whose `rows.block` is that of its sums.
uint32_t ForFlash(const Rows &rows, uint32_t type_size, bool is_basic_block) {
    const uint32_t widened = type_size == 2 ? rows.length + (is_basic_block ? 0 : rows.block) : 0;
    return rows.block + widened +
           kLanes * (is_basic_block && rows.length == 1024 && !Is950() ? 2 : 1);
}

uint32_t ForFlashInRegisters(const Rows &rows, uint32_t type_size, bool updates,
                             bool is_basic_block) {
    if (!updates) {
        return std::max(rows.ForRegisters() - (is_basic_block ? 4 * rows.count : 0),
                        rows.count * (rows.block + rows.length));
    }
    const uint32_t for_halves =
        type_size == 2
            ? RoundUp(rows.count, kLanes) + rows.count * (rows.length + (rows.block == 8 ? 8 : 0))
            : 0;
    return RoundUp(rows.count, kLanes) + 2 * rows.count * rows.block + for_halves;
}

template <class From, class To> void Copy(const From &from, To &to) {
#define COPY_FIELD(name) to.set_##name(from.name);
    AIVSIM_SOFTMAX_FIELDS(COPY_FIELD)
}

uint32_t RowAsFloats(const ge::Shape &shape, uint32_t type_size) {
    return RoundUp(Dim(shape, 1), kBlock / std::max(type_size, 1U)) * kFloat;
}

} // namespace

uint32_t GetSoftMaxMaxTmpSize(const ge::Shape &shape, uint32_t type_size, bool) {
    const Rows rows(shape, type_size);
    return kFloat * std::max(rows.count * rows.ForSoftMax(), Is950() ? rows.ForRegisters() : 0);
}

uint32_t GetSoftMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool) {
    const Rows rows(shape, type_size);
    return kFloat * (Is950()
                         ? std::max(rows.count * (rows.block + rows.length), rows.ForRegisters())
                         : rows.ForSoftMax());
}

uint32_t GetSoftMaxGradMaxTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_front, bool) {
    const Rows rows(shape, type_size);
    return kFloat * rows.count * rows.ForGradient(is_front);
}

uint32_t GetSoftMaxGradMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool is_front, bool) {
    const Rows rows(shape, type_size);
    return kFloat * (Is950() ? RoundUp(rows.count, kLanes) * (is_front ? 1 : 2)
                             : rows.ForGradient(is_front));
}

void SoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                       tiling::SoftMaxTiling &tiling) {
    const Rows rows(shape, type_size);
    tiling = Split(rows, scratch_bytes / kFloat / rows.ForSoftMax());
}

void SoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                       optiling::SoftMaxTiling &tiling) {
    tiling::SoftMaxTiling plain;
    SoftMaxTilingFunc(shape, type_size, scratch_bytes, plain);
    Copy(plain, tiling);
}

void SoftMaxGradTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                           tiling::SoftMaxTiling &tiling, bool is_front) {
    const Rows rows(shape, type_size);
    tiling = Split(rows, scratch_bytes / kFloat / rows.ForGradient(is_front));
}

void SoftMaxGradTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                           optiling::SoftMaxTiling &tiling, bool is_front) {
    tiling::SoftMaxTiling plain;
    SoftMaxGradTilingFunc(shape, type_size, scratch_bytes, plain, is_front);
    Copy(plain, tiling);
}

void LogSoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                          tiling::LogSoftMaxTiling &tiling) {
    const Rows rows(shape, type_size);
    tiling = Split<tiling::LogSoftMaxTiling>(rows, scratch_bytes / kFloat / rows.ForSoftMax());
}

void LogSoftMaxTilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t scratch_bytes,
                          optiling::LogSoftMaxTiling &tiling) {
    tiling::LogSoftMaxTiling plain;
    LogSoftMaxTilingFunc(shape, type_size, scratch_bytes, plain);
    Copy(plain, tiling);
}

uint32_t GetSoftMaxFlashV2MaxTmpSize(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                                     bool updates, bool is_basic_block, bool) {
    const Rows rows(shape, sum_size);
    const bool is_regular = is_basic_block && rows.length % kLanes == 0 && rows.count % 8 == 0;
    uint32_t part = rows.count;
    if (!Is950()) {
        while (is_regular && part * rows.length >= 256 * kLanes) {
            part /= 2;
        }
        return kFloat * part * ForFlash(rows, type_size, is_regular);
    }
    if (!updates) {
        return kFloat * std::max(rows.ForRegisters(), part * rows.ForSoftMax());
    }
    return kFloat * (part <= 2 ? ForFlashInRegisters(rows, type_size, true, false)
                               : part * ForFlash(rows, type_size, is_regular));
}

uint32_t GetSoftMaxFlashV2MinTmpSize(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                                     bool updates, bool is_basic_block, bool without_copies) {
    const Rows rows(shape, sum_size);
    if (Is950()) {
        return kFloat * ForFlashInRegisters(rows, type_size, updates, is_basic_block);
    }
    const bool is_regular = is_basic_block && rows.length % kLanes == 0;
    const uint32_t least_rows = without_copies ? std::min(kBlock / type_size, rows.count)
                                : is_regular   ? 8
                                               : 1;
    return kFloat * least_rows * ForFlash(rows, type_size, is_regular);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                              uint32_t scratch_bytes, tiling::SoftMaxTiling &tiling, bool,
                              bool is_basic_block, bool without_copies) {
    const Rows rows(shape, sum_size);
    const bool is_regular = is_basic_block && rows.length % kLanes == 0 && rows.count % 8 == 0;
    const uint32_t fitting =
        std::min(scratch_bytes / kFloat / ForFlash(rows, type_size, is_regular), rows.count);
    const uint32_t part = is_regular ? RowsAtOnce(rows, fitting) : fitting;
    const uint32_t unit = without_copies && type_size == 2 ? 16 : 8;
    tiling = InParts(rows, part < rows.count && part > unit ? part / unit * unit : part);
}

void SoftMaxFlashV2TilingFunc(const ge::Shape &shape, uint32_t type_size, uint32_t sum_size,
                              uint32_t scratch_bytes, optiling::SoftMaxTiling &tiling, bool updates,
                              bool is_basic_block, bool without_copies) {
    tiling::SoftMaxTiling plain;
    SoftMaxFlashV2TilingFunc(shape, type_size, sum_size, scratch_bytes, plain, updates,
                             is_basic_block, without_copies);
    Copy(plain, tiling);
}

void GetWelfordUpdateMaxMinTmpSize(const ge::Shape &shape, uint32_t input_size, uint32_t,
                                   bool reuse_source, bool, AIVSIM_HOST_SIZES) {
    const uint32_t buffers = input_size == 2 ? 3 : reuse_source ? 1 : 2;
    min = Is950() ? 0 : buffers * kRepeat;
    max = Units(Dim(shape, 0) * Dim(shape, 1), kLanes) * min;
}

void GetWelfordFinalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t, bool, AIVSIM_HOST_SIZES) {
    if (Is950()) {
        const uint32_t length = LastDim(shape);
        max = min = kFloat * (length + RoundUp(PowerWithin(length) / kLanes, 2 * kLanes));
    } else {
        max = 2 * kFloat * (kLanes + std::max(Dim(shape, 0), kLanes));
        min = 4 * kRepeat;
    }
}

void GetNormalizeMaxMinTmpSize(const ge::Shape &shape, uint32_t weight_size, uint32_t input_size,
                               bool, bool, bool, AIVSIM_HOST_SIZES) {
    max = min = 0;
    if (!Is950()) {
        const uint32_t row = RowAsFloats(shape, input_size);
        max = 2 * row * (1 + RoundUp(Dim(shape, 0), 8));
        min = std::max(RoundUp(Dim(shape, 0) * kFloat, kBlock),
                       row * (weight_size == kFloat ? 2 : 4));
    }
}

void GetLayerNormMaxMinTmpSize(const ge::Shape &shape, uint32_t type_size, bool reuse_source,
                               bool computes_rstd, bool only_output, AIVSIM_HOST_SIZES) {
    if (Is950()) {
        max = min = kFloat * (RoundUp(Units(LastDim(shape), kLanes), 2 * kLanes) +
                              Dim(shape, 0) * (computes_rstd ? 1 : 2));
        return;
    }
    GetNormalizeMaxMinTmpSize(shape, type_size, type_size, reuse_source, computes_rstd, only_output,
                              max, min);
    const uint32_t variances = RoundUp(Dim(shape, 0) * kFloat, kBlock);
    max += variances;
    min += variances;
}

void GetLayerNormNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, bool,
                              tiling::LayerNormSeparateTiling &tiling) {
    tiling.aLength = Is950() ? 0 : Dim(shape, 0);
    tiling.rLength = LastDim(shape);
}

void GetLayerNormNDTilingInfo(const ge::Shape &shape, uint32_t, uint32_t, bool, bool,
                              optiling::LayerNormSeparateTiling &tiling) {
    tiling.set_aLength(Is950() ? 0 : Dim(shape, 0));
    tiling.set_rLength(LastDim(shape));
}

} // namespace AscendC
