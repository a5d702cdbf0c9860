// Structs to bytes and back, field by field in order. It is for packs, which are only ever read by
// the build that wrote them, so it has no names or versions.
#pragma once

#include "assets/bytes.hpp"
#include "assets/image.hpp"

#include <boost/pfr/core.hpp>

namespace retick::detail {

template <class T> void write_value(ByteWriter& out, const T& value) {
    if constexpr (std::is_same_v<T, Image>) {
        return;
    } else if constexpr (std::is_trivially_copyable_v<T> &&
                         (!std::is_aggregate_v<T> || std::has_unique_object_representations_v<T>)) {
        out.fixed(value);
    } else if constexpr (std::is_same_v<T, std::string>) {
        out.string(value);
    } else if constexpr (requires { value.size(); }) {
        out.varint(value.size());
        for (const auto& item : value) write_value(out, item);
    } else {
        boost::pfr::for_each_field(value, [&](const auto& field) { write_value(out, field); });
    }
}

template <class T> void read_value(ByteReader& in, T& value) {
    if constexpr (std::is_same_v<T, Image>) {
        return;
    } else if constexpr (std::is_same_v<T, bool>) {
        value = in.fixed<std::uint8_t>() != 0;
    } else if constexpr (std::is_trivially_copyable_v<T> &&
                         (!std::is_aggregate_v<T> || std::has_unique_object_representations_v<T>)) {
        value = in.fixed<T>();
    } else if constexpr (std::is_same_v<T, std::string>) {
        value = in.string();
    } else if constexpr (requires { value.size(); }) {
        value.resize(in.count(in.left()));
        for (auto& item : value) read_value(in, item);
    } else {
        boost::pfr::for_each_field(value, [&](auto& field) { read_value(in, field); });
    }
}

template <class T> Bytes archive(const T& value) {
    ByteWriter out;
    write_value(out, value);
    return out.take();
}

template <class T> T unarchive(BytesView bytes) {
    ByteReader in(bytes);
    T value;
    read_value(in, value);
    return value;
}

} // namespace retick::detail
