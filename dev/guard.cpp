#include "guard.hpp"

#include <retick/text.hpp>

#include <array>
#include <csetjmp>
#include <csignal>
#include <cstring>
#include <utility>

namespace retick::detail {
namespace {

/// Where a fatal signal on this thread goes back to. A handler can be told in no other way.
thread_local sigjmp_buf* refuge = nullptr;

void on_signal(int signal) {
    if (refuge != nullptr) siglongjmp(*refuge, signal);
    std::signal(signal, SIG_DFL);
    std::raise(signal);
}

bool catch_signals() {
    static std::array<char, 1 << 16> stack; // The game's own may be what has overflowed.
    const stack_t spare{.ss_sp = stack.data(), .ss_size = stack.size()};
    sigaltstack(&spare, nullptr);
    struct sigaction action{};
    action.sa_handler = on_signal;
    action.sa_flags = SA_ONSTACK;
    for (const int signal : {SIGSEGV, SIGBUS, SIGFPE, SIGILL, SIGTRAP, SIGABRT})
        sigaction(signal, &action, nullptr);
    return true;
}

std::string failure_of(const std::function<void()>& work) {
    try {
        work();
        return {};
    } catch (const std::exception& error) {
        return *error.what() != 0 ? error.what() : "the game threw an exception";
    } catch (...) {
        return "the game threw what is not an exception";
    }
}

} // namespace

std::string guarded(const std::function<void()>& work) {
    [[maybe_unused]] static const bool ready = catch_signals();
    sigjmp_buf here;
    sigjmp_buf* const outer = std::exchange(refuge, &here);
    const int signal = sigsetjmp(here, 1);
    std::string failure =
        signal == 0 ? failure_of(work) : join("the game crashed (", strsignal(signal), ")");
    refuge = outer;
    return failure;
}

} // namespace retick::detail
