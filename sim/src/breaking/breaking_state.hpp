#pragma once

#include <vector>

#include "breaking/fragment.hpp"
#include "breaking/health_table.hpp"
#include "systems/system.hpp"

namespace pawl::wrecking {

struct BreakingEvents {
  std::vector<DamageEvent> damages{};
  std::vector<BreakEvent> breaks{};
  std::vector<BlastEvent> blasts{};

  void fields(Fields& field);
};

struct Fuse {
  BodyId body{};
  /// The step that leads to this tick sets it off.
  TickNumber due = 0;

  void fields(Fields& field);
};

/// A body that bears more than its limit, and for how many steps it has.
struct Overload {
  BodyId body{};
  std::uint32_t ticks = 0;

  void fields(Fields& field);
};

/// What is going on. All of it is empty while nothing is.
struct BreakingActivity {
  /// Those of the last step, and those since, which the next step will report.
  BreakingEvents events{};
  BreakingEvents coming{};
  /// By tick, and then in the order of lighting.
  std::vector<Fuse> fuses{};
  std::vector<Overload> overloads{};
  /// What a platform trapped in the last step.
  std::vector<BodyId> crushed{};
  /// The oldest first.
  std::vector<Fragment> fragments{};
  std::uint64_t next_fragment = 0;
  /// How many were asked for since the last step.
  std::uint32_t new_fragments = 0;

  void fields(Fields& field);
};

class Breaking final : public SystemOf<Breaking, SystemKind::breaking> {
 public:
  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;
  void present(const World& world, Frame& frame) const override;

  HealthTable table;
  BreakingActivity now;
};

}  // namespace pawl::wrecking
