#include "water/water_system.hpp"

#include <utility>

#include "systems/phases.hpp"
#include "tuning.hpp"
#include "water/water_tuning.hpp"

namespace pawl {
namespace {

constexpr Colour ice_tint{205, 232, 245};

struct SavedWater {
  std::uint32_t last_id = 0;
  std::vector<Pool> pools{};
  std::vector<Ring> rings{};
  std::vector<WaterEvent> events{};
  std::vector<Wetness> wetness{};
  std::vector<Lull> lulls{};

  void fields(Fields& field) {
    field("last_id", last_id);
    field("pools", pools);
    field("rings", rings);
    field("events", events);
    field("bodies", wetness);
    field("lulls", lulls);
  }
};

template <class Record>
std::uint64_t hash_each(const std::vector<Record>& records) {
  std::uint64_t hash = 0;
  for (const Record& record : records) {
    hash = hash_words({hash, hash_fields(record)});
  }
  return hash;
}

void check_pools(const SavedWater& saved) {
  if (saved.pools.size() > limits::pools) {
    refuse_snapshot("it has too many pools of water");
  }
  WaterId previous{};
  for (const Pool& pool : saved.pools) {
    try {
      check(pool.definition);
    } catch (const DefinitionError& error) {
      refuse_snapshot(std::string("a pool's ") + error.what());
    }
    if (pool.id <= std::exchange(previous, pool.id) || pool.id > WaterId{saved.last_id}) {
      refuse_snapshot("its pools of water are out of order");
    }
    if (!pool.is_frozen() && !(pool.ice.empty() && pool.held.empty())) {
      refuse_snapshot("it has ice on warm water");
    }
    if (std::ranges::any_of(saved.pools, [&](const Pool& other) {
          return other.id != pool.id && share_volume(other.region(), pool.region());
        })) {
      refuse_snapshot("its pools of water overlap");
    }
  }
}

void check_rest(const SavedWater& saved) {
  const auto is_sound = [&](const Ring& ring) {
    const auto pool = std::ranges::find(saved.pools, ring.water, &Pool::id);
    return pool != saved.pools.end() && !pool->is_frozen() && abs(ring.height) <= limits::ring_height &&
           std::max(abs(ring.x), abs(ring.z)) <= 2 * limits::position && ring.radius >= 0 && ring.radius < ring.reach();
  };
  if (saved.rings.size() > limits::rings || !std::ranges::all_of(saved.rings, is_sound)) {
    refuse_snapshot("a ring on its water is out of range");
  }
  if (std::ranges::any_of(saved.events, [](const WaterEvent& event) { return event.kind > WaterEvent::Kind::left; })) {
    refuse_snapshot("a water event is of no known kind");
  }
  if (saved.wetness.size() > limits::bodies ||
      std::ranges::any_of(saved.wetness, [](const Wetness& body) { return body.level > Wetness::Level::under; })) {
    refuse_snapshot("its list of wet bodies is out of range");
  }
  if (std::ranges::adjacent_find(saved.lulls, std::ranges::greater_equal(), &Lull::index) != saved.lulls.end()) {
    refuse_snapshot("its list of still bodies in water is out of order");
  }
}

}  // namespace

std::uint64_t Wetness::hash() const {
  return hash_words({generation, static_cast<std::uint8_t>(level), static_cast<std::uint32_t>(water),
                     static_cast<std::uint64_t>(falling_speed.raw())});
}

void Wetness::fields(Fields& field) {
  field("generation", generation);
  field("level", level);
  field("water", water);
  field("falling_speed", falling_speed);
}

void WaterEvent::fields(Fields& field) {
  field("kind", kind);
  field("water", water);
  field("body", body);
  field("position", position);
  field("speed", speed);
}

std::span<const Pool> WaterSystem::pools() const { return pools_ ? *pools_ : std::span<const Pool>(); }

void WaterSystem::set_pools(std::vector<Pool> pools) {
  pools_hash_ = hash_each(pools);
  pools_ = std::make_shared<const std::vector<Pool>>(std::move(pools));
}

std::vector<Surface> WaterSystem::surfaces(const World& world, Surface::Moment moment) const {
  std::vector<Surface> all;
  all.reserve(pools().size());
  for (const Pool& pool : pools()) {
    if (pool.has_liquid()) {
      all.emplace_back(pool, rings, world, moment);
    }
  }
  return all;
}

std::uint64_t WaterSystem::hash() const {
  return hash_words({last_id, pools_hash_, hash_each(rings), hash_each(events), wetness.hash(), hash_block(lulls)});
}

void WaterSystem::save(Columns& columns, const std::string& prefix) const {
  SavedWater saved{
      .last_id = last_id, .pools = {pools().begin(), pools().end()}, .rings = rings, .events = events, .lulls = lulls};
  saved.wetness.reserve(wetness.size());
  for (std::uint32_t index = 0; index < wetness.size(); ++index) {
    saved.wetness.push_back(wetness[index]);
  }
  write_columns(columns, prefix, detail::FieldList(saved));
}

void WaterSystem::load(const Columns& columns, const std::string& prefix, const World& world) {
  SavedWater saved;
  read_columns(columns, prefix, detail::FieldList(saved));
  check_pools(saved);
  check_rest(saved);
  for (Pool& pool : saved.pools) {
    pool.derive(world.definition());
  }
  last_id = saved.last_id;
  set_pools(std::move(saved.pools));
  rings = std::move(saved.rings);
  events = std::move(saved.events);
  lulls = std::move(saved.lulls);
  for (const Wetness& body : saved.wetness) {
    wetness.push_back(body);
  }
}

void WaterSystem::present(const World& world, Frame& frame) const {
  for (const Pool& pool : pools()) {
    frame.waters.push_back(Surface(pool, rings, world, Surface::Moment::now).water());
    for (const BodyId sheet : pool.ice) {
      if (Item* item = frame.find(item_of(sheet))) {
        item->look.tint = ice_tint;
      }
    }
    for (const BodyId body : pool.held) {
      if (Item* item = frame.find(item_of(body))) {
        item->scenery = false;
      }
    }
  }
  for (const WaterEvent& event : events) {
    if (event.kind == WaterEvent::Kind::splash) {
      frame.effects.push_back({Effect::Kind::splash, item_of(event.body), event.position, event.speed});
    }
  }
}

std::unique_ptr<System> make_water() { return std::make_unique<WaterSystem>(); }

}  // namespace pawl
