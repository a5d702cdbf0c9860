// The stored files as one run sees them. Each is read from the machine at most once, and a witness
// is told what was found, so a recording can hold all that its ticks ever learnt from outside.
#pragma once

#include "history/start.hpp"
#include "history/storage.hpp"

#include <set>

namespace retick::detail {

inline constexpr std::string_view slot_suffix = ".save";
inline constexpr std::string_view data_suffix = ".data";
inline constexpr std::string_view ghost_suffix = ".ghost";

/// A game's name for something, as a file name that is harmless and distinct on every system.
/// Throws if it is empty or too long.
std::string stored_name(std::string_view name, std::string_view suffix);

/// Something to say of a stored file.
struct Notice {
    std::string text;
    bool trouble = false; ///< Something that was asked for was not done, so the player must know.
};

class Vault {
public:
    /// Told of each file that is found. The contents are empty while only its presence matters.
    using Witness = std::function<void(std::string_view name, BytesView contents)>;

    /// With no storage, it has only what is given and what is written, and it touches no file.
    explicit Vault(Files given = {}, Storage* storage = nullptr, Witness witness = {});

    /// A file that cannot be read counts as absent.
    bool has(const std::string& name) { return find(name, false) != nullptr; }
    std::shared_ptr<const Bytes> read(const std::string& name) { return find(name, true); }

    /// Null erases. The run sees the change even if the storage fails, so no tick can tell.
    void write(const std::string& name, std::shared_ptr<const Bytes> contents);

    /// Says that a file cannot be used, and has a copy of it kept if it is ever replaced.
    void refuse(const std::string& name, std::string_view cause);
    bool refused(const std::string& name) const { return refused_.contains(name); }

    /// Says each of these of a file, once.
    void remark(const std::string& name, const std::vector<std::string>& lines);

    /// Says that something could not be done with a file.
    void complain(const std::string& name, std::string_view cause);

    /// What a run would find if it started now, after making these changes.
    Files known(const Files& changed) const;

    Files changes;               ///< What this run has written.
    std::vector<Notice> notices; ///< For the host to take.

private:
    std::shared_ptr<const Bytes> find(const std::string& name, bool wants_contents);
    std::shared_ptr<const Bytes> fetch(const std::string& name);
    std::string place_of(const std::string& name) const;

    Files found_;
    Storage* storage_;
    Witness witness_;
    std::set<std::pair<std::string, bool>> witnessed_; // And whether with its contents.
    std::set<std::string> refused_;
    std::set<std::string> remarked_;
    std::set<std::string> unwritten_; // Those whose last write failed.
};

} // namespace retick::detail
