// A game's controls struct, with its type erased.
#pragma once

#include <retick/controls.hpp>
#include <retick/detail/reflect.hpp>

namespace retick::detail {

enum class ControlForm : std::uint8_t { button, axis, stick };

struct Control {
    std::string_view name;
    ControlForm form;
    std::size_t offset;
    /// Which bit or axis of a tick's input holds it.
    std::size_t channel = 0;
};

template <class T> constexpr ControlForm control_form() {
    static_assert(std::is_same_v<T, Button> || std::is_same_v<T, Axis> || std::is_same_v<T, Stick>,
                  "Retick: each field of the controls is a Button, an Axis or a Stick.");
    if (std::is_same_v<T, Button>) return ControlForm::button;
    return std::is_same_v<T, Axis> ? ControlForm::axis : ControlForm::stick;
}

/// The rule that these sources break for a control. Empty if they suit it.
std::string_view binding_fault(const Control& control, const Sources& sources);

class Bindings {
public:
    Bindings();
    Bindings(const Bindings& other);
    Bindings(Bindings&& other) noexcept;
    Bindings& operator=(const Bindings& other);
    Bindings& operator=(Bindings&& other) noexcept;
    ~Bindings();

    template <Plain Controls, std::same_as<Controls>... Others>
    Bindings(const Controls& first, const Others&... others) : Bindings() {
        static_assert(sizeof...(Others) < max_local_players, "Retick: at most 4 local players.");
        id_ = type_id<Controls>;
        add_player(&first, sizeof first);
        (add_player(&others, sizeof others), ...);
        [&]<std::size_t... Index>(std::index_sequence<Index...>) {
            (add_control({boost::pfr::get_name<Index, Controls>(),
                          control_form<boost::pfr::tuple_element_t<Index, Controls>>(),
                          offset_in(&first, &boost::pfr::get<Index>(first))}),
             ...);
        }(std::make_index_sequence<boost::pfr::tuple_size_v<Controls>>{});
    }

    TypeId id() const { return id_; }
    std::span<const Control> controls() const { return controls_; }

    /// How many players were given a struct of their own.
    std::size_t players() const { return players_.size(); }

    /// The player's struct, or the first player's for those without one.
    std::span<const std::byte> prototype(std::size_t player) const;
    const Sources& sources(std::size_t player, const Control& control) const;
    void rebind(std::size_t player, const Control& control, const Sources& sources);

private:
    void add_player(const void* controls, std::size_t size);
    void add_control(Control control);

    TypeId id_ = nullptr;
    std::vector<Control> controls_;
    std::vector<std::vector<std::byte>> players_;
    std::size_t buttons_ = 0;
    std::size_t axes_ = 0;
};

} // namespace retick::detail
