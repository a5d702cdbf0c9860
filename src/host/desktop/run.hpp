// A session as the flags ask for it, with the files that it writes.
#pragma once

#include "host/desktop/flags.hpp"
#include "host/desktop/gif.hpp"
#include "host/desktop/stats.hpp"
#include "host/session.hpp"
#include "render/cpu/renderer.hpp"

namespace retick::detail {

class Run {
public:
    Run(const GameDefinition& game, const Pack& pack, const Flags& flags);

    const Flags& flags() const { return flags_; }
    Session& session() { return session_; }
    std::optional<Stats>& stats() { return stats_; }

    bool over();
    void tick();

    /// Completes the files and prints the results. Throws if a replay went astray.
    void finish();

    /// Keeps the files of a run that failed, which show how it got there.
    void keep_history();

private:
    double seconds() const;
    void print_log() const;
    void paint();

    const Flags& flags_;
    Session session_;
    Int2 picture_size_;
    std::optional<Stats> stats_;
    std::optional<NewFile> trace_;
    std::optional<GifWriter> gif_;

    // For pictures that go to files.
    std::optional<CpuRenderer> renderer_;
    DrawList list_;
    std::vector<Pixel> pixels_;
};

} // namespace retick::detail
