#pragma once

#include "host/system.hpp"

namespace retick::detail {

class DesktopSystem final : public System {
public:
    /// The title names the game's folder among the user's settings.
    explicit DesktopSystem(std::string title) : title_(std::move(title)) {}

    Bytes read(const std::string& path) override;
    std::unique_ptr<Output> create(const std::string& path) override;
    std::optional<Bytes> recall(const std::string& name) override;
    void keep(const std::string& name, BytesView bytes) override;
    std::string place_of(const std::string& name) override;
    void print(std::string_view line) override;
    void complain(std::string_view line) override;
    Time now() override;
    std::uint64_t random_seed() override;

private:
    std::string title_;
};

} // namespace retick::detail
