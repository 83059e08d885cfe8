#pragma once

namespace aivsim::host {

// For a call that must link, because code that aivsim never runs names it. The bridge reports it.
[[noreturn]] void Refuse(const char *call);

} // namespace aivsim::host
