// REG_OP repeats an OpDef for the graph engine. aivsim reads the OpDef, so the chain only has to
// compile.
#pragma once

#include "graph/operator.h"

namespace aivsim::host {

struct Prototype {
    constexpr Prototype Skip() const { return *this; }
};

} // namespace aivsim::host

#define REG_OP(type) \
    [[maybe_unused]] constexpr auto aivsim_prototype_##type = ::aivsim::host::Prototype()
#define INPUT(...) Skip()
#define OPTIONAL_INPUT(...) Skip()
#define DYNAMIC_INPUT(...) Skip()
#define OUTPUT(...) Skip()
#define DYNAMIC_OUTPUT(...) Skip()
#define ATTR(...) Skip()
#define REQUIRED_ATTR(...) Skip()
#define DATATYPE(...) Skip()
#define OP_END_FACTORY_REG(type) Skip();
