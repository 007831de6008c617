#include <algorithm>

#include "pawl/sim/joint.hpp"
#include "pawl/sim/teleporter.hpp"
#include "platforms/bearing.hpp"
#include "platforms/checks.hpp"
#include "platforms/roster.hpp"
#include "systems/phases.hpp"
#include "systems/system.hpp"
#include "triggers/looks.hpp"
#include "triggers/strides.hpp"
#include "triggers/zones.hpp"

namespace pawl {
namespace {

/// Starts the parabola that goes this way, and rises `height` above the higher of its ends.
Vector3 throw_over(const Vector3& way, Fixed height, const Vector3& gravity) {
  const Fixed strength = length(gravity);
  const Fixed climb = -dot(way, normalized(gravity));
  const Fixed rise = height + std::max<Fixed>(climb, 0);
  const Fixed seconds = sqrt(2 * rise / strength) + sqrt(2 * (rise - climb) / strength);
  return way / seconds - half(gravity * seconds);
}

struct Pad : JumpPadDef {
  JumpPadId id{};

  [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }

  [[nodiscard]] Bounds bounds() const {
    const Vector3 extent{radius, tuning::pad_height, radius};
    return {position - extent, position + extent};
  }

  void fields(Fields& field) {
    field("id", id);
    field("position", position);
    field("radius", radius);
    field("velocity", velocity);
    field("target", target);
    field("height", height);
    field("mask", mask);
  }

  /// The velocity that it gives a body, if the body is on it and has not just been launched.
  [[nodiscard]] std::optional<Vector3> launch(const World& world, const Stride& stride) const {
    const Vector3 centre = world.centre_of_mass(stride.body);
    // A body that fell right through in the step started above.
    if ((mask & stride.layers) == 0 || std::max(stride.from.y, centre.y) < position.y ||
        length({centre.x - position.x, 0, centre.z - position.z}) > radius) {
      return std::nullopt;
    }
    const Vector3 foot{centre.x, bottom_of(world, stride.body), centre.z};
    const Fixed scale = gravity_scale_of(world, stride.body);
    const Vector3 wanted =
        velocity ? *velocity : throw_over(*target - foot, height, world.definition().gravity * (scale > 0 ? scale : 1));
    const bool launched = length(world.velocity(stride.body) - wanted) <= tuning::pad_launched_share * length(wanted);
    return foot.y <= position.y + tuning::pad_height && !launched ? std::optional(wanted) : std::nullopt;
  }
};

void check_pad(const JumpPadDef& pad, const Vector3& gravity) {
  checks::place("position", pad.position);
  checks::positive("radius", pad.radius, limits::fixture_size);
  checks::positive("height", pad.height, limits::fixture_size);
  if (pad.velocity.has_value() == pad.target.has_value()) {
    throw DefinitionError("target", "or velocity must be given, and not both");
  }
  if (pad.velocity) {
    checks::speed("velocity", *pad.velocity);
    return;
  }
  checks::place("target", *pad.target);
  if (gravity == Vector3{}) {
    throw DefinitionError("target", "needs gravity; give a velocity instead");
  }
  if (length(throw_over(*pad.target - pad.position, pad.height, gravity)) > limits::speed) {
    throw DefinitionError("target", "cannot be reached at " + brief(limits::speed) + " m/s with that height");
  }
}

class JumpPads final : public SystemOf<JumpPads, SystemKind::jump_pads> {
 public:
  [[nodiscard]] std::uint64_t hash() const override { return hash_words({pads.hash(), hash_fields(*this)}); }

  void save(Columns& columns, const std::string& prefix) const override {
    write_columns(columns, prefix, detail::FieldList(*this));
    pads.save(columns, prefix);
  }

  void load(const Columns& columns, const std::string& prefix, const World& world) override {
    read_columns(columns, prefix, detail::FieldList(*this));
    pads.load(columns, prefix, limits::fixtures, [&](const Pad& pad) {
      check_fixture_id(pad.key(), last_id);
      check_pad(pad, world.definition().gravity);
      zones.insert(pad.key(), pad.bounds());
    });
  }

  void present(const World& /*world*/, Frame& frame) const override {
    for (std::uint32_t position = 0; position < pads.size(); ++position) {
      add_pad_items(frame, pads[position].key(), pads[position].position, pads[position].radius);
    }
  }

  void fields(Fields& field) {
    field("last_id", last_id);
    field("events", events);
  }

  void consider(World& world, const Stride& stride) {
    for (const std::uint32_t key : zones.near(stride.from, stride.to, stride.reach)) {
      const Pad& pad = *pads.find(key);
      const std::optional<Vector3> velocity = pad.launch(world, stride);
      const std::vector<BodyId> assembly = velocity ? joined_bodies(world, stride.body) : std::vector<BodyId>();
      if (velocity && !is_anchored(world, assembly)) {
        for (const BodyId member : assembly) {
          world.set_velocity(member, *velocity);
          events.push_back({member, pad.id});
        }
        return;
      }
    }
  }

  Roster<Pad> pads;
  Zones zones;
  std::uint32_t last_id = 0;
  std::vector<JumpPadEvent> events;
};

}  // namespace

void JumpPadEvent::fields(Fields& field) {
  field("body", body);
  field("pad", pad);
}

std::unique_ptr<System> make_jump_pads() { return std::make_unique<JumpPads>(); }

void use_jump_pads(World& world) {
  if (auto* pads = systems_of(world).find<JumpPads>()) {
    pads->events.clear();
    for (const Stride& stride : strides_of(world)) {
      if (stride.dynamic) {
        pads->consider(world, stride);
      }
    }
    std::ranges::sort(pads->events, {}, [](const JumpPadEvent& event) { return std::pair(event.body, event.pad); });
  }
}

JumpPadId add_jump_pad(World& world, const JumpPadDef& definition) {
  check_pad(definition, world.definition().gravity);
  auto& pads = systems_of(world).use<JumpPads>();
  const Pad pad{definition, JumpPadId{next_fixture_id("jump_pad", pads.pads.size(), pads.last_id)}};
  pads.pads.put(pad);
  pads.zones.insert(pad.key(), pad.bounds());
  // Only awake bodies are looked at.
  for (const BodyId body : world.bodies_in(pad.bounds())) {
    world.wake(body);
  }
  return pad.id;
}

bool contains(const World& world, JumpPadId pad) {
  const auto* pads = systems_of(world).find<JumpPads>();
  return pads != nullptr && pads->pads.find(static_cast<std::uint32_t>(pad)) != nullptr;
}

std::vector<JumpPadDef> jump_pad_definitions(const World& world) {
  const auto* pads = systems_of(world).find<JumpPads>();
  std::vector<JumpPadDef> definitions;
  for (std::uint32_t position = 0; pads != nullptr && position < pads->pads.size(); ++position) {
    definitions.push_back(pads->pads[position]);
  }
  return definitions;
}

void remove_jump_pad(World& world, JumpPadId pad) {
  const auto key = static_cast<std::uint32_t>(pad);
  if (!contains(world, pad)) {
    refuse_fixture_id("jump pad", key);
  }
  auto& pads = systems_of(world).use<JumpPads>();
  pads.zones.erase(key, pads.pads.find(key)->bounds());
  pads.pads.erase(key);
}

std::span<const JumpPadEvent> jump_pad_events(const World& world) {
  const auto* pads = systems_of(world).find<JumpPads>();
  return pads != nullptr ? pads->events : std::span<const JumpPadEvent>();
}

}  // namespace pawl
