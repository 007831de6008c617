#include <algorithm>

#include "pawl/sim/joint.hpp"
#include "platforms/bearing.hpp"
#include "platforms/checks.hpp"
#include "platforms/platforms.hpp"
#include "systems/phases.hpp"
#include "triggers/gate_state.hpp"
#include "triggers/gates.hpp"
#include "triggers/looks.hpp"
#include "triggers/strides.hpp"
#include "triggers/zones.hpp"

namespace pawl {
namespace {

void check_teleporter(const TeleporterDef& definition) {
  checks::place("position", definition.position);
  checks::positive("radius", definition.radius, limits::fixture_size);
  checks::place("destination", definition.destination);
}

class Teleporters final : public SystemOf<Teleporters, SystemKind::teleporters> {
 public:
  [[nodiscard]] std::uint64_t hash() const override {
    return hash_words({gates.hash(), arrivals_.hash(), hash_fields(*this)});
  }

  void save(Columns& columns, const std::string& prefix) const override {
    write_columns(columns, prefix, detail::FieldList(*this));
    gates.save(columns, prefix);
    arrivals_.save(columns, prefix + ".arrivals");
  }

  void load(const Columns& columns, const std::string& prefix, const World& /*world*/) override {
    read_columns(columns, prefix, detail::FieldList(*this));
    gates.load(columns, prefix, limits::fixtures, [this](const Gate& gate) {
      check_fixture_id(gate.key(), last_id);
      check_teleporter(gate);
      zones.insert(gate.key(), gate.bounds());
      looks.prepare(gate.radius);
    });
    arrivals_.load(columns, prefix + ".arrivals", limits::bodies, [](const GateArrival& arrival) {
      checks::place("destination", arrival.centre);
      checks::positive("radius", arrival.radius, limits::fixture_size);
      if (arrival.key() >= limits::bodies) {
        refuse_snapshot("what came through a teleporter is no body");
      }
    });
  }

  void present(const World& world, Frame& frame) const override {
    for (std::uint32_t position = 0; position < gates.size(); ++position) {
      const Gate& gate = gates[position];
      looks.add_item(frame, gate.key(), gate.position, gate.radius);
    }
    for (const TeleportEvent& event : events) {
      const Gate* gate = find(event.teleporter);
      if (gate != nullptr && world.contains(event.body)) {
        frame.effects.push_back({Effect::Kind::teleport, item_of(event.body), gate->destination, gate->radius});
      }
    }
  }

  void fields(Fields& field) {
    field("last_id", last_id);
    field("events", events);
  }

  [[nodiscard]] const Gate* find(TeleporterId id) const { return gates.find(static_cast<std::uint32_t>(id)); }

  /// Among the gates that `is_open` accepts.
  template <class IsOpen>
  [[nodiscard]] std::optional<GateCrossing> first_crossing(const Vector3& from, const Vector3& to,
                                                           const IsOpen& is_open) const {
    std::optional<GateCrossing> first;
    for (const std::uint32_t key : zones.near(from, to)) {
      const Gate& gate = *gates.find(key);
      const std::optional<Fixed> fraction = is_open(gate) ? gate.entry(from, to) : std::nullopt;
      if (fraction && (!first || *fraction < first->fraction)) {
        first = GateCrossing{gate.id, *fraction, gate.destination - gate.position, gate.radius};
      }
    }
    return first;
  }

  void consider(World& world, const Stride& stride) {
    const std::vector<TeleporterId> shut = gates_shut_to(stride);
    const auto crossing = first_crossing(stride.from, stride.to, [&](const Gate& gate) {
      return (gate.mask & stride.layers) != 0 && std::ranges::find(shut, gate.id) == shut.end();
    });
    if (crossing && platform_of(world, stride.body) == nullptr) {
      take(world, stride.body, *find(crossing->teleporter));
    }
  }

  Roster<Gate> gates;
  Zones zones;
  GateLooks looks;
  std::uint32_t last_id = 0;
  std::vector<TeleportEvent> events;

 private:
  /// It forgets an arrival that the body has left behind.
  std::vector<TeleporterId> gates_shut_to(const Stride& stride) {
    const GateArrival* arrival = arrivals_.find(stride.body.index);
    if (arrival == nullptr) {
      return {};
    }
    const auto is_near = [&](const Vector3& centre, Fixed radius) {
      return is_in_sphere(stride.from, centre, radius + tuning::gate_clearance);
    };
    const auto is_near_gate = [&](TeleporterId id) {
      const Gate* gate = find(id);
      return gate != nullptr && is_near(gate->position, gate->radius);
    };
    if (arrival->body == stride.body &&
        (is_near(arrival->centre, arrival->radius) || std::ranges::any_of(arrival->shut, is_near_gate))) {
      return arrival->shut;
    }
    arrivals_.erase(stride.body.index);
    return {};
  }

