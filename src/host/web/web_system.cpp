#include "host/web/web_system.hpp"

#include "host/web/page.hpp"

namespace retick::detail {
namespace {

class Download final : public Output {
public:
    Download(std::string name, Packing packing) : name_(std::move(name)), packing_(packing) {}

    void write(BytesView bytes) override { bytes_ += bytes; }
    void commit() override {
        page_write(name_.data(), name_.size(), false, bytes_.data(), bytes_.size(),
                   packing_ == Packing::gzip);
    }

private:
    std::string name_;
    Packing packing_;
    Bytes bytes_;
};

class PageWire final : public Wire {
public:
    ~PageWire() override { page_disconnect(); }

    void send(BytesView packet) override { page_send(packet.data(), packet.size()); }
    bool receive(Bytes& packet) override {
        packet.resize(max_packet_size + 1); // So that one which is too long does not seem to fit.
        const int size = page_receive(packet.data(), packet.size());
        if (size >= 0) packet.resize(static_cast<std::size_t>(size));
        return size >= 0;
    }
    bool wait(Duration /*most*/) override { return false; }
};

std::optional<Bytes> held(const std::string& name, bool stored) {
    const int size = page_read(name.data(), name.size(), stored, nullptr);
    if (size == -1) return {};
    if (size < 0) throw Error(name + ": its compressed data is damaged");
    Bytes bytes(static_cast<std::size_t>(size), '\0');
    page_read(name.data(), name.size(), stored, bytes.data());
    return bytes;
}

} // namespace

Bytes WebSystem::read(const std::string& path) {
    std::optional<Bytes> bytes = held(path, false);
    if (!bytes) throw Error(path + ": no such file");
    return std::move(*bytes);
}

std::unique_ptr<Output> WebSystem::create(const std::string& path, Packing packing) {
    return std::make_unique<Download>(path, packing);
}

std::optional<Bytes> WebSystem::recall(const std::string& name) { return held(name, true); }

void WebSystem::keep(const std::string& name, BytesView bytes, Packing packing) {
    page_write(name.data(), name.size(), true, bytes.data(), bytes.size(), // NOLINT(*-data-usage)
               packing == Packing::gzip);
}

void WebSystem::erase(const std::string& name, bool keep_copy) {
    page_erase(name.data(), name.size(), keep_copy);
}

void WebSystem::print(std::string_view line) { page_say(line.data(), line.size(), false); }

void WebSystem::complain(std::string_view line) { page_say(line.data(), line.size(), true); }

std::unique_ptr<Wire> WebSystem::connect(const std::string& address) {
    if (!page_connect(address.data(), address.size()))
        throw Error(address + " is not ADDRESS:PORT");
    return std::make_unique<PageWire>();
}

System::Time WebSystem::now() { return Time(static_cast<std::int64_t>(page_now() * 1e6)); }

std::uint64_t WebSystem::random_seed() {
    return static_cast<std::uint64_t>(page_random() * 0x1p32);
}

} // namespace retick::detail
