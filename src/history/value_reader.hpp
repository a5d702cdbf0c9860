// Stored values into today's types, matched by the names of their fields.
#pragma once

#include "assets/pack.hpp"
#include "history/schema.hpp"
#include "history/tables.hpp"

#include <retick/saving.hpp>

#include <map>

namespace retick::detail {

/// What something stored as `name` is called now.
std::string_view present_name(std::span<const Renaming> renamed, std::string_view name);

class ValueReader {
public:
    /// All of these must outlive it.
    ValueReader(const Schema& schema, const Tables& tables, const Pack& pack,
                std::span<const Renaming> renamed);

    /// Reads one value over what is there, which stays wherever nothing stored fits it. False if
    /// that is so of the value itself, or of an item of it. Throws if the bytes are damaged.
    bool read(ByteReader& in, TypeIndex stored, const Type& type, std::byte* value) {
        return read(in, match(stored, type), value, 0);
    }

    const Schema& schema() const { return schema_; }

    /// Adds a line to `notes`, unless there are very many.
    void note(std::string line);

    std::vector<std::string> notes; ///< What was defaulted or dropped.
    Allowance allowance;
    bool keeps_handles = true; ///< Otherwise each `Ref` is read as null.

private:
    struct Match;

    /// A stored field, and where it goes.
    struct Link {
        TypeIndex stored;
        const Field* field = nullptr; ///< Null if it was dropped.
        Match* match = nullptr;
        bool noted = false;
    };

    /// How values of a stored type become those of a present one.
    struct Match {
        enum class Way : std::uint8_t { unknown, none, copy, same_form, wrap, unwrap };

        TypeIndex stored;
        const Type* type;
        Way way = Way::unknown;
        std::vector<Link> links{};
        Match* element = nullptr;
        std::vector<std::uint8_t> enumerators{}; ///< Each stored value's present one.
    };

    Match& match(TypeIndex stored, const Type& type);
    void prepare(Match& pair);
    void link_fields(Match& pair);
    void link_enumerators(Match& pair);

    bool read(ByteReader& in, Match& pair, std::byte* value, int depth);
    bool read_number(ByteReader& in, const Match& pair, std::byte* value) const;
    void read_record(ByteReader& in, Match& pair, std::byte* value, int depth);
    bool read_list(ByteReader& in, const Match& pair, std::byte* value, int depth);
    std::byte* resize(const Type& type, std::byte* value, std::size_t count);
    Asset read_asset(ByteReader& in);

    const Schema& schema_;
    const Tables& tables_;
    const Pack& pack_;
    std::span<const Renaming> renamed_;
    std::vector<Asset> assets_;                             // Those that have been looked up.
    std::map<std::pair<TypeIndex, TypeId>, Match> matches_; // Only ever searched.
};

} // namespace retick::detail
