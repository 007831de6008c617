// Keeps track of what the atlas of lamps' shadows holds, so that only the faces in which something moved are redrawn.
#pragma once

#include "draw/batches.hpp"
#include "draw/lamps.hpp"

namespace pawl::render {

/// Repeated in lamps.glsl.
inline constexpr std::uint32_t faces_per_row = 16;
inline constexpr std::uint32_t cube_faces = 6;

/// One face of one lamp's cube. Its instances are placed from the lamp, so the camera has no say in it.
struct LampFace {
  std::uint32_t tile = 0;
  float near_distance = 0;
  Batches casters{};
};

class LampShadows {
 public:
  /// Gives each lamp its tiles, and returns the faces that are out of date. The caller must then draw those.
  std::vector<LampFace> update(std::span<Lamp> lamps, const Placing& placing, std::uint32_t texels,
                               std::vector<ShapeInstance>& instances);

  /// Both sides are powers of two. When it changes, all that the atlas held counts as lost.
  [[nodiscard]] PictureSize atlas_size() const;

 private:
  struct Slot {
    std::uint64_t lamp = 0;
    /// The number of the last update that used it.
    std::uint64_t used = 0;
    /// A hash of all that was drawn on each face.
    std::array<std::optional<std::uint64_t>, cube_faces> faces{};
  };

  void assign_slots(std::span<Lamp> lamps, std::uint32_t texels);

  std::vector<Slot> slots_;
  std::uint32_t rows_ = 0;
  std::uint32_t texels_ = 0;
  std::uint64_t updates_ = 0;
};

}  // namespace pawl::render
