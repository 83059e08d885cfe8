// The chip's description, for code that has no context at hand.
#pragma once

#include "platform/platform_infos_def.h"

namespace fe {

struct PlatformInfo {
    struct {
        std::string short_soc_version;
    } str_info;
    struct {
        uint32_t ai_core_cnt = 0, vector_core_cnt = 0;
        uint64_t l2_size = 0;
    } soc_info;
    struct {
        uint64_t ub_size = 0, l1_size = 0, l0_a_size = 0, l0_b_size = 0, l0_c_size = 0;
    } ai_core_spec;
};

struct OptionalInfo {
    std::string soc_version;
};

class OptionalInfos {
public:
    std::string GetSocVersion() const { return soc_version_; }
    void SetSocVersion(const std::string &version) { soc_version_ = version; }

private:
    std::string soc_version_;
};

class PlatformInfoManager {
public:
    static PlatformInfoManager &Instance();

    // Each returns 0, or fails if no call is under way.
    uint32_t GetPlatformInfoWithOutSocVersion(PlatformInfo &info, OptionalInfo &optional);
    uint32_t GetPlatformInfoWithOutSocVersion(PlatFormInfos &info, OptionalInfos &optional);
};

} // namespace fe
