#include "history/hash.hpp"

#include "assets/digest.hpp"
#include "world/values.hpp"

#include <retick/detail/reflect.hpp>

#include <limits>

namespace retick::detail {
namespace {

class Hasher {
public:
    template <class T> void add(T number) {
        if constexpr (std::is_floating_point_v<T>)
            if (number != number) number = std::numeric_limits<T>::quiet_NaN();
        if (used_ + sizeof number > buffer_.size()) flush();
        std::memcpy(buffer_.data() + used_, &number, sizeof number);
        used_ += sizeof number;
    }

    void add_bytes(BytesView bytes) {
        add(std::uint64_t{bytes.size()});
        add(digest(bytes));
    }

    void add_value(const Type& type, const std::byte* value) {
        switch (type.form) {
        case Form::boolean: return add(view<bool>(value));
        case Form::signed_integer:
        case Form::unsigned_integer: return add(load_integer(type, value));
        case Form::real:
            return type.size == sizeof(float) ? add(view<float>(value)) : add(view<double>(value));
        case Form::string: return add_bytes(view<std::string>(value));
        case Form::asset: return add(view<Asset>(value).id());
        case Form::ref: return add(view<Ref>(value));
        case Form::tiles: return add(view<TileGrid>(value).hash());
        case Form::record:
            for (const Field& field : type.fields) add_value(*field.type, value + field.offset);
            return;
        case Form::vector:
        case Form::optional: add(std::uint64_t{type.items(value).count}); [[fallthrough]];
        case Form::array:
            if (type.form == Form::array &&
                type.element().id == type_id<float>) { // Such as a Vec2.
                for (std::size_t index = 0; index < type.count; ++index)
                    add(view<float>(value + index * sizeof(float)));
                return;
            }
            each_item(type, value, [&, &element = type.element()](const std::byte* item) {
                add_value(element, item);
            });
        }
    }

    std::uint64_t finish() {
        flush();
        return hash_;
    }

private:
    void flush() {
        hash_ = digest({buffer_.data(), used_}, hash_);
        used_ = 0;
    }

    std::array<char, 8192> buffer_{};
    std::size_t used_ = 0;
    std::uint64_t hash_ = 0;
};

} // namespace

std::uint64_t hash_state(const State& state) {
    Hasher hasher;
    for (const Field& field : type_of<Globals>().fields)
        if (field.offset != offsetof(Globals, steps))
            hasher.add_value(*field.type, bytes_of(state.globals) + field.offset);

    // The slots give each entity's handle, and decide those of entities yet to come.
    const auto slots = state.store.slots();
    static_assert(std::has_unique_object_representations_v<Slot>);
    hasher.add_bytes({reinterpret_cast<const char*>(slots.data()), slots.size_bytes()});
    hasher.add(state.store.first_free_slot());

    for (const Pool& pool : state.store.pools())
        for (std::uint32_t index = 0; index < pool.size(); ++index)
            if (!pool.removed(index)) hasher.add_value(*pool.kind().type, pool.at(index));
    return hasher.finish();
}

std::string hash_text(std::uint64_t hash) {
    std::string text;
    for (int shift = 60; shift >= 0; shift -= 4) text += "0123456789abcdef"[hash >> shift & 15];
    return text;
}

} // namespace retick::detail
