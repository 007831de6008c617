#pragma once

#include <filesystem>
#include <map>
#include <utility>

#include "pawl/sim/body.hpp"
#include "scene/values.hpp"

namespace pawl::scene {

/// The mesh files of one scene. Each is read once, and all that use it at one scale share the result.
class MeshFiles {
 public:
  explicit MeshFiles(std::filesystem::path folder) : folder_(std::move(folder)) {}

  /// A file with vertices and no faces gives no triangles. Throws Mistake.
  const Mesh& get(const Entry& file, double scale);

 private:
  using Scales = std::map<double, Mesh>;

  Scales& scales_of(const std::string& name);
  void keep(Scales& scales, double scale, Mesh mesh);

  std::filesystem::path folder_;
  std::map<std::filesystem::path, Scales> by_path_;
  /// As the scene spells them.
  std::map<std::string, Scales*> by_name_;
  std::size_t vertices_ = 0;
};

/// From { kind = "...", ... }, or from a list of those for a compound. The world checks the sizes.
Shape read_shape(const Entry& entry, MeshFiles& files);

/// Throws a Mistake for the line at fault, if the error is about one of the shape's parts or files.
void blame_shape(const Entry& entry, const DefinitionError& error, MeshFiles& files);

}  // namespace pawl::scene
