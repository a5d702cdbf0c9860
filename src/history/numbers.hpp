// A stored number, and whether a field of another type can hold it.
#pragma once

#include "history/schema.hpp"

namespace retick::detail {

class StoredNumber {
public:
    StoredNumber(ByteReader& in, const StoredType& type);
    explicit StoredNumber(std::uint64_t whole) : bits_(whole) {}

    /// Its value if it is a whole number from 0 up.
    std::optional<std::uint64_t> natural() const;

    /// False, with the field untouched, if the field's type is too narrow for it.
    bool store(const Type& type, std::byte* value) const;

private:
    double approximate() const;

    std::uint64_t bits_ = 0; // Two's complement if it is negative.
    bool negative_ = false;
    std::optional<double> real_; // For one that is not an integer's.
};

} // namespace retick::detail
