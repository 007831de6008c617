// A tick of all groups: which of them wake, move and fall asleep.
#include <algorithm>

#include "particles/particles_tuning.hpp"
#include "particles/stepper.hpp"
#include "particles/store.hpp"

namespace pawl::verlet {

const Layout& Store::layout() {
  if (!layout_) {
    layout_ = std::make_shared<const Layout>(particles_, links_);
  }
  return *layout_;
}

void Store::drop_lost_pins(const World& world) {
  std::vector<std::uint32_t> freed;
  for (const Group& group : layout().groups) {
    for (const std::uint32_t place : group.pinned) {
      if (const Node& node = group.nodes[place]; node.pin->body != BodyId{} && !world.contains(node.pin->body)) {
        freed.push_back(node.index);
      }
    }
  }
  for (const std::uint32_t index : freed) {
    set_pin(index, std::nullopt);
  }
}

bool Store::is_disturbed(const World& world, const Group& group, flight::Obstacles& obstacles) const {
  const Particle& first = particles_[group.nodes.front().index];
  const auto has_moved = [&](std::uint32_t place) {
    const Node& node = group.nodes[place];
    return place_of(world, *node.pin) != particles_[node.index].rest;
  };
  return obstacles.any_awake_in(first.region, {}) || obstacles.stamp(first.region) != first.surroundings ||
         std::ranges::any_of(group.pinned, has_moved);
}

bool Store::put_to_rest(const World& world, const Group& group, std::span<const Mover> movers,
                        flight::Obstacles& obstacles) {
  const Fixed needed = tuning::seconds_to_sleep * world.definition().tick_rate;
  if (!world.definition().sleep ||
      std::ranges::any_of(movers, [&](const Mover& mover) { return mover.still_ticks < needed; })) {
    return false;
  }
  Bounds region{movers[0].position, movers[0].position};
  for (std::size_t place = 0; place < movers.size(); ++place) {
    const Fixed reach = group.nodes[place].stuff.radius + tuning::particle_margin;
    region = merged(region, flight::bounds_around(movers[place].position, reach));
  }
  if (obstacles.any_awake_in(region, {})) {
    return false;
  }
  for (const Mover& mover : movers) {
    Particle particle = particles_[mover.index];
    particle.rest = mover.position;
    if (mover.index == movers[0].index) {
      particle.region = region;
      particle.surroundings = obstacles.stamp(region);
    }
    particles_.set(mover.index, std::move(particle));
  }
  return true;
}

void Store::kick(const Kick& gain_of) {
  for (const Group& group : layout().groups) {
    for (const Node& node : group.nodes) {
      const ParticleState state = state_of(node.index);
      const Speck speck{state.position, state.velocity, node.stuff.radius, node.stuff.mass};
      if (const Vector3 gain = node.pin ? Vector3{} : gain_of(speck); gain != Vector3{}) {
        wake(node.index).velocity = limited(state.velocity + gain, limits::speed);
      }
    }
  }
}

void Store::step(const World& world) {
  if (count_ == 0) {
    return;
  }
  drop_lost_pins(world);
  const std::vector<Group>& groups = layout().groups;
  std::vector<std::uint8_t> stirring(groups.size());
  for (const Mover& mover : awake_) {
    stirring[layout_->group_of[mover.index]] = 1;
  }

  flight::Obstacles obstacles(world);
  Stepper stepper(world, obstacles);
  std::vector<Mover> next;
  next.reserve(awake_.size());
  for (std::size_t place = 0; place < groups.size(); ++place) {
    const Group& group = groups[place];
    if (stirring[place] == 0 && !is_disturbed(world, group, obstacles)) {
      continue;
    }
    const std::size_t first = next.size();
    for (const Node& node : group.nodes) {
      const Mover* mover = mover_of(node.index);
      next.push_back(mover != nullptr ? *mover : lift(node.index));
    }
    const std::span<Mover> movers = std::span(next).subspan(first);
    stepper.advance(group, movers);
    if (std::ranges::all_of(movers, is_in_range, &Mover::position) && put_to_rest(world, group, movers, obstacles)) {
      next.resize(first);
    }
  }
  std::ranges::sort(next, {}, &Mover::index);
  awake_ = std::move(next);

  std::vector<std::uint32_t> lost;
  for (const Mover& mover : awake_) {
    if (!is_in_range(mover.position)) {
      lost.push_back(mover.index);
    }
  }
  if (!lost.empty()) {
    remove(lost);
  }
}

}  // namespace pawl::verlet
