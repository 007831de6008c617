// What an effect sounds like.
#pragma once

#include <optional>
#include <vector>

#include "pawl/sim/frame.hpp"
#include "sound/timbres.hpp"

namespace pawl::render::sound {

/// The step that led from one frame to the next.
struct Moment {
  const Frame& previous;
  const Frame& current;

  /// What broke in this step is only in the previous frame. Null if neither has it.
  [[nodiscard]] const Item* find(ItemId id) const;
  /// Zero unless both frames have it.
  [[nodiscard]] Vector3 velocity_of(ItemId id) const;
};

struct Cue {
  Timbre timbre{};
  /// 1 is as loud as can be from nearby. More carries further.
  float gain = 1;
  float pitch = 1;
  Vector3 position{};
  /// It moves with this item.
  std::optional<ItemId> carrier{};
};

/// Two bodies that meet make one each.
std::vector<Cue> cues_of(const Effect& effect, const Moment& moment);

}  // namespace pawl::render::sound
