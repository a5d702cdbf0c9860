// What the tests of saves, rewinding and replays share.
#pragma once

#include "support.hpp"

#include "history/envelope.hpp"
#include "host/desktop/files.hpp"

namespace retick {

/// The payload of a playtest's save, as it is inside its gzip stream.
inline detail::Bytes payload_of(const Playtest& game) {
    const Scratch folder;
    game.save(folder.path("save"));
    return detail::read_inflated(folder.path("save"));
}

/// Saves one playtest and loads that into another. Returns what the load had to say.
inline std::vector<std::string> carry_over(const Playtest& from, Playtest& to) {
    const Scratch folder;
    from.save(folder.path("save"));
    return to.load(folder.path("save"));
}

/// Feeds `read` damaged copies of a stored file whose checksums are right all the same.
template <class Read>
int fuzz_sealed(const detail::FileSort& sort, detail::BytesView file, Read&& read, int rounds) {
    return fuzz(
        detail::Bytes(unsealed(sort, file)),
        [&](const detail::Bytes& contents) { read(sealed(sort, contents)); }, rounds);
}

/// Passes if one of the lines holds `expected`.
inline testing::AssertionResult mentions(const std::vector<std::string>& lines,
                                         std::string_view expected) {
    for (const std::string& line : lines)
        if (line.find(expected) != std::string::npos) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "the lines were " << testing::PrintToString(lines);
}

} // namespace retick
