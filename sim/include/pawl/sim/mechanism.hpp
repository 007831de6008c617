// Machines whose motion follows from constraints. docs/mechanisms.md describes the language.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "pawl/sim/frame.hpp"

namespace pawl {

class World;

/// A kinematic body that keeps the pose, relative to a thing, that it has when the thing appears.
struct DrivenBody {
  std::string thing{};
  BodyId body{};
};

/// Where a script's origin and axes lie in the world.
struct MechanismMount {
  Vector3 position{};
  Quaternion rotation{};
  /// Metres for each of the script's units. By default, what its `unit` says, or else 1.
  std::optional<Fixed> scale{};
  std::vector<DrivenBody> drives{};
};

struct MechanismDef {
  /// If there is one, markers are named "NAME.Thing.Anchor".
  std::string name{};
  /// In UTF-8.
  std::string script{};
  /// Where the script is from, for messages. Neither is hashed, nor are the script's comments and layout.
  std::string file = "script";
  std::uint32_t first_line = 1;
  /// With none, frames show it as a diagram, and its markers are in the script's own unit.
  std::optional<MechanismMount> mount{};
  /// Asked once for each picture that the script names. A thing with no pixels is drawn as a bar.
  std::function<Picture(const std::string& name, std::uint32_t line)> find_picture{};
};

/// A mistake in a script. The message is "FILE:LINE: cause".
class MechanismError : public InputError {
 public:
  MechanismError(const std::string& file, std::uint32_t line, const std::string& cause)
      : InputError(file + ':' + std::to_string(line) + ": " + cause), line_(line) {}

  [[nodiscard]] std::uint32_t line() const { return line_; }

 private:
  std::uint32_t line_;
};

/// Its time starts now, and each anchor is one of `World::markers`. Throws DefinitionError, or MechanismError, which
/// includes having no solution at time 0. The world is then unchanged.
void add_mechanism(World& world, const MechanismDef& definition);

/// A mechanism that meets a time with no solution stops for good, and the world steps on. This tells of the first one
/// that has stopped, as "FILE:LINE: no solution at 2 s (tick 120): cause".
std::optional<std::string> mechanism_failure(const World& world);

}  // namespace pawl
