// Setting a value from JSON, by the names of its fields: for options, data files and map objects.
#pragma once

#include "assets/pack.hpp"

#include <retick/detail/type.hpp>
#include <retick/ref.hpp>

#include <nlohmann/json.hpp>

#include <map>

namespace retick::detail {

struct Filler {
    const Pack* pack = nullptr;                       ///< For fields that name assets.
    const std::map<std::string, Ref>* refs = nullptr; ///< What {"$ref": id} means.
    bool strict = true;                               ///< Whether a key with no field is an error.

    /// Whatever the JSON leaves out or makes null keeps its value. Throws "PATH takes a whole
    /// number, not 2.5" and the like.
    void fill(const Type& type, std::byte* value, const nlohmann::json& json,
              const std::string& path) const;

private:
    void fill_record(const Type& type, std::byte* value, const nlohmann::json& json,
                     const std::string& path) const;
    void fill_field(const Type& type, std::byte* value, std::string_view key,
                    const nlohmann::json& json, const std::string& path) const;
    void fill_items(const Type& type, std::byte* value, const nlohmann::json& json,
                    const std::string& path) const;
};

} // namespace retick::detail
