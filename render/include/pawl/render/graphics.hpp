// What windows and off-screen pictures share.
#pragma once

#include <cstdint>
#include <functional>
#include <string_view>

#include "pawl/sim/error.hpp"

namespace pawl {

/// The machine cannot draw: no Vulkan driver, no display, or a lost device. The message says what to install.
class GraphicsError : public Error {
 public:
  using Error::Error;
};

/// In pixels.
struct PictureSize {
  std::uint32_t width = 1280;
  std::uint32_t height = 720;

  friend bool operator==(PictureSize, PictureSize) = default;
};

/// A side that is longer than this, or 0, is refused with an InputError.
inline constexpr std::uint32_t max_picture_side = 4096;

/// How much work goes into a picture.
enum class Quality : std::uint8_t {
  /// High off screen. A window starts by the kind of device, and then follows the time that its pictures take.
  automatic,
  low,
  medium,
  high,
};

/// No effect shows for longer than this. Bullet marks last that long.
inline constexpr std::uint32_t effect_seconds = 20;

struct GraphicsOptions {
  PictureSize size{};
  /// If set, Vulkan's validation layer runs and reports here, from any thread but one message at a time.
  std::function<void(std::string_view message)> on_validation{};
  Quality quality = Quality::automatic;
};

}  // namespace pawl
