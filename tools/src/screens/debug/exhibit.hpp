#pragma once

#include <optional>
#include <string_view>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/world.hpp"

namespace pawl::app {

/// What a window is about to draw, and the world behind it if that can be had.
struct Exhibit {
  const Frame& previous;
  const Frame& current;
  Fixed fraction = 1;
  /// While a match runs, it may be a few ticks from the frames.
  const World* world = nullptr;
  /// Why there is no world, or none of this very tick.
  std::string_view excuse{};

  /// None if the item is no body, or there is no world.
  [[nodiscard]] std::optional<BodyId> body_of(ItemId item) const {
    const auto bits = static_cast<std::uint64_t>(item);
    const BodyId body{static_cast<std::uint32_t>(bits >> 32), static_cast<std::uint32_t>(bits)};
    return world != nullptr && world->contains(body) ? std::optional(body) : std::nullopt;
  }
};

}  // namespace pawl::app
