#include "history/vault.hpp"

#include "assets/spelling.hpp"

namespace retick::detail {

std::string stored_name(std::string_view name, std::string_view suffix) {
    constexpr std::size_t longest = 64;
    if (name.empty() || name.size() > longest)
        throw Error(join("the name of a slot, a lasting value or a ghost has from 1 to ", longest,
                         " bytes, unlike ", quoted_text(name)));
    std::string file;
    for (const char letter : name) {
        if ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9') || letter == '-' ||
            letter == '_') {
            file += letter;
            continue;
        }
        constexpr std::string_view digits = "0123456789abcdef";
        file += {'%', digits[static_cast<std::size_t>(letter >> 4 & 15)],
                 digits[static_cast<std::size_t>(letter & 15)]};
    }
    return file.append(suffix);
}

Vault::Vault(Files given, Storage* storage, Witness witness)
    : found_(std::move(given)), storage_(storage), witness_(std::move(witness)) {}

std::shared_ptr<const Bytes> Vault::find(const std::string& name, bool wants_contents) {
    if (const auto changed = changes.find(name); changed != changes.end()) return changed->second;
    auto found = found_.find(name);
    if (found == found_.end()) found = found_.emplace(name, fetch(name)).first;
    if (found->second && witness_ && !witnessed_.contains({name, true}) &&
        witnessed_.emplace(name, wants_contents).second)
        witness_(name, wants_contents ? BytesView(*found->second) : BytesView{});
    return found->second;
}

std::shared_ptr<const Bytes> Vault::fetch(const std::string& name) {
    std::optional<Bytes> bytes;
    try {
        if (storage_ != nullptr) bytes = storage_->recall(name);
    } catch (const Error& error) {
        refused_.insert(name);
        notices.push_back({error.what(), true});
    }
    if (!bytes) return nullptr;
    try {
        // A slot is offered to the player before it is loaded, so a broken one must show now.
        if (name.ends_with(slot_suffix)) unsealed(save_file, *bytes);
    } catch (const Error& error) {
        refuse(name, error.what());
        return nullptr;
    }
    return std::make_shared<const Bytes>(std::move(*bytes));
}

void Vault::write(const std::string& name, std::shared_ptr<const Bytes> contents) {
    const auto [entry, first] = changes.try_emplace(name);
    const bool same = contents && entry->second ? *contents == *entry->second
                                                : !first && contents == entry->second;
    entry->second = std::move(contents);
    if (storage_ == nullptr || (same && !unwritten_.contains(name))) return;
    try {
        unwritten_.insert(name);
        if (const bool precious = refused_.contains(name); precious || !entry->second)
            storage_->erase(name, precious);
        refused_.erase(name);
        if (entry->second) storage_->keep(name, *entry->second, Packing::gzip);
        unwritten_.erase(name);
    } catch (const Error& error) {
        notices.push_back({error.what(), true});
    }
}

void Vault::refuse(const std::string& name, std::string_view cause) {
    refused_.insert(name);
    complain(name, cause);
}

void Vault::remark(const std::string& name, const std::vector<std::string>& lines) {
    if (lines.empty() || !remarked_.insert(name).second) return;
    for (const std::string& line : lines) notices.push_back({join(place_of(name), ": ", line)});
}

void Vault::complain(const std::string& name, std::string_view cause) {
    notices.push_back({join(place_of(name), ": ", cause), true});
}

Files Vault::known(const Files& changed) const {
    Files files = changed;
    files.insert(found_.begin(), found_.end());
    return files;
}

std::string Vault::place_of(const std::string& name) const {
    return storage_ != nullptr ? storage_->place_of(name) : name;
}

} // namespace retick::detail
