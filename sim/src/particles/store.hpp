// The world's particles as state. store.cpp edits and saves them, groups.cpp steps them, and show.cpp presents them.
#pragma once

#include <memory>
#include <span>
#include <vector>

#include "particles/layout.hpp"
#include "projectiles/speck.hpp"
#include "systems/system.hpp"

namespace pawl::flight {
class Obstacles;
}

namespace pawl::verlet {

class Store final : public SystemOf<Store, SystemKind::particles> {
 public:
  [[nodiscard]] std::optional<std::uint32_t> find(ParticleId id) const;
  [[nodiscard]] ParticleState state_of(std::uint32_t index) const;
  [[nodiscard]] const std::string& name_of(std::uint32_t index) const { return particles_[index].name; }

  /// Throws DefinitionError unless so many more fit.
  void check_room(std::size_t particles, std::size_t links) const;
  // What these take has been checked.
  ParticleId add(const ParticleDef& definition);
  void add(Link link);
  void set_pin(std::uint32_t index, const std::optional<Pin>& pin);
  void remove_links(std::uint32_t a, std::uint32_t b);
  /// The indices are in order, each once.
  void remove(std::span<const std::uint32_t> indices);
  /// The rest of its group follows in the next step.
  Mover& wake(std::uint32_t index);

  /// Pinned particles are left alone.
  void kick(const Kick& gain_of);

  void step(const World& world);

  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;
  void present(const World& world, Frame& frame) const override;
  void mark(const World& world, std::vector<Marker>& markers) const override;

 private:
  [[nodiscard]] const Mover* mover_of(std::uint32_t index) const;
  template <class Predicate>
  void remove_links_if(const Predicate& goes);
  void check_loaded() const;

  const Layout& layout();
  void drop_lost_pins(const World& world);
  bool is_disturbed(const World& world, const Group& group, flight::Obstacles& obstacles) const;
  /// Returns whether it did.
  bool put_to_rest(const World& world, const Group& group, std::span<const Mover> movers, flight::Obstacles& obstacles);
  Mover lift(std::uint32_t index);

  SharedTable<Particle> particles_;
  SharedTable<Link> links_;
  std::uint64_t links_made_ = 0;
  /// In order of index.
  std::vector<Mover> awake_;

  // These follow from the rest. No place below the first is free, and the layout is null after a change.
  std::uint32_t first_free_ = 0;
  std::uint32_t count_ = 0;
  std::shared_ptr<const Layout> layout_;
};

}  // namespace pawl::verlet
