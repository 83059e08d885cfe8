// What users' code logs during a call, and how the call ended.
#pragma once

#include "tiling/ascendc/bridge.h"

#include <deque>
#include <functional>
#include <string>
#include <vector>

namespace aivsim::host {

// Ends a call with a status other than HOST_OK.
struct Failure {
    host_status status;
    std::string message;
};

// Runs `work`. The result has HOST_OK, unless anything was thrown.
Failure Catch(const std::function<void()> &work);

// Owns the texts that a host_outcome points to.
class CallLog {
public:
    host_outcome Run(bool verbose, const std::function<void()> &work);
    bool Keeps(int level) const {
        return verbose_ || level >= HOST_LOG_WARNING;
    }
    void Add(int level, const std::string &file, int line, std::string text);
    bool EndsWithErrorAt(const char *file, int line) const;

private:
    bool verbose_ = false;
    std::deque<std::string> texts_;
    std::vector<host_log_line> lines_;
};

} // namespace aivsim::host
