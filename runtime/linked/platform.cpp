// Tells the host API which chip the program is for.
#include "tiling/ascendc/platform.h"

#include "ascendc/acl/aivsim_program/launch.h"
#include "tiling/ascendc/log.h"

#include <exception>

namespace {

std::terminate_handler usual_end = nullptr;

// The host API refuses a call by throwing what no program catches.
[[noreturn]] void EndProgram() {
    if (std::current_exception() != nullptr) {
        const aivsim::host::Failure failure = aivsim::host::Catch([] { throw; });
        if (failure.status == HOST_INVALID) {
            aiv_program_refuse(failure.message.c_str());
        }
    }
    usual_end();
    std::abort();
}

} // namespace

bool aivsim::program::start(int32_t arch) {
    const aiv_program_platform platform = aiv_program_start(arch);
    if (usual_end == nullptr) {
        host::SelectPlatform(platform.chip, static_cast<uint32_t>(platform.cores),
                             static_cast<uint64_t>(platform.ub_bytes));
        usual_end = std::set_terminate(EndProgram);
    }
    return true;
}
