#include "mechanisms/machine.hpp"

#include <algorithm>
#include <utility>

#include "mechanisms/mechanisms_tuning.hpp"
#include "mechanisms/script.hpp"
#include "numbers/algebra.hpp"
#include "pawl/sim/fields.hpp"
#include "pawl/sim/world.hpp"
#include "state/columns.hpp"

namespace pawl::mechanisms {
namespace {

Rotation to_rotation(const Quaternion& q) { return {{Precise(q.x), Precise(q.y), Precise(q.z)}, Precise(q.w)}; }

/// After a failure the state is as it was.
std::optional<MechanismError> advance_to(Machine& machine, std::uint64_t age, std::uint32_t tick_rate) {
  const Design& design = *machine.design;
  Progress progress = machine.state.progress;
  Work work{limits::mechanism_work};
  if (const auto failure = advance(design.program, progress, time_of_tick(age, tick_rate), work)) {
    const Origin& origin = design.blueprint.origin;
    return MechanismError(origin.file, origin.line_of(design.program.constraints[failure->constraint].line),
                          describe(*failure, design.program, origin, age));
  }
  machine.state.age = age;
  machine.state.progress = std::move(progress);
  return std::nullopt;
}

/// Of a link's thing, in the world. None if it has not appeared, or the body cannot be driven now.
std::optional<Pose> driver_of(const Machine& machine, const Blueprint::Link& link, const World& world) {
  const Design& design = *machine.design;
  const Thing& thing = design.program.things[link.thing];
  if (!has_appeared(design.program, machine.state.progress, thing) || !world.contains(link.body) ||
      world.type(link.body) != BodyType::kinematic) {
    return std::nullopt;
  }
  return design.pose_of(machine.state.progress.posture()[*thing.mover]);
}

void take_grips(Machine& machine, const World& world) {
  for (std::size_t index = 0; index < machine.state.grips.size(); ++index) {
    const Blueprint::Link& link = machine.design->blueprint.links[index];
    if (const auto driver = machine.state.grips[index] ? std::nullopt : driver_of(machine, link, world)) {
      const Pose body = world.pose(link.body);
      const Quaternion back = inverse(driver->rotation);
      machine.state.grips[index] =
          Pose{pawl::rotate(back, body.position - driver->position), pawl::normalized(back * body.rotation)};
    }
  }
}

/// It aims at the target and not at the last change, so errors never add up.
void steer(World& world, BodyId body, const Pose& target) {
  const Pose pose = world.pose(body);
  const Vector3 centre = world.centre_of_mass(body);
  const Vector3 way = transform(target, pawl::rotate(inverse(pose.rotation), centre - pose.position)) - centre;
  const Vector3 turn = to_vector(turn_between(to_rotation(pose.rotation), to_rotation(target.rotation)));
  const auto speed_for = [&](const Vector3& change) {
    return pawl::length(change) < tuning::mechanism_drive_slack ? Vector3{}
                                                                : change * Fixed(world.definition().tick_rate);
  };
  // Setting a velocity wakes the body.
  if (const Vector3 velocity = speed_for(way); velocity != world.velocity(body)) {
    world.set_velocity(body, velocity);
  }
  if (const Vector3 spin = speed_for(turn); spin != world.angular_velocity(body)) {
    world.set_angular_velocity(body, spin);
  }
}

}  // namespace

void MachineState::fields(Fields& field) {
  field("age", age);
  field("stopped", stopped);
  field("progress", progress);
  field("grips", grips);
}

Machine start_machine(std::shared_ptr<const Design> design, const World& world) {
  Machine machine{.design = std::move(design)};
  machine.state.progress = start_of(machine.design->program);
  machine.state.grips.resize(machine.design->blueprint.links.size());
  if (const auto error = advance_to(machine, 0, world.definition().tick_rate)) {
    throw MechanismError(*error);
  }
  take_grips(machine, world);
  return machine;
}

void run_machine(Machine& machine, World& world) {
  MachineState& state = machine.state;
  if (const auto error =
          state.stopped ? std::nullopt : advance_to(machine, state.age + 1, world.definition().tick_rate)) {
    state.stopped = true;
    state.progress.moments.resize(1);
    machine.failure = error->what();
  }
  take_grips(machine, world);
  for (std::size_t index = 0; index < state.grips.size(); ++index) {
    const Blueprint::Link& link = machine.design->blueprint.links[index];
    if (const std::optional<Pose> driver = driver_of(machine, link, world)) {
      const Pose& grip = *state.grips[index];
      steer(world, link.body, {transform(*driver, grip.position), driver->rotation * grip.rotation});
    }
  }
}

void mark_anchors(const Machine& machine, std::vector<Marker>& markers) {
  const Design& design = *machine.design;
  const Blueprint& blueprint = design.blueprint;
  const std::vector<Moment>& moments = machine.state.progress.moments;
  const Moment& earlier = moments[moments.size() > 1 ? 1 : 0];
  const Precise rate = moments.size() > 1 ? 1 / (moments[0].time - earlier.time) : 0;
  const Pose mount = blueprint.mounted ? blueprint.pose : Pose{};
  const auto convert = [&](const Triple& vector) {
    return blueprint.mounted ? design.to_world(vector) : to_vector(vector);
  };
  for (const Thing& thing : design.program.things) {
    if (!has_appeared(design.program, machine.state.progress, thing)) {
      continue;
    }
    const Placement& now = moments[0].posture[*thing.mover];
    const Placement& before = earlier.posture[*thing.mover];
    const Vector3 spin = pawl::rotate(mount.rotation, to_vector(turn_between(before.rotation, now.rotation) * rate));
    for (const Thing::Member& member : thing.members) {
      if (member.is_anchor) {
        const Triple place = place_of(thing, now, member.value);
        markers.push_back(
            {.name = (blueprint.name.empty() ? "" : blueprint.name + '.') + thing.name + '.' + member.name,
             .pose = {mount.position + convert(place), mount.rotation * to_quaternion(now.rotation)},
             .velocity = convert((place - place_of(thing, before, member.value)) * rate),
             .angular_velocity = spin,
             .awake = !machine.state.stopped});
      }
    }
  }
}

void check_loaded(const Machine& machine, std::uint32_t tick_rate) {
  constexpr std::uint64_t oldest = std::uint64_t{1} << 48;
  const Program& program = machine.design->program;
  const auto& [age, stopped, progress, grips] = machine.state;
  bool is_sound = age < oldest && progress.steps > 0 && progress.steps <= program.steps.size() &&
                  !progress.moments.empty() && progress.moments.size() <= tuning::mechanism_history &&
                  progress.moments[0].time == time_of_tick(age, tick_rate) &&
                  grips.size() == machine.design->blueprint.links.size();
  const auto suits = [&](const Posture& posture) {
    return posture.size() == program.movers.size() &&
           std::ranges::all_of(posture, [](const Placement& each) { return is_unit(to_quaternion(each.rotation)); });
  };
  is_sound = is_sound && (progress.origin.empty() || suits(progress.origin));
  Precise later = Precise::max();
  for (const Moment& moment : progress.moments) {
    is_sound = is_sound && moment.time >= 0 && moment.time < std::exchange(later, moment.time) && suits(moment.posture);
  }
  if (!is_sound || !std::ranges::all_of(grips, [](const auto& grip) { return !grip || is_unit(grip->rotation); })) {
    refuse_snapshot("a mechanism's state does not suit its script");
  }
}

}  // namespace pawl::mechanisms
