// An editor for any value that can be state, made from its `Type`.
#pragma once

#include "world/simulation.hpp"

namespace retick::detail {

struct FieldEditor {
    const Simulation& simulation;
    Ref& selected; ///< Following a handle sets this.

    /// True if the value was changed.
    bool edit(const std::string& name, const Type& type, std::byte* value);
    bool edit_fields(const Type& record, std::byte* value);

private:
    bool edit_items(const std::string& name, const Type& type, std::byte* value);
    bool edit_asset(const char* label, Asset& asset) const;
    bool edit_ref(const char* label, Ref& ref);
};

/// Such as "Ball 3".
std::string describe(const Store& store, Ref entity);

} // namespace retick::detail
