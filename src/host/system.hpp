// What a run needs of the machine that it is on. The desktop and the browser each provide it.
#pragma once

#include "history/storage.hpp"
#include "net/wire.hpp"

#include <chrono>
#include <memory>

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
class System : public Storage {
public:
    using Time = std::chrono::nanoseconds;

    // The files that flags name.

    /// Inflated, if it is a gzip stream.
    virtual Bytes read(const std::string& path) = 0;
    /// Takes plain bytes, whatever the packing.
    virtual std::unique_ptr<Output> create(const std::string& path, Packing packing) = 0;
    void write(const std::string& path, BytesView bytes, Packing packing) {
        const auto file = create(path, packing);
        file->write(bytes);
        file->commit();
    }

    // Each takes a line with no line break: a result, or a remark.
    virtual void print(std::string_view line) = 0;
    virtual void complain(std::string_view line) = 0;

    /// A way to the relay at "ADDRESS:PORT".
    virtual std::unique_ptr<Wire> connect(const std::string& address) {
        throw Error(address + ": there is no network to reach it by");
    }
    /// Starts a relay for one match at "[ADDRESS:]PORT", for as long as the wire lasts.
    virtual Route host(const std::string& address) {
        throw Error(address + ": a browser cannot listen for players, so host on a relay");
    }

    virtual Time now() = 0;
    virtual std::uint64_t random_seed() = 0;
};

} // namespace retick::detail
