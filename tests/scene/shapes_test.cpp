// Shapes in scenes, and the mesh files that they name.
#include <gmock/gmock.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdlib>
#include <fstream>
#include <numbers>
#include <string>

#include "pawl/sim/scene.hpp"

namespace pawl {
namespace {

using testing::AllOf;
using testing::HasSubstr;

using Point = std::array<int, 3>;

constexpr std::array<Point, 4> corners{{{0, 0, 0}, {4, 0, 0}, {0, 2, 0}, {0, 0, 3}}};
constexpr std::array<Triangle, 4> faces{{{0, 2, 1}, {0, 1, 3}, {0, 3, 2}, {1, 2, 3}}};
const std::string obj_vertices = "v 0 0 0\nv 4 0 0\nv 0 2 0\nv 0 0 3\n";
const std::string obj_faces = "f 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n";
const std::string obj = obj_vertices + obj_faces;

std::string edited(std::string text, std::string_view old, std::string_view by) {
  for (std::size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + by.size())) {
    text.replace(at, old.size(), by);
  }
  return text;
}

std::string text_stl() {
  std::string text = "solid vertex of endsolid\n";
  for (const Triangle& face : faces) {
    text += "facet normal nan nan nan\n outer loop\n";
    for (const std::uint32_t corner : face) {
      text += "  vertex";
      for (const int coordinate : corners[corner]) {
        text += " +" + std::to_string(coordinate) + "0.0E-001";
      }
      text += '\n';
    }
    text += " endloop\nendfacet\n";
  }
  return text + "endsolid";
}

std::string binary_stl(std::uint32_t stated = 4, float factor = 1) {
  std::string bytes = "solid" + std::string(75, ' ');
  const auto append = [&](std::uint32_t word) {
    for (int shift = 0; shift < 32; shift += 8) {
      bytes += static_cast<char>(word >> shift);
    }
  };
  append(stated);
  for (const Triangle& face : faces) {
    bytes.append(12, '\0');
    for (const std::uint32_t corner : face) {
      for (const int coordinate : corners[corner]) {
        append(std::bit_cast<std::uint32_t>(static_cast<float>(coordinate) * factor));
      }
    }
    bytes.append(2, '\0');
  }
  return bytes;
}

double real(Fixed value) { return static_cast<double>(value.raw()) / 0x1p32; }

class SceneShapes : public testing::Test {
 protected:
  SceneShapes() {
    std::string name = testing::TempDir() + "pawl-meshes-XXXXXX";
    folder = mkdtemp(name.data());
  }
  ~SceneShapes() override { std::filesystem::remove_all(folder); }

  std::filesystem::path write(const std::string& name, const std::string& content) {
    std::filesystem::create_directories((folder / name).parent_path());
    std::ofstream(folder / name, std::ios::binary) << content;
    return folder / name;
  }
  MeshFile mesh(const std::string& name, const std::string& content) { return load_mesh(write(name, content)); }
  World body_with(const std::string& keys) { return load_scene(write("scene.toml", "[[body]]\n" + keys)); }
  Shape shape(const std::string& text) {
    const World world = body_with("type = 'static'\nshape = " + text);
    return world.shape(world.bodies().front());
  }

  /// Empty if there is none.
  template <class Load>
  static std::string error_of(const Load& load) {
    try {
      load();
    } catch (const InputError& error) {
      return error.what();
    }
    return {};
  }
  std::string mesh_error(const std::string& name, const std::string& content) {
    return error_of([&] { mesh(name, content); });
  }
  /// The shape starts on line 3.
  std::string shape_error(const std::string& text) {
    return error_of([&] { shape(text); });
  }

  std::filesystem::path folder;
};

TEST_F(SceneShapes, EveryKindHasItsKeys) {
  const Outline outline{{0, 0}, {2, 0}, {0, 1.5_fx}};
  const std::vector<std::pair<std::string, Shape>> kinds{
      {"{ kind = 'cylinder', radius = 1, height = 3 }", Cylinder{1, 3}},
      {"{ kind = 'cone', radius = 1, height = 3 }", Cone{1, 3, 0}},
      {"{ kind = 'cone', radius = 1, height = 3, top_radius = 0.5 }", Cone{1, 3, 0.5_fx}},
      {"{ kind = 'ramp', size = [1, 2, 3] }", Ramp{{1, 2, 3}}},
      {"{ kind = 'polygon', outline = [[0, 0], [2, 0], [0, 1.5]] }", Polygon{outline}},
      {"{ kind = 'prism', outline = [[0, 0], [2, 0], [0, 1.5]], height = 2 }", Prism{outline, 2}},
      {"{ kind = 'hull', points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }",
       Hull{{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}, {0, 0, 1}}}},
      {"{ kind = 'height_field', spacing = 2, heights = [[1, 2, 3], [4, 5, 6]] }",
       HeightField{{1, 2, 3, 4, 5, 6}, 3, 2}},
      {"[{ kind = 'sphere', radius = 1, position = [1, 2, 3] },\n"
       " { kind = 'box', size = [1, 1, 1], rotation = { axis = [0, 1, 0], degrees = 30 } }]",
       Compound{{Part{Sphere{1}, {1, 2, 3}}, Part{Box{}, {}, Quaternion::from_axis_angle({0, 1, 0}, radians(30))}}}}};
  for (const auto& [text, expected] : kinds) {
    EXPECT_TRUE(shape(text) == expected) << text;
  }
}

