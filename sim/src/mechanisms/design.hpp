// What never changes in a mechanism. Copies of a world share it.
#pragma once

#include <memory>

#include "mechanisms/tracking.hpp"
#include "pawl/sim/mechanism.hpp"

namespace pawl::mechanisms {

/// What a snapshot holds. The script is compiled again on loading, which checks it too.
struct Blueprint {
  struct Image {
    /// As the script names it.
    std::string name{};
    Picture picture{};

    void fields(Fields& field);
  };
  struct Link {
    std::uint32_t thing = 0;
    BodyId body{};

    void fields(Fields& field);
  };

  std::string name{};
  std::string script{};
  Origin origin{};
  bool mounted = false;
  /// From the script's coordinates to the world's. For a diagram these only decide where it is drawn.
  Pose pose{};
  Fixed scale = 1;
  /// What a diagram keeps in view.
  Bounds region{};
  std::vector<Image> images{};
  std::vector<Link> links{};

  void fields(Fields& field);

  /// Null if the thing is drawn as a bar.
  [[nodiscard]] const Picture* picture_of(const Thing& thing) const;
};

/// How one thing is drawn, about its centre and in metres.
struct Figure {
  Look body{};
  Vector3 body_offset{};
  /// None on a picture.
  std::optional<Look> pins{};
};

struct Design {
  Blueprint blueprint{};
  Program program{};
  /// By thing.
  std::vector<Figure> figures{};
  /// In metres, from each thing to the one in front of it.
  Fixed layer_depth{};
  /// Of all that can change a later tick or a marker.
  std::uint64_t hash = 0;

  /// Of a thing's centre, in the world.
  [[nodiscard]] Pose pose_of(const Placement& placement) const;
  [[nodiscard]] Vector3 to_world(const Triple& vector) const;
};

/// The number is the mechanism's place in its world. Throws DefinitionError and MechanismError.
std::shared_ptr<const Design> make_design(const MechanismDef& definition, const World& world, std::size_t number);
/// Throws InputError.
std::shared_ptr<const Design> load_design(Blueprint blueprint, std::uint32_t tick_rate);

}  // namespace pawl::mechanisms
