// All of a world's water state.
#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "state/shared_table.hpp"
#include "systems/system.hpp"
#include "water/surface.hpp"

namespace pawl {

/// What the events have last said of the body with one index.
struct Wetness {
  enum class Level : std::uint8_t { dry, wet, under };

  std::uint32_t generation = 0;
  Level level = Level::dry;
  /// None while it is dry.
  WaterId water{};
  /// Set while a dry body is about to splash, since the water may stop it within the step.
  Fixed falling_speed{};

  [[nodiscard]] std::uint64_t hash() const;
  void fields(Fields& field);

  friend bool operator==(const Wetness&, const Wetness&) = default;
};

/// For how long a wet body that is awake has stayed near one pose of its centre of mass.
struct Lull {
  std::uint32_t index = 0;
  std::uint32_t ticks = 0;
  Pose pose{};

  void fields(Fields& field);
};

class WaterSystem : public SystemOf<WaterSystem, SystemKind::water> {
 public:
  /// In order of id. Valid until `set_pools`.
  [[nodiscard]] std::span<const Pool> pools() const;
  void set_pools(std::vector<Pool> pools);
  /// Of the pools that hold any liquid.
  [[nodiscard]] std::vector<Surface> surfaces(const World& world, Surface::Moment moment) const;
  /// In ticks, for the body with an index.
  [[nodiscard]] std::uint32_t lull_of(std::uint32_t index) const;

  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;
  void present(const World& world, Frame& frame) const override;

  std::uint32_t last_id = 0;
  /// The oldest first.
  std::vector<Ring> rings;
  std::vector<WaterEvent> events;
  /// By body index, up to the last that has been wet.
  SharedTable<Wetness> wetness;
  /// In order of index.
  std::vector<Lull> lulls;

 private:
  /// They change seldom, so copies of a world share them.
  std::shared_ptr<const std::vector<Pool>> pools_;
  std::uint64_t pools_hash_ = 0;
};

/// Null if the world has never had water.
inline const WaterSystem* water_of(const World& world) { return systems_of(world).find<WaterSystem>(); }

/// Adds the events of the bodies that moved in the last step.
void report_wetness(const World& world, WaterSystem& system);
void track_lulls(const World& world, WaterSystem& system);

}  // namespace pawl
