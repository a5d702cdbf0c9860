#include "world/menus.hpp"

namespace retick::detail {
namespace {

constexpr float row_spacing = 1.4f;
/// The width of a letter of the built-in font, as a share of the text's size.
constexpr float letter_width = 0.6f;

} // namespace

MenuPage MenuPage::of(const Menu& menu, Vec2 screen) {
    const bool centred = menu.pos == Vec2{};
    const float row = max(round(menu.size * row_spacing), 1.0f);
    const int total = static_cast<int>(menu.items.size());
    const int capacity = max(to_int((screen.y - (centred ? row : menu.pos.y)) / row), 1);
    const int first = clamp(menu.selected, 0, max(total - 1, 0)) / capacity * capacity;
    const int count = min(capacity, total - first);

    std::size_t longest = 0;
    for (const std::string& item : menu.items) longest = max(longest, item.size());
    const Vec2 size{static_cast<float>(longest + 4) * letter_width * menu.size,
                    static_cast<float>(count) * row};
    const Vec2 top = centred ? Vec2{screen.x / 2, round((screen.y - size.y) / 2)} : menu.pos;
    return {first, count, {top.x - size.x / 2, top.y, size.x, size.y}};
}

Choice navigate(Menu& menu, std::span<const std::string_view> items, MenuPresses presses,
                const Pointer& pointer, Vec2 screen) {
    const auto pressed = [presses](MenuKey key) {
        return (presses >> static_cast<int>(key) & 1) != 0 ? 1 : 0;
    };
    // A menu that opens under a resting mouse keeps its own selection.
    const bool pointed =
        pointer.pos != menu.pointer.value_or(pointer.pos) || pressed(MenuKey::click) != 0;
    menu.pointer = pointer.pos;
    if (!std::ranges::equal(menu.items, items)) menu.items.assign(items.begin(), items.end());
    Choice choice{.step = pressed(MenuKey::right) - pressed(MenuKey::left),
                  .back = pressed(MenuKey::back) != 0};
    const int total = static_cast<int>(items.size());
    if (total == 0) return choice;

    const int way = pressed(MenuKey::down) - pressed(MenuKey::up) - to_int(sign(pointer.wheel.y));
    menu.selected = (clamp(menu.selected, 0, total - 1) + way + 2 * total) % total;
    const MenuPage page = MenuPage::of(menu, screen);
    const bool hovered = pointed && page.area.contains(pointer.pos);
    if (hovered)
        menu.selected =
            page.first +
            min(to_int((pointer.pos.y - page.area.top) / page.row_height()), page.count - 1);
    if (pressed(MenuKey::accept) != 0 || (hovered && pressed(MenuKey::click) != 0)) {
        choice.item = menu.selected;
        choice.text = menu.items[static_cast<std::size_t>(menu.selected)];
    }
    return choice;
}

} // namespace retick::detail
