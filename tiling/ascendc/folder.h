// The operator's own folder, whose registrations win over those of the sources that it depends on.
#pragma once

#include <string>

namespace aivsim::host {

void PreferFolder(const char *folder);
bool IsPreferred(const std::string &file);

// Without links and dots, so that one header is known under all its spellings.
std::string RealPath(const char *path);

// The first item that matches and has a preferred `file`, else the first that matches, else null.
template <typename List, typename Test> auto *Choose(List &items, Test matches) {
    decltype(&items.front()) chosen = nullptr;
    for (auto &item : items) {
        if (matches(item) &&
            (chosen == nullptr || (IsPreferred(item.file) && !IsPreferred(chosen->file)))) {
            chosen = &item;
        }
    }
    return chosen;
}

} // namespace aivsim::host
