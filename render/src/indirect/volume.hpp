// The scenery's indirect light, as the shaders read it.
#pragma once

#include <future>

#include "indirect/lattice.hpp"

namespace pawl::render {

struct Volume {
  Vector3 first_probe{};
  /// In metres.
  float spacing = 1;
  glm::ivec3 counts{1};
  // Four bytes for each probe, with x changing fastest.
  /// The square root of the light on faces that look up, and on those that look down. The fourth byte is how much more
  /// comes from +x than from -x, and from +z than from -z.
  Bytes above{};
  Bytes below{};
  /// For the cell that starts at the probe: how far along each axis a wall parts light from dark, or 0.
  Bytes walls{};

  /// How much daylight there is at a point, from 0 to about 1 in the open.
  [[nodiscard]] float openness_at(const Vector3& point) const;
};

/// The obstacles are placed from `anchor`.
Volume bake_volume(std::span<const Obstacle> obstacles, const Vector3& anchor);

/// Whether a picture may lack what is not ready, and be plainer if pictures are slow.
enum class Pace : std::uint8_t { live, patient };

/// Keeps the volume of the last scenery that it saw.
class Bakery {
 public:
  explicit Bakery(Pace pace = Pace::patient);

  /// Glass and bulbs do not count. At a live pace it bakes on another thread, and gives the old volume meanwhile.
  std::shared_ptr<const Volume> volume_for(const Frame& frame, Props props);

 private:
  Pace pace_;
  Vector3 anchor_{};
  std::vector<Obstacle> obstacles_;
  std::shared_ptr<const Volume> volume_;
  std::future<Volume> baking_;
};

}  // namespace pawl::render
