// Where the parts of a model are at one moment of an animation.
#pragma once

#include "assets/model.hpp"

#include <string_view>

namespace retick::detail {

/// It keeps its memory between calls, so that it allocates nothing once warm.
class Poser {
public:
    /// `animation` is a name, or empty for the rest pose. An unknown one throws, with the nearest
    /// match. Past its end it repeats if `loop` is set, and otherwise holds. The model must last
    /// for as long as the pose is read.
    void pose(const Model& model, std::string_view animation, float seconds, bool loop);

    /// From a part with no skin to the model's space. It may mirror.
    Affine place(std::size_t part) const { return nodes_[model_->parts[part].node]; }

    bool skinned(std::size_t part) const { return !model_->parts[part].weights.empty(); }

    /// Fills `out` with a skinned part as it is posed, in the model's space and already finished.
    void skin(std::size_t part, Geometry& out) const;

private:
    const Model* model_ = nullptr;
    std::vector<Affine> nodes_;  // To the model's space, from each node's
    std::vector<Affine> joints_; // and from a skin's by way of each joint.
};

/// The names of a model's animations, in order.
std::vector<std::string_view> animations_of(const Model& model);

} // namespace retick::detail
