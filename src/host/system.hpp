// What a run needs of the machine that it is on. The desktop and the browser each provide it.
#pragma once

#include "assets/bytes.hpp"

#include <chrono>
#include <memory>
#include <optional>

namespace retick::detail {

/// A file that appears in one step, when it is whole.
class Output {
public:
    Output() = default;
    Output(const Output&) = delete;
    Output& operator=(const Output&) = delete;
    virtual ~Output() = default;

    virtual void write(BytesView bytes) = 0;
    virtual void commit() = 0;
};

/// Each function that can fail throws an `Error` that starts with the file's name.
class System {
public:
    using Time = std::chrono::nanoseconds;

    System() = default;
    System(const System&) = delete;
    System& operator=(const System&) = delete;
    virtual ~System() = default;

    // The files that flags name.
    virtual Bytes read(const std::string& path) = 0;
    virtual std::unique_ptr<Output> create(const std::string& path) = 0;
    void write(const std::string& path, BytesView bytes) {
        const auto file = create(path);
        file->write(bytes);
        file->commit();
    }

    // What a game keeps for its player between runs, under names such as "options.json".
    virtual std::optional<Bytes> recall(const std::string& name) = 0;
    virtual void keep(const std::string& name, BytesView bytes) = 0;
    /// Where that is, for messages.
    virtual std::string place_of(const std::string& name) = 0;

    // Each takes a line with no line break: a result, or a remark.
    virtual void print(std::string_view line) = 0;
    virtual void complain(std::string_view line) = 0;

    virtual Time now() = 0;
    virtual std::uint64_t random_seed() = 0;
};

} // namespace retick::detail
