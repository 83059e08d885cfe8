// A chip's description: a table of strings, by section and key.
#pragma once

#include <cstdint>
#include <map>
#include <string>

namespace fe {

enum class LocalMemType { L0_A, L0_B, L0_C, L1, L2, UB, HBM, RESERVED };

class PlatFormInfos {
public:
    using Section = std::map<std::string, std::string>;

    bool GetPlatformRes(const std::string &section, const std::string &key,
                        std::string &value) const;
    bool GetPlatformRes(const std::string &section, Section &values) const;
    void SetPlatformRes(const std::string &section, const Section &values);
    template <typename... Args> bool GetPlatformResWithLock(Args &&...args) const {
        return GetPlatformRes(args...);
    }

    void GetLocalMemSize(LocalMemType memory, uint64_t &bytes) const;
    uint32_t GetCoreNum() const { return cores_; } // of the selected type: vector cores, at first
    uint32_t GetCoreNumByType(const std::string &core_type) const;
    void SetCoreNum(uint32_t cores) { cores_ = cores; }
    void SetCoreNumByCoreType(const std::string &core_type) {
        cores_ = GetCoreNumByType(core_type);
    }

private:
    std::map<std::string, Section> sections_;
    uint32_t cores_ = 0;
};

} // namespace fe
