// SDL's objects and errors, in C++'s terms.
#pragma once

#include <retick/error.hpp>
#include <retick/text.hpp>

#include <SDL3/SDL.h>

#include <memory>

namespace retick::detail {

template <auto destroy> struct Destroy {
    void operator()(auto* object) const { destroy(object); }
};

template <class T, auto destroy> using Owned = std::unique_ptr<T, Destroy<destroy>>;

/// Returns an SDL call's result, or throws `failure` with SDL's reason if it is null or false.
template <class T> T checked(T result, std::string_view failure) {
    if (!result) throw Error(join(failure, " (", SDL_GetError(), ")"));
    return result;
}

/// Keeps a part of SDL running, if it can start.
class Subsystem {
public:
    explicit Subsystem(SDL_InitFlags flags) : flags_(SDL_InitSubSystem(flags) ? flags : 0) {}
    Subsystem(const Subsystem&) = delete;
    Subsystem& operator=(const Subsystem&) = delete;
    ~Subsystem() { SDL_QuitSubSystem(flags_); }

    bool running() const { return flags_ != 0; }

private:
    SDL_InitFlags flags_;
};

} // namespace retick::detail
