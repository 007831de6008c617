// What a world holds beside its rigid bodies: water, platforms and the like. A system is made on first use, so a world
// pays nothing for those that it lacks.
#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "pawl/sim/frame.hpp"
#include "pawl/sim/world.hpp"
#include "state/columns.hpp"
#include "state/hashing.hpp"

namespace pawl {

/// These values are part of item ids, so they last.
enum class SystemKind : std::uint8_t {
  projectiles,
  particles,
  mechanisms,
  water,
  platforms,
  lights,
  triggers,
  teleporters,
  jump_pads,
  characters,
  breaking,
  senses,
};

inline constexpr std::size_t system_count = 12;

/// Above every body's item and below a game's own. The number must be under 2^56.
constexpr ItemId item_of(SystemKind kind, std::uint64_t number) {
  return ItemId{(std::uint64_t{static_cast<std::uint8_t>(kind)} + 1) << 56 | number};
}

class System {
 public:
  virtual ~System() = default;

  /// Reuses the other's buffers, if there is one.
  virtual void copy_to(std::unique_ptr<System>& other) const = 0;
  [[nodiscard]] virtual std::uint64_t hash() const = 0;
  virtual void save(Columns& columns, const std::string& prefix) const = 0;
  /// The world has its bodies and the systems of earlier kinds. Checks everything, and throws InputError.
  virtual void load(const Columns& columns, const std::string& prefix, const World& world) = 0;

  /// Both add to what is there. Items may come in any order.
  virtual void present(const World& /*world*/, Frame& /*frame*/) const {}
  virtual void mark(const World& /*world*/, std::vector<Marker>& /*markers*/) const {}

 protected:
  System() = default;
  System(const System&) = default;
  System& operator=(const System&) = default;
};

template <class Derived, SystemKind Kind>
class SystemOf : public System {
 public:
  static constexpr SystemKind kind = Kind;

  void copy_to(std::unique_ptr<System>& other) const final {
    if (other) {
      static_cast<Derived&>(*other) = static_cast<const Derived&>(*this);
    } else {
      other = std::make_unique<Derived>(static_cast<const Derived&>(*this));
    }
  }

 private:
  friend Derived;
  SystemOf() = default;
};

class Systems {
 public:
  Systems() = default;
  Systems(const Systems& other) { *this = other; }
  Systems& operator=(const Systems& other);
  ~Systems() = default;

  /// Null until its first use.
  template <class Derived>
  [[nodiscard]] const Derived* find() const {
    return static_cast<const Derived*>(systems_[static_cast<std::size_t>(Derived::kind)].get());
  }
  template <class Derived>
  Derived* find() {
    return static_cast<Derived*>(systems_[static_cast<std::size_t>(Derived::kind)].get());
  }

  template <class Derived>
  Derived& use() {
    std::unique_ptr<System>& system = systems_[static_cast<std::size_t>(Derived::kind)];
    if (!system) {
      system = std::make_unique<Derived>();
    }
    return static_cast<Derived&>(*system);
  }

  [[nodiscard]] std::uint64_t hash() const;
  void save(Columns& columns) const;
  void load(const Columns& columns, const World& world);
  void present(const World& world, Frame& frame) const;
  void mark(const World& world, std::vector<Marker>& markers) const;

 private:
  std::array<std::unique_ptr<System>, system_count> systems_;
};

Systems& systems_of(World& world);
const Systems& systems_of(const World& world);

}  // namespace pawl
