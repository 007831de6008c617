#include "pawl/render/offscreen.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

Bytes draw_picture(const Frame& frame, const Frame& subject, Size size) {
  const PictureSize pixels{size.width, size.height};
  Offscreen offscreen({.size = pixels});
  return to_png(offscreen.draw(frame, overview(subject, pixels)));
}

}  // namespace pawl::app
