#pragma once

#include "host/system.hpp"

namespace retick::detail {

/// Files that flags name come from the page's own site, and go out as downloads.
class WebSystem final : public System {
public:
    Bytes read(const std::string& path) override;
    std::unique_ptr<Output> create(const std::string& path, Packing packing) override;
    std::optional<Bytes> recall(const std::string& name) override;
    void keep(const std::string& name, BytesView bytes, Packing packing) override;
    void erase(const std::string& name, bool keep_copy) override;
    std::string place_of(const std::string& name) override { return name; }
    void print(std::string_view line) override;
    void complain(std::string_view line) override;
    std::unique_ptr<Wire> connect(const std::string& address) override;
    Time now() override;
    std::uint64_t random_seed() override;
};

} // namespace retick::detail
