#include <algorithm>

#include "pawl/sim/light.hpp"
#include "pawl/sim/senses.hpp"
#include "platforms/checks.hpp"
#include "platforms/roster.hpp"
#include "senses/opacity.hpp"
#include "senses/senses_tuning.hpp"
#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {
namespace {

constexpr Sphere bulb{0.1_fx};
constexpr Colour unlit_bulb{110, 110, 110};
constexpr Colour broken_bulb{30, 30, 30};

/// A carried lamp's position is in its body's frame.
struct Lamp : LightDef {
  LightId id{};
  bool broken = false;

  [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }

  void fields(Fields& field) {
    field("id", id);
    field("name", name);
    field("position", position);
    field("red", colour.red);
    field("green", colour.green);
    field("blue", colour.blue);
    field("brightness", brightness);
    field("range", range);
    field("on", on);
    field("ambient", ambient);
    field("body", body);
    field("broken", broken);
  }

  [[nodiscard]] bool is_carried() const { return body != BodyId{}; }
  [[nodiscard]] bool is_lost(const World& world) const { return is_carried() && !world.contains(body); }

  [[nodiscard]] LightState state(const World& world) const {
    if (broken || is_lost(world)) {
      return LightState::broken;
    }
    return on ? LightState::on : LightState::off;
  }

  [[nodiscard]] Vector3 place(const World& world) const {
    return is_carried() ? transform(world.pose(body), position) : position;
  }
};

void check(const LightDef& definition) {
  checks::name(definition.name);
  checks::place("position", definition.position);
  checks::between("brightness", definition.brightness, 0, limits::light_brightness);
  checks::positive("range", definition.range, limits::fixture_size);
}

class Lights final : public SystemOf<Lights, SystemKind::lights> {
 public:
  [[nodiscard]] std::uint64_t hash() const override { return hash_words({lamps.hash(), last_id}); }

  void save(Columns& columns, const std::string& prefix) const override {
    write_columns(columns, prefix, detail::FieldList(*this));
    lamps.save(columns, prefix);
  }

  void load(const Columns& columns, const std::string& prefix, const World& /*world*/) override {
    read_columns(columns, prefix, detail::FieldList(*this));
    lamps.load(columns, prefix, limits::fixtures, [this](const Lamp& lamp) {
      check_fixture_id(lamp.key(), last_id);
      check(lamp);
    });
  }

  void present(const World& world, Frame& frame) const override {
    for (std::uint32_t position = 0; position < lamps.size(); ++position) {
      const Lamp& lamp = lamps[position];
      if (lamp.ambient || lamp.is_lost(world)) {
        continue;
      }
      const ItemId id = item_of(kind, lamp.key());
      const bool lit = lamp.state(world) == LightState::on;
      frame.lights.push_back({id, lamp.place(world), lamp.colour, lit ? lamp.brightness : 0, lamp.range});
      // A carried light's body is its lamp.
      if (!lamp.is_carried()) {
        const Colour dark = lamp.broken ? broken_bulb : unlit_bulb;
        frame.items.push_back({.id = id,
                               .name = lamp.name,
                               .look = {.shape = bulb, .tint = lit ? lamp.colour : dark},
                               .pose = {.position = lamp.position},
                               .scenery = true});
      }
    }
  }

  void fields(Fields& field) { field("last_id", last_id); }

  Roster<Lamp> lamps;
  std::uint32_t last_id = 0;
};

const Lamp* find_lamp(const World& world, LightId light) {
  const auto* lights = systems_of(world).find<Lights>();
  return lights != nullptr ? lights->lamps.find(static_cast<std::uint32_t>(light)) : nullptr;
}

const Lamp& lamp_of(const World& world, LightId light) {
  const Lamp* lamp = find_lamp(world, light);
  if (lamp == nullptr) {
    refuse_fixture_id("light", static_cast<std::uint32_t>(light));
  }
  return *lamp;
}

Fixed light_from(const World& world, const Lamp& lamp, const Vector3& point, const Filter& filter) {
  if (lamp.ambient) {
    return lamp.brightness;
  }
  const Vector3 source = lamp.place(world);
  if (largest_of(abs(source - point)) >= lamp.range) {
    return 0;
  }
  const Fixed nearness = 1 - length(source - point) / lamp.range;
  const bool lit = nearness > 0 && light_passes(world, point, source, filter, lamp.body);
  return lit ? lamp.brightness * nearness * nearness : 0;
}

Fixed light_from_sky(const World& world, const Vector3& point, const Filter& filter) {
  const Fixed daylight = senses_definition(world).daylight;
  const Vector3 sky{point.x, std::min(point.y + tuning::sky_height, limits::position), point.z};
  return daylight > 0 && light_passes(world, point, sky, filter) ? daylight : 0;
}

}  // namespace

std::unique_ptr<System> make_lights() { return std::make_unique<Lights>(); }

LightId add_light(World& world, const LightDef& definition) {
  check(definition);
  Lamp lamp{definition};
  if (lamp.is_carried()) {
    const Pose pose = world.pose(lamp.body);
    lamp.position = rotate(inverse(pose.rotation), lamp.position - pose.position);
    if (largest_of(abs(lamp.position)) > limits::largest_static_body) {
      throw DefinitionError("position", "is too far from the body that carries the light");
    }
  }
  auto& lights = systems_of(world).use<Lights>();
  lamp.id = LightId{next_fixture_id("light", lights.lamps.size(), lights.last_id)};
  lights.lamps.put(lamp);
  return lamp.id;
}

bool contains(const World& world, LightId light) { return find_lamp(world, light) != nullptr; }

std::optional<LightId> find_light(const World& world, std::string_view name) {
  const auto* lights = systems_of(world).find<Lights>();
  for (std::uint32_t position = 0; lights != nullptr && position < lights->lamps.size(); ++position) {
    if (lights->lamps[position].name == name) {
      return lights->lamps[position].id;
    }
  }
  return std::nullopt;
}

void remove_light(World& world, LightId light) {
  const std::uint32_t key = lamp_of(world, light).key();
  systems_of(world).use<Lights>().lamps.erase(key);
}

LightState light_state(const World& world, LightId light) { return lamp_of(world, light).state(world); }

void switch_light(World& world, LightId light, bool on) {
  Lamp lamp = lamp_of(world, light);
  lamp.on = on;
  systems_of(world).use<Lights>().lamps.put(std::move(lamp));
}

void break_light(World& world, LightId light) {
  Lamp lamp = lamp_of(world, light);
  lamp.broken = true;
  systems_of(world).use<Lights>().lamps.put(std::move(lamp));
}

Fixed brightness_at(const World& world, const Vector3& point, const Filter& filter) {
  checks::place("position", point);
  const auto* lights = systems_of(world).find<Lights>();
  Fixed total = light_from_sky(world, point, filter);
  for (std::uint32_t position = 0; lights != nullptr && position < lights->lamps.size(); ++position) {
    if (const Lamp& lamp = lights->lamps[position]; lamp.state(world) == LightState::on) {
      total += light_from(world, lamp, point, filter);
    }
  }
  return total;
}

}  // namespace pawl
