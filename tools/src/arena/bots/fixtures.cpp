#include "arena/bots/fixtures.hpp"

#include <algorithm>

#include "arena/bots/bots_tuning.hpp"
#include "arena/guards/instincts.hpp"
#include "arena/space.hpp"
#include "pawl/sim/platform.hpp"
#include "pawl/sim/teleporter.hpp"
#include "pawl/sim/trigger.hpp"

namespace pawl::arena::bots {
namespace {

/// Where the feet are of a fighter who touches the box, or stands on it.
Bounds feet_near(const Bounds& box) {
  return {box.min - Vector3{danger_margin, fighter_height, danger_margin},
          box.max + Vector3{danger_margin, highest_step, danger_margin}};
}

template <class Element>
std::vector<Element> first_few(std::vector<Element> elements) {
  elements.resize(std::min(elements.size(), most_fixtures));
  return elements;
}

void add_mover(const World& world, BodyId body, Fixtures& fixtures) {
  const Shape& shape = world.shape(body);
  const std::vector<Pose> stops = first_few(path_poses(world, body));
  for (std::size_t stop = 1; stop < stops.size(); ++stop) {
    fixtures.dangers.push_back(feet_near(joined(bounds_at(shape, stops[stop - 1]), bounds_at(shape, stops[stop]))));
  }
  const Bounds box = bounds_at(shape, world.pose(body));
  if (!stops.empty()) {
    fixtures.movers.push_back({body, stops});
  } else if (length(box.max - box.min) < plain_floor_width) {
    fixtures.dangers.push_back(feet_near(box));
  }
}

void add_gates(const World& world, Fixtures& fixtures) {
  // A teleporter takes a fighter by the middle.
  const Vector3 middle = up * (fighter_height / 2);
  for (const TeleporterDef& gate : first_few(teleporter_definitions(world))) {
    const Vector3 extent = Vector3{gate.radius + wall_gap, gate.radius, gate.radius + wall_gap};
    fixtures.gates.push_back({gate.position - middle, gate.destination - middle, gate.radius});
    fixtures.dangers.push_back({gate.position - middle - extent, gate.position - middle + extent});
  }
  for (const JumpPadDef& pad : first_few(jump_pad_definitions(world))) {
    const Vector3 extent = Vector3{pad.radius + wall_gap, highest_step, pad.radius + wall_gap};
    fixtures.dangers.push_back({pad.position - extent, pad.position + extent});
    if (pad.target) {
      fixtures.gates.push_back({pad.position, *pad.target, pad.radius});
    }
  }
}

void add_switches(const TriggerDef& trigger, Fixtures& fixtures) {
  const bool pressed = trigger.kind == TriggerDef::Kind::use;
  const Vector3 middle = (trigger.region.min + trigger.region.max) / 2;
  for (const Action& action : trigger.actions) {
    const bool sets_off = action.kind == Action::Kind::start || action.kind == Action::Kind::reverse ||
                          action.kind == Action::Kind::toggle;
    if (sets_off && action.body != BodyId{} && trigger.kind != TriggerDef::Kind::timer) {
      fixtures.switches.push_back(
          {action.body, trigger.body, pressed ? trigger.position : middle, pressed ? trigger.reach : 0});
    }
  }
}

}  // namespace

bool Fixtures::endanger(const Vector3& feet) const {
  return std::ranges::any_of(dangers, [&](const Bounds& danger) { return holds(danger, feet); });
}

Fixtures fixtures_of(const World& world) {
  Fixtures fixtures;
  std::size_t moving = 0;
  for (const BodyId body : world.bodies()) {
    if (world.type(body) == BodyType::kinematic && !is_door(world, body) && !world.definition(body).sensor &&
        moving++ < most_fixtures) {
      add_mover(world, body, fixtures);
    }
  }
  add_gates(world, fixtures);
  for (const TriggerDef& trigger : trigger_definitions(world)) {
    add_switches(trigger, fixtures);
  }
  return fixtures;
}

Bounds bounds_at(const Shape& shape, const Pose& pose) {
  const Bounds own = bounds_of(shape);
  const Vector3 centre = transform(pose, (own.min + own.max) / 2);
  Bounds bounds{centre, centre};
  for (const Fixed x : {own.min.x, own.max.x}) {
    for (const Fixed y : {own.min.y, own.max.y}) {
      for (const Fixed z : {own.min.z, own.max.z}) {
        const Vector3 corner = transform(pose, {x, y, z});
        bounds = joined(bounds, {corner, corner});
      }
    }
  }
  return bounds;
}

Bounds joined(const Bounds& one, const Bounds& other) {
  Bounds both;
  for (int axis = 0; axis < 3; ++axis) {
    both.min[axis] = std::min(one.min[axis], other.min[axis]);
    both.max[axis] = std::max(one.max[axis], other.max[axis]);
  }
  return both;
}

bool holds(const Bounds& bounds, const Vector3& point) { return joined(bounds, {point, point}) == bounds; }

}  // namespace pawl::arena::bots
