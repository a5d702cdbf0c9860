// What lets a save outlive the code that wrote it. A save matches kinds and fields by name, so
// adding, removing, reordering and widening them needs nothing from here.
#pragma once

#include <retick/detail/reflect.hpp>

namespace retick {
namespace detail {
class ValueReader;
}

/// An old name and the present one, for `Settings::renamed`. A kind is `{"Slime", "Blob"}`, a field
/// of any struct `{"Hero.hp", "health"}`, and an asset `{"old.png", "new.png"}`.
struct Renaming {
    std::string from;
    std::string to;
};

/// An entity as it was saved, with the fields that its kind no longer has. A kind's hook
/// `void on_load(World& w, const SavedEntity& old)` gets one once the whole world is loaded, and
/// can throw an `Error` to refuse the save.
class SavedEntity {
public:
    SavedEntity(detail::ValueReader& reader, std::uint32_t type, std::string_view bytes,
                int saved_version)
        : version(saved_version), reader_(reader), type_(type), bytes_(bytes) {}

    /// The `Settings::version` of the game that saved it.
    const int version;

    /// A field by its saved name, such as "body.pos". Empty if there was none that fits a `T`.
    template <class T> std::optional<T> get(std::string_view path) const {
        T value{};
        if (!read(path, detail::type_of<T>(), &value)) return {};
        return value;
    }

private:
    bool read(std::string_view path, const detail::Type& type, void* value) const;

    detail::ValueReader& reader_;
    std::uint32_t type_;
    std::string_view bytes_;
};

} // namespace retick
