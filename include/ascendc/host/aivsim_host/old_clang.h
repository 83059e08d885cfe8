// Before version 15, clang deletes the default constructor of a class with a const std::map member,
// because the map's own is defaulted (C++ defect 2394). Registries of tiling variants have such a
// member. This gives their kind of map a written constructor.
#pragma once

#if defined(__clang__) && __clang_major__ < 15

#include <map>

namespace gert {
class TilingContext;
}

namespace aivsim::host {

// Another comparison type keeps the base class from matching the specialization again.
template <typename Key> struct Less : std::less<Key> {};
template <typename Key, typename Result>
using FactoryMap = std::map<Key, Result (*)(gert::TilingContext *), Less<Key>>;

} // namespace aivsim::host

template <typename Key, typename Result>
class std::map<Key, Result (*)(gert::TilingContext *)>
    : public aivsim::host::FactoryMap<Key, Result> {
    using Base = aivsim::host::FactoryMap<Key, Result>;

public:
    using Base::Base;
    map() {}
};

#endif
