#include "draw/lamp_shadows.hpp"

#include <algorithm>
#include <bit>
#include <glm/ext/quaternion_common.hpp>

namespace pawl::render {
namespace {

/// Repeated in cube.glsl.
constexpr float face_share = 0.96F;
/// Offsets from the camera are rounded. The first, rough test for what is near a lamp reaches this much farther.
constexpr float rough_margin = 1.1F;

/// Repeated in surroundings.glsl.
float lamp_near(float range) { return std::min(range / 64, 0.25F); }

/// Whatever casts shadows within the lamp's range, placed from the lamp.
void gather_casters(std::span<const Placed> all, const Lamp& lamp, std::vector<Placed>& casters) {
  for (const Placed& seen : all) {
    if (!seen.casts_shadow || distance(seen.centre, lamp.offset) > rough_margin * (lamp.range + seen.radius)) {
      continue;
    }
    const glm::vec3 shift = seen.piece != nullptr ? seen.prop->rotation * seen.piece->position : glm::vec3(0);
    const glm::vec3 offset = to_float(seen.prop->item->pose.position - lamp.position) + shift;
    const Placed placed{seen.prop, seen.piece, seen.figure, offset, seen.rotation, {}};
    const glm::vec3 outside = max(abs(conjugate(placed.rotation) * placed.centre) - placed.figure->half_size, 0.0F);
    if (length(outside) < lamp.range) {
      casters.push_back(placed);
    }
  }
}

/// Whether the box about it may reach into the pyramid of a face.
bool shows_on(std::uint32_t face, const Placed& placed) {
  const glm::vec3 size = placed.figure->half_size;
  const glm::vec3 extent = abs(placed.rotation * glm::vec3(size.x, 0, 0)) +
                           abs(placed.rotation * glm::vec3(0, size.y, 0)) +
                           abs(placed.rotation * glm::vec3(0, 0, size.z));
  const auto axis = static_cast<int>(face / 2);
  const glm::vec3 nearest = max(abs(placed.centre) - extent, 0.0F);
  const float farthest = (face % 2 == 0 ? placed.centre[axis] : -placed.centre[axis]) + extent[axis];
  return farthest > face_share * std::max(nearest[(axis + 1) % 3], nearest[(axis + 2) % 3]);
}

/// Of all that decides its shadow.
std::uint64_t outline_hash(const Placed& placed) {
  std::uint64_t hash = reinterpret_cast<std::uintptr_t>(placed.figure->surface.get()) + placed.figure->shape.index();
  const glm::vec3 size = placed.figure->half_size;
  const glm::quat facing = placed.rotation;
  for (const float number : {placed.offset.x, placed.offset.y, placed.offset.z, facing.x, facing.y, facing.z, facing.w,
                             size.x, size.y, size.z, fit(*placed.figure, 1).taper}) {
    hash = scramble(hash) + std::bit_cast<std::uint32_t>(number);
  }
  return scramble(hash);
}

}  // namespace

std::vector<LampFace> LampShadows::update(std::span<Lamp> lamps, const Placing& placing, std::uint32_t texels,
                                          std::vector<ShapeInstance>& instances) {
  assign_slots(lamps, texels);
  std::vector<LampFace> stale;
  std::vector<Placed> nearby;
  std::vector<Placed> casters;
  for (const Lamp& lamp : lamps) {
    nearby.clear();
    gather_casters(placing.opaque, lamp, nearby);
    gather_casters(placing.pictured, lamp, nearby);
    const Detail detail = [&](glm::vec3 offset, float radius) {
      const float gap = length(offset) - radius;
      return gap < lamp.range ? 0.25F * static_cast<float>(texels) / std::max(gap, lamp_near(lamp.range)) : 0;
    };
    for (std::uint32_t face = 0; face < cube_faces; ++face) {
      casters.clear();
      // A sum, because their order follows the camera.
      std::uint64_t hash = std::bit_cast<std::uint32_t>(lamp.range);
      for (const Placed& placed : nearby) {
        if (shows_on(face, placed)) {
          hash += outline_hash(casters.emplace_back(placed));
        }
      }
      if (std::exchange(slots_[lamp.first_tile / cube_faces].faces[face], hash) != hash) {
        stale.push_back({lamp.first_tile + face, lamp_near(lamp.range), batch_by_mesh(casters, detail, instances)});
      }
    }
  }
  return stale;
}

PictureSize LampShadows::atlas_size() const {
  return rows_ > 0 ? PictureSize{faces_per_row * texels_, rows_ * texels_} : PictureSize{1, 1};
}

void LampShadows::assign_slots(std::span<Lamp> lamps, std::uint32_t texels) {
  if (lamps.size() > slots_.size() || texels != texels_) {
    const auto faces = static_cast<std::uint32_t>(cube_faces * lamps.size());
    rows_ = faces > 0 ? std::bit_ceil((faces + faces_per_row - 1) / faces_per_row) : 0;
    texels_ = texels;
    slots_.assign(rows_ * faces_per_row / cube_faces, {});
  }
  ++updates_;
  const auto take = [&](Lamp& lamp, std::vector<Slot>::iterator slot) {
    slot->lamp = lamp.key;
    slot->used = updates_;
    lamp.first_tile = cube_faces * static_cast<std::uint32_t>(slot - slots_.begin());
  };
  // Lamps keep their slots. The others then take those that have been idle longest.
  std::vector<Lamp*> homeless;
  for (Lamp& lamp : lamps) {
    const auto own =
        std::ranges::find_if(slots_, [&](const Slot& slot) { return slot.lamp == lamp.key && slot.used < updates_; });
    if (own != slots_.end()) {
      take(lamp, own);
    } else {
      homeless.push_back(&lamp);
    }
  }
  for (Lamp* lamp : homeless) {
    take(*lamp, std::ranges::min_element(slots_, {}, &Slot::used));
  }
}

}  // namespace pawl::render
