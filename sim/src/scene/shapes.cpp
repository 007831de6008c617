#include "scene/shapes.hpp"

#include <algorithm>
#include <cmath>

#include "scene/files.hpp"
#include "scene/mesh_file.hpp"
#include "scene/scene_tuning.hpp"
#include "scene/table.hpp"
#include "tuning.hpp"

namespace pawl::scene {
namespace {

constexpr double max_scale = 1e6;

Shape read_box(Table& table, MeshFiles& /*files*/) { return Box{.size = table.require<Vector3>("size")}; }

Shape read_sphere(Table& table, MeshFiles& /*files*/) { return Sphere{.radius = table.require<Fixed>("radius")}; }

template <class Round>
Shape read_upright(Table& table, MeshFiles& /*files*/) {
  return Round{.radius = table.require<Fixed>("radius"), .height = table.require<Fixed>("height")};
}

Shape read_cone(Table& table, MeshFiles& /*files*/) {
  Cone cone{.radius = table.require<Fixed>("radius"), .height = table.require<Fixed>("height")};
  table.read("top_radius", cone.top_radius);
  return cone;
}

Shape read_ramp(Table& table, MeshFiles& /*files*/) { return Ramp{.size = table.require<Vector3>("size")}; }

Outline read_outline(Table& table) {
  std::vector<OutlinePoint> points;
  for (const Entry& point : table.entry("outline").elements("a list of points, as in [[0, 0], [1, 0], [0, 1]]")) {
    const std::vector<Entry> pair = point.elements("a list of points, each two numbers as in [1.5, 0]");
    if (pair.size() != 2) {
      point.refuse("takes two numbers for each point, x and z, not " + std::to_string(pair.size()));
    }
    convert(pair[0], points.emplace_back().x);
    convert(pair[1], points.back().z);
  }
  return points;
}

Shape read_polygon(Table& table, MeshFiles& /*files*/) { return Polygon{.outline = read_outline(table)}; }

Shape read_prism(Table& table, MeshFiles& /*files*/) {
  return Prism{.outline = read_outline(table), .height = table.require<Fixed>("height")};
}

const Mesh& read_file_keys(Table& table, MeshFiles& files) {
  const Entry file = table.entry("file");
  double scale = 1;
  table.read("scale", scale);
  if (scale < 1 / max_scale || scale > max_scale) {
    table.entry("scale").refuse("must be from 0.000001 to 1000000; 0.001 reads millimetres");
  }
  return files.get(file, scale);
}

Shape read_hull(Table& table, MeshFiles& files) {
  const std::optional<Entry> listed = table.find("points");
  if (table.find("file")) {
    if (listed) {
      listed->refuse("and file are both given; a hull takes one of them");
    }
    return Hull{read_file_keys(table, files).vertices};
  }
  if (!listed) {
    table.finish();
    table.entry("kind").refuse("'hull' needs the key 'points' or 'file'");
  }
  std::vector<Vector3> points;
  for (const Entry& point : table.entry("points").elements("a list of points, as in [[0, 0, 0], [1, 0, 0]]")) {
    convert(point, points.emplace_back());
  }
  return Hull{std::move(points)};
}

Shape read_mesh(Table& table, MeshFiles& files) { return read_file_keys(table, files); }

Shape read_height_field(Table& table, MeshFiles& /*files*/) {
  constexpr std::string_view wanted = "a list of rows, as in [[0, 1], [0, 2]]";
  std::vector<Fixed> heights;
  std::size_t columns = 0;
  for (const Entry& row : table.entry("heights").elements(wanted)) {
    const std::vector<Entry> cells = row.elements(wanted);
    if (!heights.empty() && cells.size() != columns) {
      row.refuse("has a row of " + std::to_string(cells.size()) + ", where the first has " + std::to_string(columns));
    }
    if (cells.size() < 2) {
      row.refuse("needs two or more in each row");
    }
    columns = cells.size();
    for (const Entry& cell : cells) {
      convert(cell, heights.emplace_back());
    }
  }
  HeightField field{.heights = std::move(heights), .columns = static_cast<std::uint32_t>(columns)};
  table.read("spacing", field.spacing);
  return field;
}

constexpr auto kinds = std::to_array<Choice<Shape (*)(Table&, MeshFiles&)>>({
    {"box", read_box},
    {"sphere", read_sphere},
    {"capsule", read_upright<Capsule>},
    {"cylinder", read_upright<Cylinder>},
    {"cone", read_cone},
    {"ramp", read_ramp},
    {"polygon", read_polygon},
    {"prism", read_prism},
    {"hull", read_hull},
    {"mesh", read_mesh},
    {"height_field", read_height_field},
});

Part read_part(const Entry& entry, MeshFiles& files, bool in_compound) {
  Table table(entry, R"(a table, as in { kind = "box", size = [1, 1, 1] })");
  Part part{.shape = choose(table.entry("kind"), kinds)(table, files)};
  if (in_compound) {
    table.read("position", part.position);
    table.read("rotation", part.rotation);
  }
  table.finish();
  return part;
}

/// One correctly rounded product for each coordinate, so the same bits on every machine.
Mesh scaled(const Mesh& mesh, double scale) {
  // Far beyond what the world accepts, and within what a Fixed holds.
  constexpr double largest_raw = 0x1p60;
  std::vector<Vector3> vertices(mesh.vertices.begin(), mesh.vertices.end());
  for (Vector3& vertex : vertices) {
    for (int axis = 0; axis < 3; ++axis) {
      const double raw = static_cast<double>(vertex[axis].raw()) * scale;
      vertex[axis] = Fixed::from_raw(std::llround(std::clamp(raw, -largest_raw, largest_raw)));
    }
  }
  return {std::move(vertices), mesh.triangles};
}

bool is_very_large(const Mesh& mesh) {
  const Bounds bounds = bounds_of(mesh);
  const Vector3 size = bounds.max - bounds.min;
  return std::max({size.x, size.y, size.z}) > limits::largest_moving_body;
}

}  // namespace

const Mesh& MeshFiles::get(const Entry& file, double scale) {
  std::string name;
  convert(file, name);
  try {
    Scales& scales = scales_of(name);
    if (!scales.contains(scale)) {
      keep(scales, scale, scaled(scales.at(1), scale));
    }
    return scales.at(scale);
  } catch (const InputError& cause) {
    file.refuse(cause.what());
  }
}

MeshFiles::Scales& MeshFiles::scales_of(const std::string& name) {
  Scales*& named = by_name_[name];
  if (named == nullptr) {
    const std::filesystem::path path = find_file(folder_, name);
    std::error_code error;
    const std::filesystem::path real_path = std::filesystem::canonical(path, error);
    Scales& scales = by_path_[error ? path : real_path];
    if (scales.empty()) {
      keep(scales, 1, read_mesh_file(path).mesh);
    }
    named = &scales;
  }
  return *named;
}

void MeshFiles::keep(Scales& scales, double scale, Mesh mesh) {
  vertices_ += mesh.vertices.size();
  if (vertices_ > limits::scene_vertices) {
    throw InputError("takes the scene's meshes beyond " + std::to_string(limits::scene_vertices) + " vertices");
  }
  scales.emplace(scale, std::move(mesh));
}

Shape read_shape(const Entry& entry, MeshFiles& files) {
  if (!std::holds_alternative<List>(entry.value.content)) {
    return read_part(entry, files, false).shape;
  }
  std::vector<Part> parts;
  for (const Entry& part : entry.elements("a list")) {
    parts.push_back(read_part(part, files, true));
  }
  return Compound{std::move(parts)};
}

void blame_shape(const Entry& entry, const DefinitionError& error, MeshFiles& files) {
  const Value& shape = error.part ? std::get<List>(entry.value.content)[*error.part] : entry.value;
  const std::string_view key = error.key();
  if (std::holds_alternative<Members>(shape.content)) {
    Table table({entry.key, shape});
    const std::optional<Entry> file = table.find("file");
    if (file && (key == "shape" || key == "points" || key == "vertices" || key == "triangles")) {
      const bool may_be_units = !table.find("scale") && is_very_large(files.get(*file, 1));
      file->refuse(in_quotes(std::get<std::string>(file->value.content)) + ": its " + error.what() +
                   (may_be_units ? "; if it is in millimetres, add scale = 0.001" : ""));
    }
  }
  if (error.part) {
    throw Mistake(line_of_key(shape, key), error.what() + (", in part " + std::to_string(*error.part + 1)));
  }
}

}  // namespace pawl::scene
