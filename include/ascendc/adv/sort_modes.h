// The modes of Sort and TopK, which the host's size functions take too.
#ifndef AIVSIM_ASCENDC_ADV_SORT_MODES_H
#define AIVSIM_ASCENDC_ADV_SORT_MODES_H

namespace AscendC {

enum class SortType { RADIX_SORT, MERGE_SORT };
enum class TopKMode { TOPK_NORMAL, TOPK_NSMALL };
enum class TopKAlgo { RADIX_SELECT, MERGE_SORT };
enum class TopKOrder { UNSET, LARGEST, SMALLEST };

struct SortConfig {
    SortType type = SortType::RADIX_SORT;
    bool isDescend = false;
    bool hasSrcIndex = false, hasDstIndex = false; // for the host

    constexpr operator bool() const {
        return isDescend;
    }
};

struct TopKConfig {
    TopKAlgo algo = TopKAlgo::MERGE_SORT;
    TopKOrder order = TopKOrder::UNSET;
    bool sorted = true;

    constexpr operator TopKOrder() const {
        return order;
    }
};

} // namespace AscendC

#endif
