#include "net/fresh_effects.hpp"

#include "assets/digest.hpp"

#include <algorithm>

namespace retick::detail {
namespace {

std::uint64_t likeness_of(Asset asset, std::initializer_list<float> numbers) {
    return digest({reinterpret_cast<const char*>(numbers.begin()), numbers.size() * sizeof(float)},
                  asset.id());
}

// Each leaves out where the effect is and how it is mixed, which is just what a correction changes.

std::uint64_t likeness_of(const Sound& sound) {
    const Tone& tone = sound.tone;
    return likeness_of(sound.file,
                       {tone.pitch, tone.end_pitch, tone.seconds, static_cast<float>(tone.wave)});
}

std::uint64_t likeness_of(const Emission& emission) {
    const Burst& burst = emission.burst;
    return likeness_of(burst.image, {static_cast<float>(burst.count), burst.seconds, burst.size});
}

std::uint64_t likeness_of(const Shake& shake) { return likeness_of({}, {shake.seconds}); }

} // namespace

void FreshEffects::reopen(std::int64_t tick) {
    for (Given& given : given_) given.claimed = given.claimed && given.tick < tick;
}

void FreshEffects::sift(std::int64_t tick, const Effects& effects) {
    const auto keep = [&](const auto& all, auto& kept) {
        for (const auto& effect : all)
            if (is_fresh(tick, likeness_of(effect))) kept.push_back(effect);
    };
    keep(effects.sounds, fresh_.sounds);
    keep(effects.bursts, fresh_.bursts);
    keep(effects.shakes, fresh_.shakes);
}

bool FreshEffects::is_fresh(std::int64_t tick, std::uint64_t likeness) {
    // Past this a crowd's effects would take long to match, and nobody could tell them apart.
    constexpr std::size_t most = 1024;
    for (Given& given : given_) {
        if (given.claimed || given.likeness != likeness || given.tick > tick + same_moment ||
            given.tick < tick - same_moment)
            continue;
        given = {tick, likeness};
        return false;
    }
    if (given_.size() == most) return false;
    given_.push_back({tick, likeness});
    return true;
}

void FreshEffects::settle(std::int64_t tick) {
    std::erase_if(given_, [tick](const Given& given) { return given.tick < tick - same_moment; });
}

const Effects& FreshEffects::take(const Effects& latest) {
    taken_ = latest;
    taken_.sounds.swap(fresh_.sounds);
    taken_.bursts.swap(fresh_.bursts);
    taken_.shakes.swap(fresh_.shakes);
    fresh_.clear(false);
    return taken_;
}

} // namespace retick::detail