  /// An assembly goes when its heaviest body enters, so its other bodies cannot send it back.
  void take(World& world, BodyId body, const Gate& gate) {
    const std::vector<BodyId> assembly = joined_bodies(world, body);
    const Vector3 shift = gate.destination - gate.position;
    const auto fits = [&](BodyId member) {
      return checks::in_range(world.centre_of_mass(member) + shift + splat(tuning::coincident)) &&
             checks::in_range(world.centre_of_mass(member) + shift - splat(tuning::coincident));
    };
    const BodyId heaviest = std::ranges::max(assembly, {}, [&](BodyId member) { return world.mass(member); });
    if (heaviest != body || is_anchored(world, assembly) || !std::ranges::all_of(assembly, fits)) {
      return;
    }
    for (const BodyId member : assembly) {
      const Pose pose = world.pose(member);
      world.set_pose(member, {pose.position + shift, pose.rotation});
      events.push_back({member, gate.id, shift});
    }
    note_arrival(body, world.centre_of_mass(body), gate);
  }

  /// Shuts the gates that the body is in, and those about the destination that lead back.
  void note_arrival(BodyId body, const Vector3& place, const Gate& source) {
    GateArrival arrival{.body = body, .centre = source.destination, .radius = source.radius};
    for (const std::uint32_t key : zones.near(place, source.destination, source.radius + tuning::gate_clearance)) {
      const Gate& gate = *gates.find(key);
      const Fixed both = gate.radius + source.radius;
      const bool leads_back = gate.id != source.id && is_in_sphere(gate.position, source.destination, both) &&
                              is_in_sphere(gate.destination, source.position, both);
      if (leads_back || is_in_sphere(place, gate.position, gate.radius + tuning::gate_clearance)) {
        arrival.shut.push_back(gate.id);
      }
    }
    if (!arrival.shut.empty()) {
      arrivals_.put(std::move(arrival));
    } else if (arrivals_.find(body.index) != nullptr) {
      arrivals_.erase(body.index);
    }
  }

  Roster<GateArrival> arrivals_;
};

}  // namespace

void TeleportEvent::fields(Fields& field) {
  field("body", body);
  field("teleporter", teleporter);
  field("shift", shift);
}

std::unique_ptr<System> make_teleporters() { return std::make_unique<Teleporters>(); }

void use_teleporters(World& world) {
  if (auto* teleporters = systems_of(world).find<Teleporters>()) {
    teleporters->events.clear();
    for (const Stride& stride : strides_of(world)) {
      teleporters->consider(world, stride);
    }
    std::ranges::sort(teleporters->events, {}, &TeleportEvent::body);
  }
}

std::optional<GateCrossing> gate_crossed(const World& world, const Vector3& from, const Vector3& to) {
  const auto* teleporters = systems_of(world).find<Teleporters>();
  const auto is_open = [&](const Gate& gate) { return !is_in_sphere(from, gate.position, gate.radius); };
  return teleporters != nullptr ? teleporters->first_crossing(from, to, is_open) : std::nullopt;
}

TeleporterId add_teleporter(World& world, const TeleporterDef& definition) {
  check_teleporter(definition);
  auto& teleporters = systems_of(world).use<Teleporters>();
  const Gate gate{definition,
                  TeleporterId{next_fixture_id("teleporter", teleporters.gates.size(), teleporters.last_id)}};
  teleporters.gates.put(gate);
  teleporters.zones.insert(gate.key(), gate.bounds());
  teleporters.looks.prepare(gate.radius);
  return gate.id;
}

bool contains(const World& world, TeleporterId teleporter) {
  const auto* teleporters = systems_of(world).find<Teleporters>();
  return teleporters != nullptr && teleporters->find(teleporter) != nullptr;
}

std::vector<TeleporterDef> teleporter_definitions(const World& world) {
  const auto* teleporters = systems_of(world).find<Teleporters>();
  std::vector<TeleporterDef> definitions;
  for (std::uint32_t position = 0; teleporters != nullptr && position < teleporters->gates.size(); ++position) {
    definitions.push_back(teleporters->gates[position]);
  }
  return definitions;
}

void remove_teleporter(World& world, TeleporterId teleporter) {
  const auto key = static_cast<std::uint32_t>(teleporter);
  if (!contains(world, teleporter)) {
    refuse_fixture_id("teleporter", key);
  }
  auto& teleporters = systems_of(world).use<Teleporters>();
  teleporters.zones.erase(key, teleporters.find(teleporter)->bounds());
  teleporters.gates.erase(key);
}

std::span<const TeleportEvent> teleport_events(const World& world) {
  const auto* teleporters = systems_of(world).find<Teleporters>();
  return teleporters != nullptr ? teleporters->events : std::span<const TeleportEvent>();
}

}  // namespace pawl
