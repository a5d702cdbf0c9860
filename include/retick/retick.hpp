// Everything a game needs. Tests also include <retick/playtest.hpp>.
#pragma once

#include <retick/body.hpp>
#include <retick/camera.hpp>
#include <retick/canvas.hpp>
#include <retick/color.hpp>
#include <retick/controls.hpp>
#include <retick/error.hpp>
#include <retick/first_person.hpp>
#include <retick/game.hpp>
#include <retick/geometry.hpp>
#include <retick/levels.hpp>
#include <retick/math.hpp>
#include <retick/menu.hpp>
#include <retick/mesh.hpp>
#include <retick/particles.hpp>
#include <retick/paths.hpp>
#include <retick/platformer.hpp>
#include <retick/raycast.hpp>
#include <retick/saving.hpp>
#include <retick/sound.hpp>
#include <retick/space.hpp>
#include <retick/sprite.hpp>
#include <retick/text.hpp>
#include <retick/tiles.hpp>
#include <retick/tween.hpp>
#include <retick/world.hpp>
