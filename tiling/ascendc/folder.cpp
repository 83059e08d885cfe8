#include "tiling/ascendc/folder.h"

#include <climits>
#include <cstdlib>

namespace aivsim::host {
namespace {

std::string &Preferred() {
    static std::string folder;
    return folder;
}

} // namespace

std::string RealPath(const char *path) {
    char real[PATH_MAX];
    return realpath(path, real) != nullptr ? real : path;
}

void PreferFolder(const char *folder) {
    Preferred() = RealPath(folder) + "/";
}

bool IsPreferred(const std::string &file) {
    return file.rfind(Preferred(), 0) == 0;
}

} // namespace aivsim::host
