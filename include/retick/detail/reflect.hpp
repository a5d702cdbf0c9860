// Builds a `Type` from a C++ type, and refuses those that cannot be state.
#pragma once

#include <retick/asset.hpp>
#include <retick/body.hpp>
#include <retick/color.hpp>
#include <retick/detail/type.hpp>
#include <retick/space.hpp>
#include <retick/sprite.hpp>
#include <retick/tiles.hpp>

#include <boost/pfr/core.hpp>
#include <boost/pfr/core_name.hpp>

#include <array>
#include <optional>
#include <string>
#include <utility>
#include <vector>

namespace retick::detail {

template <class T> const Type& type_of();

/// Types that are a fixed row of elements.
template <class T> struct Row {};
template <class T, std::size_t Count> struct RowOf {
    using Element = T;
    static constexpr std::size_t count = Count;
};
template <class T, std::size_t Count> struct Row<std::array<T, Count>> : RowOf<T, Count> {};
template <> struct Row<Int2> : RowOf<int, 2> {};
template <> struct Row<Vec2> : RowOf<float, 2> {};
template <> struct Row<Vec3> : RowOf<float, 3> {};
template <> struct Row<Rect> : RowOf<float, 4> {};
template <> struct Row<Color> : RowOf<float, 4> {};

template <class T> inline constexpr bool is_vector = false;
template <class T> inline constexpr bool is_vector<std::vector<T>> = !std::is_same_v<T, bool>;
template <class T> inline constexpr bool is_optional = false;
template <class T> inline constexpr bool is_optional<std::optional<T>> = true;

/// Converts only to a base of `T`, so `T{AnyBase<T>{}}` compiles only if it has one.
template <class T> struct AnyBase {
    template <class Base>
        requires(std::is_base_of_v<Base, T> && !std::is_same_v<Base, T>)
    operator Base() const;
};

struct AnyField {
    template <class T> operator T&() const&&;
};

/// Braces count each element of a C array as a field, and parentheses do not.
template <class T, std::size_t... Index> constexpr bool has_c_array(std::index_sequence<Index...>) {
    return sizeof...(Index) > 1 && !requires { T((void(Index), AnyField{})...); };
}

template <class T>
concept Plain =
    std::is_class_v<T> && std::is_aggregate_v<T> && std::is_default_constructible_v<T> &&
    std::is_copy_assignable_v<T> && !requires { T{AnyBase<T>{}}; } &&
    !has_c_array<T>(std::make_index_sequence<boost::pfr::tuple_size_v<T>>{});

inline std::size_t offset_in(const void* whole, const void* part) {
    return static_cast<std::size_t>(static_cast<const char*>(part) -
                                    static_cast<const char*>(whole));
}

template <class T, std::size_t... Index>
std::span<const Field> fields_of(std::index_sequence<Index...>) {
    [[maybe_unused]] static const T sample{};
    static const std::array<Field, sizeof...(Index)> fields{
        Field{boost::pfr::get_name<Index, T>(), offset_in(&sample, &boost::pfr::get<Index>(sample)),
              &type_of<boost::pfr::tuple_element_t<Index, T>>()}...};
    return fields;
}

template <class T> constexpr Form form_of_number() {
    if constexpr (std::is_enum_v<T>)
        return form_of_number<std::underlying_type_t<T>>();
    else if constexpr (std::is_same_v<T, bool>)
        return Form::boolean;
    else if constexpr (std::is_floating_point_v<T>)
        return Form::real;
    else
        return std::is_signed_v<T> ? Form::signed_integer : Form::unsigned_integer;
}

template <class T> Items items_of(const void* value) {
    const T& holder = *static_cast<const T*>(value);
    if constexpr (is_vector<T>)
        return {holder.data(), holder.size()};
    else
        return holder ? Items{&*holder, 1} : Items{nullptr, 0};
}

template <class T> void* resize(void* value, std::size_t count) {
    T& holder = *static_cast<T*>(value);
    holder = T{};
    if constexpr (is_vector<T>)
        holder.resize(count);
    else if (count != 0)
        holder = typename T::value_type{};
    return const_cast<void*>(items_of<T>(value).first);
}

/// Files can name the first 64 values of an `enum class`.
template <class T, std::size_t... Value>
std::span<const char* const> enumerators_of(std::index_sequence<Value...>) {
    static constexpr std::array signatures{signature_of_value<static_cast<T>(Value)>()...};
    return signatures;
}

template <class T> Type describe_state() {
    Type type{.form = Form::record, .size = sizeof(T), .id = type_id<T>};
    if constexpr ((std::is_arithmetic_v<T> || std::is_enum_v<T>) && sizeof(T) <= 8) {
        type.form = form_of_number<T>();
        if constexpr (std::is_enum_v<T> && !std::is_convertible_v<T, int>)
            type.enumerators = enumerators_of<T>(std::make_index_sequence<64>{});
    } else if constexpr (std::is_same_v<T, std::string>) {
        type.form = Form::string;
    } else if constexpr (std::is_same_v<T, Asset>) {
        type.form = Form::asset;
    } else if constexpr (std::is_same_v<T, Ref>) {
        type.form = Form::ref;
    } else if constexpr (std::is_same_v<T, TileGrid>) {
        type.form = Form::tiles;
    } else if constexpr (requires { Row<T>::count; }) {
        type.form = Form::array;
        type.element = type_of<typename Row<T>::Element>;
        type.count = Row<T>::count;
    } else if constexpr (is_vector<T> || is_optional<T>) {
        type.form = is_vector<T> ? Form::vector : Form::optional;
        type.element = type_of<typename T::value_type>;
        type.items = items_of<T>;
        type.resize = resize<T>;
    } else if constexpr (Plain<T>) {
        type.signature = signature_of<T>();
        type.fields = fields_of<T>(std::make_index_sequence<boost::pfr::tuple_size_v<T>>{});
    } else if constexpr (std::is_pointer_v<T>) {
        static_assert(sizeof(T) == 0, "Retick: a pointer cannot be saved or replayed. Hold a Ref "
                                      "for an entity, and a std::string for text.");
    } else {
        static_assert(sizeof(T) == 0,
                      "Retick: the type T named above cannot be game state. State is numbers, "
                      "enums, Ref, std::string, std::array, std::vector (not of bool), "
                      "std::optional, and structs of those with no base class, constructor, "
                      "C array, or private, const or reference member.");
    }
    return type;
}

template <class T> const Type& type_of() {
    static const Type type = describe_state<T>();
    return type;
}

// The types in nearly every game are compiled once, in the library.
extern template const Type& type_of<bool>();
extern template const Type& type_of<int>();
extern template const Type& type_of<float>();
extern template const Type& type_of<std::string>();
extern template const Type& type_of<Ref>();
extern template const Type& type_of<Vec2>();
extern template const Type& type_of<Vec3>();
extern template const Type& type_of<Color>();
extern template const Type& type_of<Body>();
extern template const Type& type_of<Body3>();
extern template const Type& type_of<Sprite>();
extern template const Type& type_of<Tilemap>();

} // namespace retick::detail
