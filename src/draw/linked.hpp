// Whether the program can draw space, and first-person views. In a browser, where a game is judged
// by its download, each is true only if the game calls for it, and the linker drops the rest.
#pragma once

#ifdef __EMSCRIPTEN__
/// Overrides the weak value in host/web/main.cpp, if the linker takes the file that this is in.
#define RETICK_LINKS(feature) const bool retick::detail::feature = true;
#else
#define RETICK_LINKS(feature)
#endif

namespace retick::detail {

#ifdef __EMSCRIPTEN__
extern const bool links_space;
extern const bool links_raycast;
#else
inline constexpr bool links_space = true;
inline constexpr bool links_raycast = true;
#endif

} // namespace retick::detail
