#include "assets/spelling.hpp"

#include <retick/asset.hpp>
#include <retick/text.hpp>

#include <numeric>
#include <vector>

namespace retick::detail {
namespace {

constexpr std::size_t longest_shown = 120;

} // namespace

std::size_t edit_distance(std::string_view a, std::string_view b) {
    std::vector<std::size_t> row(b.size() + 1);
    std::iota(row.begin(), row.end(), std::size_t{0});
    for (const char letter : a) {
        std::size_t diagonal = row[0]++;
        for (std::size_t column = 1; column < row.size(); ++column) {
            const std::size_t changed = diagonal + (fold(letter) == fold(b[column - 1]) ? 0 : 1);
            diagonal = row[column];
            row[column] = std::min({changed, row[column] + 1, row[column - 1] + 1});
        }
    }
    return row.back();
}

std::string suggestion(std::string_view wrong, std::span<const std::string_view> known) {
    if (known.empty()) return {};
    wrong = wrong.substr(0, longest_shown);
    const auto cost = [wrong](std::string_view name) {
        // A forgotten folder or ending is a smaller slip than its length says.
        const bool contained = wrong.size() > 2 && name.find(wrong) != std::string_view::npos;
        return std::pair(!contained, edit_distance(wrong, name));
    };
    return join(" (did you mean ", quoted_text(std::ranges::min(known, {}, cost)), "?)");
}

std::string quoted_text(std::string_view text) {
    std::string result = "\"";
    for (const char letter : text.substr(0, longest_shown)) {
        const auto code = static_cast<unsigned char>(letter);
        constexpr std::string_view digits = "0123456789abcdef";
        if (code < 0x20 || code == 0x7f)
            result += join("\\x", digits[code >> 4], digits[code & 15]);
        else
            result += letter;
    }
    return result + (text.size() > longest_shown ? "...\"" : "\"");
}

} // namespace retick::detail
