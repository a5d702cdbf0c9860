// Checks the arithmetic that a game's own code gets. It is built with -O3, and with fused
// multiply-add available, and runs on every platform that the tests reach.
#include "assets/digest.hpp"
#include <retick/detail/random.hpp>

#include <retick/math.hpp>

#include <cstdio>

namespace {

/// 0 if the product is rounded before the sum, and 2^-24 if the two are fused.
float product_then_sum() {
    const volatile float factor = 1 + 0x1p-12f;
    const volatile float addend = -(1 + 0x1p-11f);
    return factor * factor + addend;
}

std::uint64_t hash_of_functions() {
    retick::detail::Random random;
    retick::detail::ByteWriter results;
    for (int left = 100000; left > 0; --left) {
        const float x = random.unit() * 200 - 100;
        const float y = random.unit() * 20;
        for (const float result :
             {retick::sin(x), retick::cos(x), retick::tan(x), retick::atan2(y, x), retick::exp(x),
              retick::log(y), retick::pow(y, x / 10)})
            results.fixed(result);
    }
    return retick::detail::digest(results.bytes());
}

} // namespace

int main() {
    // It guards against drift between platforms. That the values are right is tested elsewhere.
    constexpr std::uint64_t expected = 0xb59cce5d799ca7ef;
    const std::uint64_t hash = hash_of_functions();
    const float sum = product_then_sum();
    std::printf("functions %016llx, a * b + c = %g\n", static_cast<unsigned long long>(hash), sum);
    return hash == expected && sum == 0 ? 0 : 1;
}