TEST_F(SceneShapes, BodiesTakeLocksLayersAndTheRest) {
  World expected;
  expected.add({.shape = Sphere{1},
                .rolling_resistance = 0.25_fx,
                .gravity_scale = -2,
                .lock_position = {.z = true},
                .lock_rotation = {true, true, false},
                .layers = 0x8000'0002,
                .mask = 0,
                .one_way = true,
                .user_id = 9'007'199'254'740'993});
  expected.add({.type = BodyType::immovable, .shape = Sphere{1}, .sensor = true});
  const std::string ball = "shape = { kind = 'sphere', radius = 1 }\n";
  EXPECT_EQ(body_with(ball +
                      "rolling_resistance = 0.25\ngravity_scale = -2\nlock_position = 'z'\nlock_rotation = 'YX'\n"
                      "layers = [1, 31]\nmask = []\none_way = true\nuser_id = 9007199254740993\n"
                      "[[body]]\ntype = 'static'\nsensor = true\n" +
                      ball)
                .hash(),
            expected.hash());
  for (const std::string key : {"layers = [32]", "mask = 3", "lock_position = 'w'", "user_id = -1"}) {
    EXPECT_THAT(error_of([&] { body_with(ball + key); }), HasSubstr("scene.toml:3: " + key.substr(0, key.find(' '))));
  }
}

TEST_F(SceneShapes, MistakesNameTheirLine) {
  write("flat.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nv 1 1 0\n");
  write("millimetres.obj", edited(obj, "v 4", "v 9000"));
  write("broken.obj", obj + "f 1 2 5\n");
  const std::vector<std::array<std::string, 3>> mistakes{
      {"[{ kind = 'sphere', radius = 1 },\n{ kind = 'sphere', radius = -1 }]", ":4: radius", "in part 2"},
      {"[{ kind = 'sphere', radius = 1 },\n[]]", ":4: shape", "must be a table"},
      {"[]", ":3: shape", "parts"},
      {"{ kind = 'hull' }", ":3: ", "'points' or 'file'"},
      {"{ kind = 'hull', points = [] }", ":3: points", "hull"},
      {"{ kind = 'hull', file = 'flat.obj' }", ":3: file 'flat.obj'", "hull that is flat"},
      {"{ kind = 'mesh', file = 'flat.obj' }", ":3: file 'flat.obj'", "triangles are missing"},
      {"{ kind = 'mesh', file = 'millimetres.obj' }", ":3: file", "scale = 0.001"},
      {"{ kind = 'hull', file = 'millimetres.obj' }", ":3: file", "scale = 0.001"},
      {"{ kind = 'mesh', file = 'broken.obj' }", ":3: file", "broken.obj:9: the face names vertex 5"},
      {"{ kind = 'mesh', file = \"\\u001b.stl\" }", ":3: file", "\\u001B.stl: cannot read the mesh"},
      {"{ kind = 'mesh', file = 'a.fbx' }", ":3: file", ".obj or .stl"},
      {"{ kind = 'mesh', file = 'flat.obj', scale = 0 }", ":3: scale", "millimetres"},
      {"{ kind = 'polygon', outline = [[0, 0], [2, 2], [2, 0], [0, 1]] }", ":3: outline", "crosses"},
      {"{ kind = 'polygon', outline = [[0, 0],\n[2, 2, 2]] }", ":4: outline", "x and z"},
      {"{ kind = 'height_field', heights = [[0, 0],\n[0, 0, 0]] }", ":4: heights", "row of 3"}};
  for (const auto& [text, place, cause] : mistakes) {
    EXPECT_THAT(shape_error(text), AllOf(HasSubstr("scene.toml" + place), HasSubstr(cause)));
  }
}

TEST_F(SceneShapes, OnlyALargeFileIsSuspectedOfMillimetres) {
  write("small.obj", obj);
  EXPECT_THAT(error_of([&] { body_with("shape = { kind = 'mesh', file = 'small.obj' }"); }),
              AllOf(HasSubstr("static or kinematic"), testing::Not(HasSubstr("millimetres"))));
}

TEST_F(SceneShapes, AFileIsFoundBesideTheSceneScaledAndShared) {
  write("pièces à part/Dé 1.OBJ", obj);
  const Shape made = shape(R"([{ kind = 'mesh', file = 'pièces à part/Dé 1.OBJ', scale = 0.5 },
                               { kind = 'hull', file = '.\pièces à part\Dé 1.OBJ', scale = 0.5 }])");
  const auto& parts = std::get<Compound>(made).parts;
  EXPECT_EQ(std::get<Mesh>(parts[0].shape).vertices.begin(), std::get<Hull>(parts[1].shape).points.begin());
  EXPECT_TRUE(bounds_of(parts[0].shape) == Bounds({}, {2, 1, 1.5_fx}));
  write("large.obj", edited(obj, "v 4", "v 4000"));
  EXPECT_EQ(bounds_of(shape("{ kind = 'mesh', file = 'large.obj', scale = 0.001 }")).max.x, 4);
}

TEST_F(SceneShapes, AFileIsFoundHoweverItsAccentsAreComposed) {
  write("pie\u0300ces/D\u00e9.obj", obj);
  for (const std::string name : {"pi\u00e8ces/D\u00e9.obj", "pie\u0300ces/De\u0301.obj"}) {
    EXPECT_EQ(bounds_of(shape("{ kind = 'hull', file = '" + name + "' }")).max.x, 4);
  }
  EXPECT_THAT(error_of([&] { shape("{ kind = 'hull', file = 'pi\u00e8ces/d\u00e9.OBJ' }"); }),
              HasSubstr("did you mean 'D\u00e9.obj'?"));
  EXPECT_THAT(error_of([&] { shape(R"({ kind = 'hull', file = "parts\new.obj" })"); }), HasSubstr("write / for each"));
}

TEST_F(SceneShapes, EveryWayToSaveAMeshGivesTheSameBits) {
  const MeshFile clean = mesh("clean.obj", obj);
  ASSERT_TRUE(clean.closed && clean.dropped == 0 && clean.mesh.triangles.size() == 4 &&
              clean.mesh.vertices.size() == 4);
  std::string capitals = text_stl();
  std::string utf16 = "\xff\xfe";
  for (char& letter : capitals) {
    utf16 += {letter, '\0'};
    letter = static_cast<char>(std::toupper(letter));
  }
  const std::vector<std::pair<std::string, std::string>> forms{
      {"windows.Obj", "\xef\xbb\xbf" + edited(obj, "\n", "\r\n")},
      {"relative.obj", obj_vertices + "f -4 -2 -3\nf -4 -3 -1\nf -4 -1 -2\nf -3 -2 -1"},
      {"dressed.obj", "# C:\\caf\xe9\\\nmtllib absent.mtl\no a\n" + obj_vertices +
                          "vt 0 0\nvn 0 1 0\nusemtl b\ns off\nf 1/1/1 3/1/1 2/1/1\nf\t1//1 2//1 4//1 # side\n"
                          "o b\ng c\nv 0 0 3 0.5 0.5 0.5\nv 9 9 9\nl 1 6\nf 1/1 \\\n5/1 3/1\nf 2 3 5\n"},
      {"faces_first.obj", obj_faces + obj_vertices},
      {"commas.obj", edited(obj, "v 4 0", "v 4,0 1e-999")},
      {"untidy.obj", obj + "f 3 2 1\nf 1 2 3\nf 1 1 2\nv 2 0 0\nf 1 5 2\n"},
      {"two_sided.obj", obj + "f 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n"},
      {"text.stl", text_stl()},
      {"capitals.STL", "\xef\xbb\xbf" + edited(capitals, "\n", "\r\n")},
      {"utf16.stl", utf16},
      {"binary.stl", binary_stl()},
      {"padded.stl", binary_stl() + "\n"},
      {"uncounted.stl", binary_stl(0)}};
  for (const auto& [name, content] : forms) {
    const MeshFile file = mesh(name, content);
    EXPECT_TRUE(file.mesh == clean.mesh && file.closed) << name;
  }
  EXPECT_EQ(load_mesh(folder / "untidy.obj").dropped, 4U);
  EXPECT_FALSE(mesh("open.obj", obj_vertices + "f 1 2 3\n").closed);
}

TEST_F(SceneShapes, SolidsThatTouchKeepTheirWalls) {
  const MeshFile file = mesh("pair.obj", obj + "v 0 0 -3\nf 1 2 3\nf 1 5 2\nf 1 3 5\nf 2 5 3\n");
  EXPECT_EQ(file.mesh.triangles.size(), 8U);
  EXPECT_TRUE(file.closed);
}

TEST_F(SceneShapes, ConcaveFacesAreCoveredExactlyOnce) {
  Random random(7);
  for (int trial = 0; trial < 60; ++trial) {
    const int count = 4 + trial;
    const int axis = trial % 3;
    const double side = trial % 2 == 0 ? 1 : -1;
    std::string text;
    std::string face = "f";
    double area = 0;
    const double step = 2 * std::numbers::pi / count;
    for (int corner = 0; corner < count; ++corner) {
      face += ' ' + std::to_string(corner + 1);
    }
    std::vector<double> radii(static_cast<std::size_t>(count));
    std::ranges::generate(radii, [&] { return real(random.between(1, 10)); });
    for (std::size_t corner = 0; corner < radii.size(); ++corner) {
      const double angle = side * step * static_cast<double>(corner);
      std::array point{0.0, radii[corner] * std::cos(angle), radii[corner] * std::sin(angle)};
      std::ranges::rotate(point, point.end() - axis);
      text += "v " + std::to_string(point[0]) + ' ' + std::to_string(point[1]) + ' ' + std::to_string(point[2]) + '\n';
      area += radii[corner] * radii[(corner + 1) % radii.size()] * std::sin(step) / 2;
    }
    const Mesh star = mesh("star.obj", text + face).mesh;
    double covered = 0;
    for (const auto& [a, b, c] : star.triangles) {
      const Vector3 normal = cross(star.vertices[b] - star.vertices[a], star.vertices[c] - star.vertices[a]);
      ASSERT_GE(side * real(normal[axis]), 0) << trial;
      covered += side * real(normal[axis]) / 2;
    }
    EXPECT_NEAR(covered, area, 1e-3) << trial;
  }
}

TEST_F(SceneShapes, BrokenMeshesNameTheFileAndTheLine) {
  const std::vector<std::array<std::string, 3>> files{
      {"a.obj", "", ": the file is empty"},
      {"a.stl", "<html>Not found</html>", ": the file has no vertices"},
      {"a.obj", obj_vertices, ": the file has vertices and no faces"},
      {"a.obj", obj_vertices + "f 1 1 2\n", ": none of the faces has any area"},
      {"a.obj", obj + "v 1 2", ":9: a vertex needs three numbers"},
      {"a.obj", obj + "v 1 2 -1.#IND", ":9: a vertex needs three numbers"},
      {"a.obj", obj + "v 1 nan 2", ":9: a coordinate is nan"},
      {"a.obj", obj + "v 1 1e30 2", ":9: a coordinate is beyond"},
      {"a.obj", obj + "f 1 2", ":9: a face must have from 3"},
      {"a.obj", obj + "f 0 1 2", ":9: the face names '0'"},
      {"a.obj", obj + "f 1 2 -5", ":9: the face names '-5'"},
      {"a.obj", obj + "f 1 2 4294967299", ":9: the face names '4294967299'"},
      {"a.obj", binary_stl(), ":1: this is not text"},
      {"a.stl", edited(text_stl(), "endfacet\nendsolid", ""), ":28: the file is cut short"},
      {"a.stl", edited(text_stl(), "+40.0E-001", "inf"), ":6: a coordinate is nan or infinite"},
      {"a.stl", binary_stl().substr(0, 200),
       ": the file is cut short, or is not STL: it promises 4 triangles and holds 2"},
      {"a.stl", binary_stl(0xffff'ffffU), ": the file is cut short"},
      {"a.stl", binary_stl(4, HUGE_VALF), ": triangle 1: a coordinate is nan"}};
  for (const auto& [name, content, message] : files) {
    EXPECT_THAT(mesh_error(name, content), HasSubstr(name + message));
  }
  std::filesystem::resize_file(folder / "a.stl", std::uintmax_t{1} << 30);
  EXPECT_THAT(error_of([&] { load_mesh(folder / "a.stl"); }), HasSubstr("at most 256 MiB"));
}

TEST_F(SceneShapes, ADamagedMeshIsRefusedOrSound) {
  Random random(3);
  for (const auto& [name, whole] :
       {std::pair{"a.obj", obj + "f 1 2 3 4 2\n"}, {"a.stl", text_stl()}, {"a.stl", binary_stl()}}) {
    for (int trial = 0; trial < 300; ++trial) {
      std::string damaged = whole.substr(0, trial % 4 == 0 ? 1 + random.next() % whole.size() : whole.size());
      damaged[random.next() % damaged.size()] =
          trial % 2 == 0 ? whole[random.next() % whole.size()] : static_cast<char>(random.next());
      try {
        const Mesh read = mesh(name, damaged).mesh;
        for (const Triangle& triangle : read.triangles) {
          ASSERT_LT(std::ranges::max(triangle), read.vertices.size());
        }
      } catch (const InputError& error) {
        ASSERT_THAT(error.what(), HasSubstr(name));
      }
    }
  }
}

}  // namespace
}  // namespace pawl
