#include "tiling/ascendc/log.h"

#include "aivsim_host/refuse.h"
#include "dlog_pub.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <cstring>

namespace aivsim::host {
namespace {

constexpr size_t kMaxLines = 2000;

CallLog *current_log = nullptr; // between calls, nothing is logged

bool IsKept(int level) {
    return current_log != nullptr && current_log->Keeps(level);
}

std::string Format(const char *format, va_list args) {
    char text[2048] = "";
    vsnprintf(text, sizeof text, format, args);
    return text;
}

// Log macros start a line with "[file:line][module][function][thread] OpName:[name] ".
void AddWithPrefix(int level, std::string text) {
    std::string file;
    int line = 0;
    for (size_t colon = text.find(':'); text[0] == '[' && colon != std::string::npos;
         colon = text.find(':', colon + 1)) {
        size_t end = text.find_first_not_of("0123456789", colon + 1);
        if (end != std::string::npos && end > colon + 1 && text[end] == ']') {
            file = text.substr(1, colon - 1);
            line = static_cast<int>(strtol(&text[colon + 1], nullptr, 10));
            size_t name = text.find("OpName:[", end);
            size_t name_end = text.find("] ", name);
            text.erase(0, name_end != std::string::npos ? name_end + 2 : end + 1);
            break;
        }
    }
    current_log->Add(level, file, line, std::move(text));
}

} // namespace

Failure Catch(const std::function<void()> &work) {
    try {
        work();
        return {HOST_OK, ""};
    } catch (const Failure &failure) {
        return failure;
    } catch (const std::exception &exception) {
        return {HOST_THREW, std::string("the host code threw an exception: ") + exception.what()};
    } catch (...) {
        return {HOST_THREW, "the host code threw an exception"};
    }
}

void Refuse(const char *call) {
    throw Failure{HOST_INVALID, std::string("aivsim does not support ") + call};
}

host_outcome CallLog::Run(bool verbose, const std::function<void()> &work) {
    verbose_ = verbose;
    current_log = this;
    Failure result = Catch(work);
    current_log = nullptr;
    const char *message = texts_.emplace_back(std::move(result.message)).c_str();
    return {result.status, message, lines_.data(), lines_.size()};
}

void CallLog::Add(int level, const std::string &file, int line, std::string text) {
    // Errors have room of their own, so that a flood of other lines does not hide them.
    if (lines_.size() >= (level >= HOST_LOG_ERROR ? 2 * kMaxLines : kMaxLines)) {
        return;
    }
    text.erase(text.find_last_not_of(" \r\n") + 1);
    const char *kept_file = texts_.emplace_back(file).c_str();
    const char *kept_text = texts_.emplace_back(std::move(text)).c_str();
    auto known = static_cast<host_log_level>(std::clamp(level, DLOG_DEBUG, DLOG_ERROR));
    lines_.push_back({known, kept_file, line, kept_text});
}

bool CallLog::EndsWithErrorAt(const char *file, int line) const {
    return !lines_.empty() && lines_.back().level == HOST_LOG_ERROR && lines_.back().line == line &&
           strcmp(lines_.back().file, file) == 0;
}

void Log(int level, const char *file, int line, const char *format, ...) {
    if (IsKept(level)) {
        va_list args;
        va_start(args, format);
        current_log->Add(level, file, line, Format(format, args));
        va_end(args);
    }
}

// OP_LOGE and its kin both log and report an error, which should show once.
void ReportError(const char *file, int line, const char *format, ...) {
    if (IsKept(DLOG_ERROR) && !current_log->EndsWithErrorAt(file, line)) {
        va_list args;
        va_start(args, format);
        current_log->Add(DLOG_ERROR, file, line, Format(format, args));
        va_end(args);
    }
}

void ReportCode(const char *file, int line, const char *code, const std::vector<const char *> &keys,
                const std::vector<const char *> &values) {
    std::string text = code;
    for (size_t i = 0; i < std::min(keys.size(), values.size()); i++) {
        text.append(i == 0 ? ": " : ", ").append(keys[i]).append(" = ");
        text.append(values[i] != nullptr ? values[i] : "null");
    }
    ReportError(file, line, "%s", text.c_str());
}

} // namespace aivsim::host

int32_t CheckLogLevel(int32_t, int32_t level) {
    return aivsim::host::IsKept(level) ? 1 : 0;
}

void DlogRecord(int32_t, int32_t level, const char *format, ...) {
    if (aivsim::host::IsKept(level)) {
        va_list args;
        va_start(args, format);
        aivsim::host::AddWithPrefix(level, aivsim::host::Format(format, args));
        va_end(args);
    }
}
