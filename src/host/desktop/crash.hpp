// The replay that a failed run leaves behind.
#pragma once

#include "host/run.hpp"

namespace retick::detail {

/// While it lives, a fatal signal such as that of a wild pointer or a failed assertion writes the
/// run's replay, and says where, before it ends the program. There can be only one.
class CrashGuard {
public:
    explicit CrashGuard(Run& run);
    CrashGuard(const CrashGuard&) = delete;
    CrashGuard& operator=(const CrashGuard&) = delete;
    ~CrashGuard();

    /// The same for a run that an exception ended. Returns the words to add to its message.
    std::string keep_replay() const;

private:
    static void on_signal(int signal);
    bool write_plainly() const;

    Run& run_;
    std::string own_path_; // For a run that was not asked to record.

    // A signal handler cannot allocate, so all that it needs is made ready.
    std::string path_;
    std::string draft_;
    std::string lead_;
    std::string advice_;
    std::vector<char> stack_;
};

} // namespace retick::detail
