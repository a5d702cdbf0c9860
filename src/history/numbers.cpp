#include "history/numbers.hpp"

#include "world/values.hpp"

#include <limits>

namespace retick::detail {
namespace {

/// Every whole number up to here is exact as a double.
constexpr double largest_whole = 0x1p53;

} // namespace

StoredNumber::StoredNumber(ByteReader& in, const StoredType& type) {
    const Type shape{.form = type.form, .size = type.size, .id = nullptr};
    const auto* bytes = reinterpret_cast<const std::byte*>(in.raw(type.size).data());
    if (type.form == Form::real) {
        real_ = load_real(shape, bytes);
        return;
    }
    bits_ = load_integer(shape, bytes);
    negative_ = type.form == Form::signed_integer && static_cast<std::int64_t>(bits_) < 0;
    if (type.form == Form::boolean && bits_ > 1)
        throw Error("it is damaged (a bool is neither true nor false)");
}

std::optional<std::uint64_t> StoredNumber::natural() const {
    if (real_ || negative_) return {};
    return bits_;
}

double StoredNumber::approximate() const {
    if (real_) return *real_;
    return negative_ ? static_cast<double>(static_cast<std::int64_t>(bits_))
                     : static_cast<double>(bits_);
}

bool StoredNumber::store(const Type& type, std::byte* value) const {
    if (type.form == Form::real) {
        const double wide = approximate();
        if (type.size == sizeof wide) {
            std::memcpy(value, &wide, sizeof wide);
            return true;
        }
        constexpr double largest = std::numeric_limits<float>::max();
        if (wide - wide == 0 && (wide > largest || wide < -largest)) return false;
        const auto narrow = static_cast<float>(wide);
        std::memcpy(value, &narrow, sizeof narrow);
        return true;
    }

    std::uint64_t bits = bits_;
    bool negative = negative_;
    if (real_) {
        if (!(*real_ >= -largest_whole && *real_ <= largest_whole)) return false;
        const auto whole = static_cast<std::int64_t>(*real_);
        if (static_cast<double>(whole) != *real_) return false;
        bits = static_cast<std::uint64_t>(whole);
        negative = whole < 0;
    }
    const bool is_signed = type.form == Form::signed_integer;
    const std::size_t width = type.form == Form::boolean ? 1 : 8 * type.size - (is_signed ? 1 : 0);
    const auto needed = static_cast<std::size_t>(std::bit_width(negative ? ~bits : bits));
    if ((negative && !is_signed) || needed > width) return false;
    std::memcpy(value, &bits, type.size);
    return true;
}

} // namespace retick::detail
