#include <retick/tween.hpp>

namespace retick {
namespace {

/// A fall and three ever smaller hops, each a parabola.
float bounce(float t) {
    constexpr float fall = 1 / 2.75f; // The fall, and hops of 1, 1/2 and 1/4 of its time.
    float at = t / fall;
    if (at < 1) return at * at;
    at -= 1;
    float half = 0.5f;
    for (int hop = 0; hop < 2 && at > 2 * half; ++hop) {
        at -= 2 * half;
        half /= 2;
    }
    return 1 - half * half + (at - half) * (at - half);
}

} // namespace

float ease(Ease pace, float t) {
    if (!(t > 0)) return 0;
    if (t >= 1) return 1;
    const float left = 1 - t;
    switch (pace) {
    case Ease::linear: break;
    case Ease::in: return t * t * t;
    case Ease::out: return 1 - left * left * left;
    case Ease::in_out: return t * t * (3 - 2 * t);
    case Ease::back: return 1 - left * left * (2.7f * left - 1.7f); // Overshoots by a tenth.
    case Ease::elastic: return 1 - left * exp(-5 * t) * cos(6 * pi * t);
    case Ease::bounce: return bounce(t);
    }
    return t;
}

} // namespace retick
