#include "history/value_writer.hpp"

#include "assets/digest.hpp"
#include "history/schema.hpp"
#include "world/values.hpp"

namespace retick::detail {
namespace {

void write_raw(ByteWriter& out, const void* bytes, std::size_t size) {
    out.raw({static_cast<const char*>(bytes), size});
}

/// Whether a value is stored just as it lies in memory.
bool verbatim(const Type& type) {
    return is_number(type.form) || type.form == Form::ref ||
           (type.form == Form::array && type.count != 0 && verbatim(type.element()));
}

} // namespace

void ValueWriter::write(ByteWriter& out, const Type& type, const std::byte* value, int depth) {
    check_nesting(depth);
    switch (type.form) {
    case Form::string: return out.string(view<std::string>(value));
    case Form::asset: return out.fixed(number_of(view<Asset>(value)));
    case Form::tiles: return out.fixed(number_of(view<TileGrid>(value)));
    case Form::record: {
        if (type.fields.empty()) return out.varint(0);
        // Neighbours that need no translating go in one piece.
        std::size_t begin = 0;
        std::size_t end = 0;
        for (const Field& field : type.fields) {
            const bool plain = verbatim(*field.type);
            if (!plain || field.offset != end) {
                write_raw(out, value + begin, end - begin);
                begin = end = field.offset;
            }
            if (plain)
                end += field.type->size;
            else
                write(out, *field.type, value + field.offset, depth + 1);
        }
        return write_raw(out, value + begin, end - begin);
    }
    case Form::array:
    case Form::vector:
    case Form::optional: {
        const Type& element = type.element();
        const Items items = type.form == Form::array ? Items{value, type.count} : type.items(value);
        if (type.form != Form::array || items.count == 0) out.varint(items.count);
        if (verbatim(element)) return write_raw(out, items.first, items.count * element.size);
        return each_item(type, value,
                         [&](const std::byte* item) { write(out, element, item, depth + 1); });
    }
    default: return write_raw(out, value, type.size);
    }
}

std::uint32_t ValueWriter::number_of(Asset asset) {
    if (!asset) return 0;
    const auto [entry, fresh] =
        assets_.try_emplace(asset.id(), static_cast<std::uint32_t>(tables.assets.size() + 1));
    if (fresh) tables.assets.push_back({asset.name(), asset});
    return entry->second;
}

std::uint32_t ValueWriter::number_of(const TileGrid& grid) {
    const std::array extent{grid.first(), grid.size()}; // The hash of an empty grid leaves it out.
    const std::uint64_t key =
        digest({reinterpret_cast<const char*>(&extent), sizeof extent}, grid.hash());
    const auto [entry, fresh] =
        grids_.try_emplace(key, static_cast<std::uint32_t>(tables.grids.size()));
    if (fresh) tables.grids.push_back(grid);
    return entry->second;
}

} // namespace retick::detail
