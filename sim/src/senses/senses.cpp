// The settings and zones of a world, and hearing, which depends on nothing else.
#include "pawl/sim/senses.hpp"

#include "platforms/checks.hpp"
#include "platforms/roster.hpp"
#include "senses/senses_tuning.hpp"
#include "systems/phases.hpp"
#include "systems/system.hpp"

namespace pawl {
namespace {

struct ZoneRecord : ZoneDef {
  ZoneId id{};

  [[nodiscard]] std::uint32_t key() const { return static_cast<std::uint32_t>(id); }
  [[nodiscard]] std::uint64_t hash() const { return hash_fields(*this); }

  void fields(Fields& field) {
    field("id", id);
    field("kind", kind);
    field("min", min);
    field("max", max);
  }

  [[nodiscard]] bool holds(const Vector3& point) const {
    return each_max(min - Vector3{0, tuning::zone_floor_slack, 0}, each_min(point, max)) == point;
  }
};

void check_settings(const SensesDef& definition) {
  checks::positive("metres_per_unit", definition.metres_per_unit, limits::metres_per_unit);
  checks::between("daylight", definition.daylight, 0, 1);
}

void check_zone(const ZoneDef& definition) {
  if (definition.kind != Zone::Kind::echo && definition.kind != Zone::Kind::grass) {
    throw DefinitionError("kind", "must be echo or grass");
  }
  checks::place("min", definition.min);
  checks::place("max", definition.max);
  const Vector3 size = definition.max - definition.min;
  if (size.x <= 0 || size.y <= 0 || size.z <= 0) {
    throw DefinitionError("max", "must be more than min along each axis");
  }
}

class Senses final : public SystemOf<Senses, SystemKind::senses> {
 public:
  [[nodiscard]] std::uint64_t hash() const override { return hash_words({zones.hash(), hash_fields(*this)}); }

  void save(Columns& columns, const std::string& prefix) const override {
    write_columns(columns, prefix, detail::FieldList(*this));
    zones.save(columns, prefix + ".zones");
  }

  void load(const Columns& columns, const std::string& prefix, const World& /*world*/) override {
    read_columns(columns, prefix, detail::FieldList(*this));
    check_settings(settings);
    zones.load(columns, prefix + ".zones", limits::fixtures, [this](const ZoneRecord& zone) {
      check_fixture_id(zone.key(), last_id);
      check_zone(zone);
    });
  }

  void present(const World& /*world*/, Frame& frame) const override {
    frame.daylight = settings.daylight;
    for (std::uint32_t position = 0; position < zones.size(); ++position) {
      const ZoneRecord& zone = zones[position];
      frame.zones.push_back({item_of(kind, zone.key()), zone.kind, {zone.min, zone.max}});
    }
  }

  void fields(Fields& field) {
    settings.fields(field);
    field("last_id", last_id);
  }

  SensesDef settings;
  Roster<ZoneRecord> zones;
  std::uint32_t last_id = 0;
};

bool echoes_at(const World& world, const Vector3& point) {
  const auto* senses = systems_of(world).find<Senses>();
  for (std::uint32_t position = 0; senses != nullptr && position < senses->zones.size(); ++position) {
    if (const ZoneRecord& zone = senses->zones[position]; zone.kind == Zone::Kind::echo && zone.holds(point)) {
      return true;
    }
  }
  return false;
}

Fixed open_air_earshot(const World& world, Fixed loudness) {
  return std::max(loudness, Fixed()) * tuning::units_per_loudness * senses_definition(world).metres_per_unit;
}

}  // namespace

std::unique_ptr<System> make_senses() { return std::make_unique<Senses>(); }

void SensesDef::fields(Fields& field) {
  field("metres_per_unit", metres_per_unit);
  field("daylight", daylight);
}

void set_senses(World& world, const SensesDef& definition) {
  check_settings(definition);
  systems_of(world).use<Senses>().settings = definition;
}

SensesDef senses_definition(const World& world) {
  const auto* senses = systems_of(world).find<Senses>();
  return senses != nullptr ? senses->settings : SensesDef();
}

ZoneId add_zone(World& world, const ZoneDef& definition) {
  check_zone(definition);
  auto& senses = systems_of(world).use<Senses>();
  const ZoneRecord zone{definition, ZoneId{next_fixture_id("zone", senses.zones.size(), senses.last_id)}};
  senses.zones.put(zone);
  return zone.id;
}

bool contains(const World& world, ZoneId zone) {
  const auto* senses = systems_of(world).find<Senses>();
  return senses != nullptr && senses->zones.find(static_cast<std::uint32_t>(zone)) != nullptr;
}

void remove_zone(World& world, ZoneId zone) {
  if (!contains(world, zone)) {
    refuse_fixture_id("zone", static_cast<std::uint32_t>(zone));
  }
  systems_of(world).use<Senses>().zones.erase(static_cast<std::uint32_t>(zone));
}

Fixed earshot(const World& world, const Vector3& source, Fixed loudness) {
  return open_air_earshot(world, loudness) * (echoes_at(world, source) ? tuning::echo_gain : 1);
}

bool can_hear(const World& world, const Vector3& listener, const Vector3& source, Fixed loudness) {
  const Fixed distance = length(listener - source);
  const Fixed reach = open_air_earshot(world, loudness);
  return loudness > 0 && (distance <= reach || (distance <= reach * tuning::echo_gain && echoes_at(world, source)));
}

}  // namespace pawl
