// The world's projectiles as state, and the public functions on them.
#include <algorithm>

#include "projectiles/checks.hpp"
#include "projectiles/flight.hpp"
#include "projectiles/names.hpp"
#include "projectiles/projectiles_tuning.hpp"
#include "systems/phases.hpp"
#include "systems/system.hpp"
#include "tuning.hpp"

namespace pawl {
namespace {

using flight::Phase;
using flight::Projectile;

/// Ids stay under this, to be part of an item's.
constexpr std::uint64_t id_limit = std::uint64_t{1} << 55;

ItemId item_of(ProjectileId id) { return item_of(SystemKind::projectiles, static_cast<std::uint64_t>(id)); }

ProjectileState public_state(const Projectile& projectile) {
  return {projectile.id, projectile.position, projectile.velocity, projectile.phase == Phase::resting};
}

Effect effect_of(const World& world, const ProjectileEvent& hit) {
  Effect effect{Effect::Kind::shot, item_of(hit.projectile), hit.point, hit.speed, hit.direction};
  if (world.contains(hit.body)) {
    const Pose pose = world.pose(hit.body);
    const Quaternion back = inverse(pose.rotation);
    effect.spot = Spot{pawl::item_of(hit.body), rotate(back, hit.point - pose.position), rotate(back, hit.normal)};
  }
  return effect;
}

struct SavedProjectiles {
  std::uint64_t launched = 0;
  std::vector<Projectile> all{};
  std::vector<flight::Names::Entry> names{};
  flight::News news{};

  void fields(Fields& field) {
    field("launched", launched);
    field("all", all);
    field("names", names);
    field("hits", news.hits);
    field("jumps", news.jumps);
  }
};

class Projectiles final : public SystemOf<Projectiles, SystemKind::projectiles> {
 public:
  [[nodiscard]] std::span<const Projectile> all() const { return all_; }
  [[nodiscard]] std::span<const ProjectileEvent> events() const { return news_.hits; }

  [[nodiscard]] const Projectile* find(ProjectileId id) const {
    const auto found = std::ranges::lower_bound(all_, id, {}, &Projectile::id);
    return found != all_.end() && found->id == id ? &*found : nullptr;
  }

  ProjectileId add(Projectile projectile, const std::string& name) {
    if (all_.size() >= limits::projectiles) {
      throw DefinitionError("projectile", "is one too many: a world holds " + std::to_string(limits::projectiles));
    }
    projectile.id = ProjectileId{++launched_};
    all_.push_back(projectile);
    names_.add({projectile.id, name});
    return projectile.id;
  }

  void remove(ProjectileId id) {
    all_.erase(std::ranges::lower_bound(all_, id, {}, &Projectile::id));
    names_.forget({&id, 1});
  }

  void kick(TickNumber now, const Kick& gain_of) {
    for (Projectile& projectile : all_) {
      const Vector3 gain = projectile.first_tick <= now ? gain_of(projectile.speck()) : Vector3{};
      if (gain != Vector3{}) {
        projectile.velocity = limited(projectile.velocity + gain, limits::speed);
        projectile.phase = Phase::flying;
      }
    }
  }

  void step(World& world) {
    news_.hits.clear();
    news_.jumps.clear();
    const TickNumber tick = world.tick();
    std::optional<flight::Flight> flight;
    std::vector<ProjectileId> ended;
    std::size_t kept = 0;
    for (Projectile& projectile : all_) {
      if (projectile.first_tick < tick && tick <= projectile.last_tick) {
        (flight ? *flight : flight.emplace(world, news_, checked_)).advance(projectile);
      }
      if (tick > projectile.last_tick || !is_in_range(projectile.position)) {
        ended.push_back(projectile.id);
      } else if (Projectile& place = all_[kept++]; &place != &projectile) {
        place = projectile;
      }
    }
    all_.resize(kept);
    names_.forget(ended);
  }

  [[nodiscard]] std::uint64_t hash() const override {
    return hash_words({launched_, hash_block(all_), names_.hash(), hash_block(news_.hits), hash_block(news_.jumps)});
  }

  void save(Columns& columns, const std::string& prefix) const override {
    const SavedProjectiles saved{launched_, all_, {names_.entries().begin(), names_.entries().end()}, news_};
    write_columns(columns, prefix, detail::FieldList(saved));
  }

  void load(const Columns& columns, const std::string& prefix, const World& /*world*/) override {
    SavedProjectiles saved;
    read_columns(columns, prefix, detail::FieldList(saved));
    launched_ = saved.launched;
    all_ = std::move(saved.all);
    news_ = std::move(saved.news);
    check_loaded();
    ProjectileId last{};
    for (flight::Names::Entry& entry : saved.names) {
      if (entry.id <= std::exchange(last, entry.id) || find(entry.id) == nullptr) {
        refuse_snapshot("a name belongs to no projectile");
      }
      flight::check_name(entry.name);
      names_.add(std::move(entry));
    }
  }

