// Maths that gives the same bits on every platform. A tick uses these in place of <cmath>, whose
// results differ between C libraries. Angles are in radians.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdlib>
#include <type_traits>

#ifdef __FAST_MATH__
#error "-ffast-math makes a game's results depend on the compiler: remove it (and -Ofast)"
#endif

namespace retick {

/// Any built-in number.
template <class T>
concept Number = std::is_arithmetic_v<T>;

/// Half a turn.
inline constexpr float pi = 3.14159265358979323846f;

// libc++ puts the C library's functions in view of every file, and these must win over them.
#ifdef _LIBCPP_VERSION
#define RETICK_PREFERRED __attribute__((enable_if(true, "")))
#else
#define RETICK_PREFERRED
#endif

// Within one unit in the last place of a float. The double forms carry about 13 digits, and exist
// so that `sin(2.0)` can never quietly reach the C library.
float sin(float angle) RETICK_PREFERRED;
float cos(float angle) RETICK_PREFERRED;
float tan(float angle) RETICK_PREFERRED;
float atan2(float y, float x) RETICK_PREFERRED;
float exp(float x) RETICK_PREFERRED;
float log(float x) RETICK_PREFERRED;
float pow(float base, float exponent) RETICK_PREFERRED;
double sin(double angle) RETICK_PREFERRED;
double cos(double angle) RETICK_PREFERRED;
double tan(double angle) RETICK_PREFERRED;
double atan2(double y, double x) RETICK_PREFERRED;
double exp(double x) RETICK_PREFERRED;
double log(double x) RETICK_PREFERRED;
double pow(double base, double exponent) RETICK_PREFERRED;

using std::abs;
using std::max;
using std::min;

// Exact under IEEE 754, so the same everywhere. They are templates so that the C library's, which
// give the same results, win without an ambiguity in a file that includes <math.h>.
template <std::floating_point T> T sqrt(T x) {
    return sizeof x == 4 ? __builtin_sqrtf(static_cast<float>(x))
                         : static_cast<T>(__builtin_sqrt(x));
}
template <std::floating_point T> T floor(T x) {
    return sizeof x == 4 ? __builtin_floorf(static_cast<float>(x))
                         : static_cast<T>(__builtin_floor(x));
}
template <std::floating_point T> T ceil(T x) { return -retick::floor(-x); }
template <std::floating_point T> T round(T x) { return static_cast<T>(__builtin_round(x)); }

/// `value`, kept within `low` and `high`.
template <Number T> constexpr T clamp(T value, Number auto low, Number auto high) {
    return min(max(value, static_cast<T>(low)), static_cast<T>(high));
}

/// -1, 0 or 1.
constexpr float sign(float x) { return x > 0 ? 1.0f : x < 0 ? -1.0f : 0.0f; }

/// `from` at `t` = 0, `to` at 1.
constexpr float lerp(float from, float to, float t) { return from + (to - from) * t; }

/// `value` moved towards `target` by at most `step`.
constexpr float approach(float value, float target, float step) {
    return value < target ? min(value + step, target) : max(value - step, target);
}

/// Rounds down, so -0.5 gives -1. Unlike a cast it is defined for every float: values out of range
/// saturate, and NaN gives 0.
constexpr int to_int(float x) {
    if (x >= 2147483648.0f) return 2147483647;
    if (!(x >= -2147483648.0f)) return x < 0 ? -2147483647 - 1 : 0;
    const int whole = static_cast<int>(x);
    return x < static_cast<float>(whole) ? whole - 1 : whole;
}

} // namespace retick
