// With T = sum(count), and sums over the ranks:
//   meanAll = sum(mean * count / T)
//   V = sum(count * (1 / invstd^2 - eps + (mean - meanAll)^2))
//   invstdAll = 1 / sqrt(V / T + eps)
// The running mean moves towards meanAll, and the running variance towards V / (T - 1).
#ifndef GATHER_STATS_H
#define GATHER_STATS_H

#include "gather_stats_tiling_data.h"
#include "kernel_operator.h"

using namespace AscendC;
using Floats = LocalTensor<float>;

// terms /= total. Each chip's entry file defines it.
__aicore__ inline void DivideTerms(const Floats &terms, const Floats &total, int32_t count);

struct GatherStatsInputs {
    GM_ADDR mean;
    GM_ADDR invstd;
    GM_ADDR counts;
    GM_ADDR runningMean;
    GM_ADDR runningVar;
};

struct GatherStatsOutputs {
    GM_ADDR meanAll;
    GM_ADDR invstdAll;
    GM_ADDR runningMean;
    GM_ADDR runningVar;
};

template <typename T> class KernelGatherStats {
public:
    __aicore__ inline explicit KernelGatherStats(const GatherStatsTilingData &tilingData)
        : tiling(tilingData), size(tilingData.ranks * TILE_WIDTH) {
        pipe.InitBuffer(inQueue, 1, size * sizeof(T));
        pipe.InitBuffer(outQueue, 2, TILE_WIDTH * sizeof(T));
        pipe.InitBuffer(countsBuf, MAX_RANKS * sizeof(float));
        pipe.InitBuffer(meanBuf, size * sizeof(float));
        pipe.InitBuffer(termsBuf, size * sizeof(float));
        pipe.InitBuffer(workBuf, size * sizeof(float));
        pipe.InitBuffer(rowBuf, TILE_WIDTH * sizeof(float));
        counts = countsBuf.Get<float>();
        mean = meanBuf.Get<float>();
        terms = termsBuf.Get<float>();
        work = workBuf.Get<float>();
        row = rowBuf.Get<float>();
    }

    __aicore__ inline void Process(const GatherStatsInputs &in, const GatherStatsOutputs &out) {
        ReadCounts(in.counts);
        const int64_t step = GetBlockNum() * TILE_WIDTH;
        for (start = GetBlockIdx() * TILE_WIDTH; start < tiling.channels; start += step) {
            width = tiling.channels - start < TILE_WIDTH ? tiling.channels - start : TILE_WIDTH;
            MergeMeans(in, out);
            MergeVariances(in, out);
        }
    }

private:
    static constexpr bool IS_FLOAT = IsSameType<T, float>::value;

    __aicore__ inline void ReadCounts(GM_ADDR source) {
        GlobalTensor<float> gm;
        gm.SetGlobalBuffer(reinterpret_cast<__gm__ float *>(source));
        const uint32_t bytes = tiling.ranks * sizeof(float);
        DataCopyPad(counts, gm, DataCopyExtParams{1, bytes, 0, 0, 0},
                    DataCopyPadExtParams<float>{false, 0, 0, 0});
        const event_t id = static_cast<event_t>(pipe.FetchEventID(HardEvent::MTE2_S));
        SetFlag<HardEvent::MTE2_S>(id);
        WaitFlag<HardEvent::MTE2_S>(id);
        for (int32_t rank = 0; rank < tiling.ranks; rank++) {
            total += counts.GetValue(rank);
        }
    }

    // Leaves each rank's distance from meanAll in `mean`.
    __aicore__ inline void MergeMeans(const GatherStatsInputs &in, const GatherStatsOutputs &out) {
        Load(mean, in.mean, tiling.ranks);
        Weigh(terms, mean);
        Duplicate(work, total, size);
        DivideTerms(terms, work, size);
        SumRanks(terms);
        Store(out.meanAll, terms);
        for (int32_t at = 0; at < size; at += TILE_WIDTH) {
            Sub(mean[at], mean[at], terms, TILE_WIDTH);
        }
        UpdateRunning(out.runningMean, in.runningMean, terms);
    }

    __aicore__ inline void MergeVariances(const GatherStatsInputs &in,
                                          const GatherStatsOutputs &out) {
        Load(terms, in.invstd, tiling.ranks);
        Duplicate(work, 1.0F, size);
        Div(terms, work, terms, size);
        Mul(terms, terms, terms, size);
        Adds(terms, terms, -tiling.eps, size);
        Mul(mean, mean, mean, size);
        Add(terms, terms, mean, size);
        Weigh(terms, terms);
        SumRanks(terms);

        Duplicate(row, total, TILE_WIDTH);
        Div(row, terms, row, TILE_WIDTH);
        Adds(row, row, tiling.eps, TILE_WIDTH);
        Sqrt(row, row, TILE_WIDTH);
        Div(row, work, row, TILE_WIDTH);
        Store(out.invstdAll, row);

        Duplicate(row, total - 1, TILE_WIDTH);
        Div(terms, terms, row, TILE_WIDTH);
        UpdateRunning(out.runningVar, in.runningVar, terms);
    }

    __aicore__ inline void UpdateRunning(GM_ADDR target, GM_ADDR source, const Floats &value) {
        Load(row, source, 1);
        Muls(row, row, 1 - tiling.momentum, TILE_WIDTH);
        Axpy(row, value, tiling.momentum, TILE_WIDTH);
        Store(target, row);
    }

    __aicore__ inline void Weigh(const Floats &dst, const Floats &src) {
        for (int32_t rank = 0; rank < tiling.ranks; rank++) {
            Muls(dst[rank * TILE_WIDTH], src[rank * TILE_WIDTH], counts.GetValue(rank), TILE_WIDTH);
        }
    }

    // Adds the upper half of the rows to the lower, until the first row holds the sum.
    __aicore__ inline void SumRanks(const Floats &rows) {
        for (int32_t left = tiling.ranks; left > 1;) {
            const int32_t upper = left / 2;
            left -= upper;
            Add(rows, rows, rows[left * TILE_WIDTH], upper * TILE_WIDTH);
        }
    }

    // Reads this tile's columns as floats, in rows of TILE_WIDTH.
    __aicore__ inline void Load(const Floats &dst, GM_ADDR source, uint16_t rows) {
        GlobalTensor<T> gm;
        gm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(source) + start);
        const uint32_t rowBytes = width * sizeof(T);
        const uint32_t gapInGm = (tiling.channels - width) * sizeof(T);
        const uint32_t gapInUb = (TILE_WIDTH - width) * sizeof(T) / 32; // in blocks
        LocalTensor<T> tile = inQueue.AllocTensor<T>();
        DataCopyPad(tile, gm, DataCopyExtParams{rows, rowBytes, gapInGm, gapInUb, 0},
                    DataCopyPadExtParams<T>{false, 0, 0, 0});
        inQueue.EnQue(tile);
        tile = inQueue.DeQue<T>();
        if constexpr (IS_FLOAT) {
            DataCopy(dst, tile, rows * TILE_WIDTH);
        } else {
            Cast(dst, tile, RoundMode::CAST_NONE, rows * TILE_WIDTH);
        }
        inQueue.FreeTensor(tile);
    }

    __aicore__ inline void Store(GM_ADDR target, const Floats &src) {
        LocalTensor<T> tile = outQueue.AllocTensor<T>();
        if constexpr (IS_FLOAT) {
            DataCopy(tile, src, TILE_WIDTH);
        } else {
            Cast(tile, src, RoundMode::CAST_RINT, TILE_WIDTH);
        }
        outQueue.EnQue(tile);
        tile = outQueue.DeQue<T>();
        GlobalTensor<T> gm;
        gm.SetGlobalBuffer(reinterpret_cast<__gm__ T *>(target) + start);
        DataCopyPad(gm, tile,
                    DataCopyExtParams{1, static_cast<uint32_t>(width * sizeof(T)), 0, 0, 0});
        outQueue.FreeTensor(tile);
    }

    const GatherStatsTilingData &tiling;
    const int32_t size; // of a tile, in elements
    TPipe pipe;
    TQue<TPosition::VECIN, 1> inQueue;
    TQue<TPosition::VECOUT, 1> outQueue;
    TBuf<TPosition::VECCALC> countsBuf, meanBuf, termsBuf, workBuf, rowBuf;
    Floats counts, mean, terms, work, row;
    float total = 0;
    int64_t start = 0; // this tile's first column
    int32_t width = 0;
};

#endif
