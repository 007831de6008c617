// Pictures without a display.
#pragma once

#include <memory>
#include <span>

#include "pawl/render/view.hpp"
#include "pawl/sim/basics.hpp"

namespace pawl {

/// The content of a PNG file.
Bytes to_png(const Picture& picture);
/// The content of a JPEG file, which is about a tenth of the size and has no opacity.
Bytes to_jpeg(const Picture& picture);

/// On one machine, the same frame and camera always give the same bytes.
class Offscreen {
 public:
  /// Throws InputError for a size past the limit, and GraphicsError if the machine cannot draw.
  explicit Offscreen(const GraphicsOptions& options = {});
  Offscreen(Offscreen&& other) noexcept;
  Offscreen& operator=(Offscreen&& other) noexcept;
  ~Offscreen();

  /// The picture is opaque. It also shows what is left of the effects of `earlier` frames, which need hold only their
  /// ticks and effects. Those of the last `effect_seconds` are enough.
  Picture draw(const Frame& frame, const Camera& camera, std::span<const Frame> earlier = {});

 private:
  struct Parts;
  std::unique_ptr<Parts> parts_;
};

}  // namespace pawl
