#pragma once

#include <cstdint>
#include <string_view>

namespace retick {
namespace detail {

class Pack;

/// ASCII letter case and the kind of slash make no difference to an asset's name.
constexpr char fold(char c) {
    if (c == '\\') return '/';
    return c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
}

/// FNV-1a, which is short enough to run at compile time.
constexpr std::uint64_t hash_name(std::string_view name) {
    std::uint64_t hash = 0xcbf29ce484222325;
    for (const char c : name) hash = (hash ^ static_cast<unsigned char>(fold(c))) * 0x100000001b3;
    return hash;
}

} // namespace detail

/// A file in the game's asset folder, named by its path there: `"mobs/bat.png"`. A literal converts
/// at compile time; for a name made while running, use `World::asset`.
class Asset {
public:
    constexpr Asset() = default;
    consteval Asset(const char* name) : id_(detail::hash_name(name)), name_(name) {}

    /// The hash of the name, which is all that the state holds of it. Zero when there is no name.
    constexpr std::uint64_t id() const { return id_; }

    /// The name as it was written.
    constexpr std::string_view name() const { return name_; }

    constexpr explicit operator bool() const { return id_ != 0; }
    friend constexpr bool operator==(Asset a, Asset b) { return a.id_ == b.id_; }

private:
    friend class detail::Pack;
    constexpr Asset(std::uint64_t id, const char* name) : id_(id), name_(name) {}

    std::uint64_t id_ = 0;
    const char* name_ = ""; // Lives as long as the program or its pack.
};

} // namespace retick
