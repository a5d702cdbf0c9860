#pragma once

#include "assets/bytes.hpp"

#include <optional>

namespace retick::detail {

/// Whether bytes are to be stored as they are, or as one whole gzip stream.
enum class Packing : std::uint8_t { plain, gzip };

/// What a game keeps for its player between runs, under names such as "options.json". A host
/// provides it. Each function that can fail throws an `Error` that starts with the file's place.
class Storage {
public:
    Storage() = default;
    Storage(const Storage&) = delete;
    Storage& operator=(const Storage&) = delete;
    virtual ~Storage() = default;

    /// Inflated, if it was packed.
    virtual std::optional<Bytes> recall(const std::string& name) = 0;

    /// Replaces what was there in one step, or not at all.
    virtual void keep(const std::string& name, BytesView bytes, Packing packing) = 0;

    /// Removes a file, if it is there. With `keep_copy` it lives on, with ".old" after its name.
    virtual void erase(const std::string& name, bool keep_copy) = 0;

    /// Where a file is, for messages.
    virtual std::string place_of(const std::string& name) = 0;
};

} // namespace retick::detail
