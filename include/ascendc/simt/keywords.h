// The keywords of SIMT, with the declarations that their macros need.
#ifndef AIVSIM_ASCENDC_SIMT_KEYWORDS_H
#define AIVSIM_ASCENDC_SIMT_KEYWORDS_H

#include "aivsim/simt.h"
#include "ascendc/device/call.h"
#include "ascendc/simt/marks.h"

namespace aivsim::simt {

// An array of unknown size is the dynamic UB.
template <class T> inline constexpr int64_t kVariableBytes = sizeof(T);
template <class T> inline constexpr int64_t kVariableBytes<T[]> = 0;

} // namespace aivsim::simt

#endif
