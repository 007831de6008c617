// A body is awake, or rests in its slot and in the resting tree. Only these functions move it between the two.
#pragma once

#include <span>

#include "world/state.hpp"

namespace pawl {

BodyId add_body(WorldState& state, Identity identity, const Motion& motion);
void remove_body(WorldState& state, std::uint32_t index);
void replace_body(WorldState& state, std::uint32_t index, Identity identity, const Motion& motion);
/// The pose is that of the centre of mass.
void move_body(WorldState& state, std::uint32_t index, const Pose& pose);

/// Wakes each resting body with its whole island. Static ones stay.
void wake_bodies(WorldState& state, std::span<const std::uint32_t> indices);
/// Also restarts its wait for sleep. The body must not be static.
AwakeBody& wake_body(WorldState& state, std::uint32_t index);

/// Enters a body that is not in the resting tree. The caller takes it out of the awake list.
void rest_body(WorldState& state, std::uint32_t index, const Pose& pose, std::shared_ptr<const SleepingIsland> island);
std::shared_ptr<const SleepingIsland> seal(SleepingIsland island);

}  // namespace pawl