  void present(const World& world, Frame& frame) const override {
    for (const Projectile& projectile : all_) {
      if (projectile.first_tick <= world.tick()) {
        frame.items.push_back({.id = item_of(projectile.id),
                               .name = names_.of(projectile.id),
                               .look = {.shape = Sphere{projectile.radius}, .material = Material::metal},
                               .pose = {.position = projectile.position}});
      }
    }
    // An effect is known by its source, so only a projectile's first hit and first jump of the tick make one.
    ProjectileId last{};
    for (const ProjectileEvent& event : news_.hits) {
      if (std::exchange(last, event.projectile) != event.projectile) {
        frame.effects.push_back(effect_of(world, event));
      }
    }
    last = {};
    for (const flight::Jump& jump : news_.jumps) {
      if (std::exchange(last, jump.projectile) != jump.projectile) {
        frame.effects.push_back({Effect::Kind::teleport, item_of(jump.projectile), jump.position, jump.gate_radius});
      }
    }
  }

  void mark(const World& world, std::vector<Marker>& markers) const override {
    for (const auto& [id, name] : names_.entries()) {
      if (const Projectile& projectile = *find(id); projectile.first_tick <= world.tick()) {
        markers.push_back({.name = name,
                           .pose = {.position = projectile.position},
                           .velocity = projectile.velocity,
                           .awake = projectile.phase != Phase::resting});
      }
    }
  }

 private:
  void check_loaded() const {
    ProjectileId last{};
    for (const Projectile& projectile : all_) {
      if (projectile.id <= std::exchange(last, projectile.id) || projectile.phase > Phase::resting) {
        refuse_snapshot("its projectiles are out of order, or in an unknown phase");
      }
      flight::check(projectile);
    }
    if (last > ProjectileId{launched_} || launched_ >= id_limit || all_.size() > limits::projectiles) {
      refuse_snapshot("its projectiles are miscounted");
    }
    for (const ProjectileEvent& event : news_.hits) {
      if (event.projectile > ProjectileId{launched_} || event.damage < 0 || event.damage > limits::projectile_damage) {
        refuse_snapshot("a projectile's hit is out of range");
      }
    }
  }

  std::uint64_t launched_ = 0;
  /// In order of id.
  std::vector<Projectile> all_;
  flight::Names names_;
  flight::News news_;
  /// It only saves work, and is not state.
  std::optional<std::uint64_t> checked_;
};

const Projectile* find_projectile(const World& world, ProjectileId id) {
  const auto* system = systems_of(world).find<Projectiles>();
  return system != nullptr ? system->find(id) : nullptr;
}

const Projectile& existing(const World& world, ProjectileId id) {
  const Projectile* found = find_projectile(world, id);
  if (found == nullptr) {
    throw InputError("no projectile has id " + std::to_string(static_cast<std::uint64_t>(id)));
  }
  return *found;
}

}  // namespace

ProjectileId launch(World& world, const ProjectileDef& definition) {
  const Projectile made = flight::projectile_of(definition, world.tick(), world.definition().tick_rate);
  return systems_of(world).use<Projectiles>().add(made, definition.name);
}

bool contains(const World& world, ProjectileId projectile) { return find_projectile(world, projectile) != nullptr; }

ProjectileState projectile_state(const World& world, ProjectileId projectile) {
  return public_state(existing(world, projectile));
}

void remove_projectile(World& world, ProjectileId projectile) {
  const ProjectileId id = existing(world, projectile).id;
  systems_of(world).use<Projectiles>().remove(id);
}

std::vector<ProjectileState> projectiles(const World& world) {
  std::vector<ProjectileState> states;
  if (const auto* system = systems_of(world).find<Projectiles>()) {
    for (const Projectile& projectile : system->all()) {
      if (projectile.first_tick <= world.tick()) {
        states.push_back(public_state(projectile));
      }
    }
  }
  return states;
}

std::span<const ProjectileEvent> projectile_events(const World& world) {
  const auto* system = systems_of(world).find<Projectiles>();
  return system != nullptr ? system->events() : std::span<const ProjectileEvent>();
}

void kick_projectiles(World& world, const Kick& kick) {
  if (auto* system = systems_of(world).find<Projectiles>()) {
    system->kick(world.tick(), kick);
  }
}

void fly_projectiles(World& world) {
  if (auto* system = systems_of(world).find<Projectiles>()) {
    system->step(world);
  }
}

std::unique_ptr<System> make_projectiles() { return std::make_unique<Projectiles>(); }

}  // namespace pawl
