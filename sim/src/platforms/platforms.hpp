#pragma once

#include "platforms/roster.hpp"
#include "platforms/route.hpp"
#include "systems/system.hpp"

namespace pawl {

struct Platform {
  BodyId body{};
  Sealed<Route> route{};
  Progress progress{};
  /// Both are of the last step.
  Fixed squeeze{};
  bool blocked = false;

  /// By index, so that a path whose body went while it was idle gives way to the next in that slot.
  [[nodiscard]] std::uint32_t key() const { return body.index; }
  [[nodiscard]] std::uint64_t hash() const;
  void fields(Fields& field);
};

/// A kinematic body, and a dynamic one that it squeezes.
struct Pinch {
  BodyId platform{};
  BodyId body{};

  friend constexpr auto operator<=>(const Pinch&, const Pinch&) = default;
  void fields(Fields& field);
};

struct PlatformActivity {
  /// The keys of the platforms that are not idle, in order. A step looks at no others.
  std::vector<std::uint32_t> busy{};
  std::vector<CrushEvent> crushes{};
  /// In order: the pairs that do not collide until they are clear of each other.
  std::vector<Pinch> overruns{};

  void fields(Fields& field);
};

class Platforms final : public SystemOf<Platforms, SystemKind::platforms>, public PlatformActivity {
 public:
  [[nodiscard]] std::uint64_t hash() const override;
  void save(Columns& columns, const std::string& prefix) const override;
  void load(const Columns& columns, const std::string& prefix, const World& world) override;

  Roster<Platform> roster;
  /// What the paths pinch in this step. It is empty between steps.
  std::vector<Pinch> pinches;
};

/// Null unless the body is there, is kinematic and has a path.
const Platform* platform_of(const World& world, BodyId body);

}  // namespace pawl
