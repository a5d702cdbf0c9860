#pragma once

#include <cstdint>

namespace retick::detail {

/// SplitMix64: any seed is a good one, and the whole state is one number.
struct Random {
    std::uint64_t state = 0;

    std::uint64_t next() {
        std::uint64_t bits = state += 0x9e3779b97f4a7c15;
        bits = (bits ^ (bits >> 30)) * 0xbf58476d1ce4e5b9;
        bits = (bits ^ (bits >> 27)) * 0x94d049bb133111eb;
        return bits ^ (bits >> 31);
    }

    /// From 0 up to but not including 1.
    float unit() { return static_cast<float>(static_cast<std::int32_t>(next() >> 40)) * 0x1p-24f; }
};

} // namespace retick::detail
