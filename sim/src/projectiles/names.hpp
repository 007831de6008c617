#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "pawl/sim/projectile.hpp"

namespace pawl::flight {

/// The names of the few projectiles that have one. Copies share them until one writes.
class Names {
 public:
  struct Entry {
    ProjectileId id{};
    std::string name{};

    void fields(Fields& field);
  };

  /// In order of id.
  [[nodiscard]] std::span<const Entry> entries() const { return entries_ ? *entries_ : std::span<const Entry>(); }
  [[nodiscard]] std::uint64_t hash() const { return hash_; }
  /// Empty if it has none.
  [[nodiscard]] std::string of(ProjectileId id) const;

  /// The id must be the highest so far.
  void add(Entry entry);
  /// The ids are in order.
  void forget(std::span<const ProjectileId> ids);

 private:
  std::vector<Entry>& own();

  std::shared_ptr<std::vector<Entry>> entries_;
  std::uint64_t hash_ = 0;
};

}  // namespace pawl::flight
