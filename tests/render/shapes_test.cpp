// What each kind of shape looks like in a picture.
#include <cmath>
#include <numbers>

#include "draw/cascades.hpp"
#include "render/stage.hpp"

namespace pawl::test {
namespace {

constexpr PictureSize shapes_size{320, 240};
constexpr float circle = std::numbers::pi_v<float>;

const Quaternion top_to_camera = Quaternion::from_axis_angle({1, 0, 0}, pi / 2);
const Outline letter_l{{-1, -1}, {1, -1}, {1, 0}, {0, 0}, {0, 1}, {-1, 1}};

/// Reverses every `step`th triangle, and gives each its own corners, as an STL file does.
Mesh scrambled(const Mesh& mesh, std::size_t step) {
  std::vector<Vector3> vertices;
  std::vector<Triangle> triangles;
  for (const auto& [a, b, c] : mesh.triangles) {
    const auto first = static_cast<std::uint32_t>(vertices.size());
    vertices.insert(vertices.end(), {mesh.vertices[a], mesh.vertices[b], mesh.vertices[c]});
    triangles.push_back(triangles.size() % step == 0 ? Triangle{first, first + 2, first + 1}
                                                     : Triangle{first, first + 1, first + 2});
  }
  return {std::move(vertices), std::move(triangles)};
}

class Shapes : public testing::Test {
 protected:
  Picture draw(const Shape& shape, const Quaternion& rotation = {}, Colour tint = red) {
    Frame frame;
    add(frame, shape, {}, tint).pose.rotation = rotation;
    return offscreen.draw(frame, camera);
  }

  [[nodiscard]] Colour colour(const Picture& picture, const Vector3& point) const {
    return colour_at(picture, pixel_of(point, camera, shapes_size));
  }

  Offscreen offscreen{validated(shapes_size)};
  Camera camera{.position = {0, 0, 5}};
};

TEST_F(Shapes, EachKindCoversItsOutlineAndCastsItsShadow) {
  struct Case {
    Shape shape;
    /// Seen from +y.
    float area;
    Vector3 inside;
    Vector3 outside;
  };
  const Vector3 corner{0.85_fx, 0, 0.85_fx};
  const Vector3 within_l{-0.5_fx, 0, -0.5_fx};
  const Fixed thin = 0.02_fx;
  const Hull kite{{{-1, 0, 0}, {1, 0, 0}, {0, 0, -1}, {0, 0, 1}, {0, thin, 0}}};
  const Part lying_ramp{Ramp{{2, 2, thin}}, {}, inverse(top_to_camera)};
  const std::vector<Case> cases{{Cylinder{1, thin}, circle, {}, corner},
                                {Cone{1, thin}, circle, {}, corner},
                                {Cone{0.5_fx, thin, 1}, circle, {}, corner},
                                {Compound{{lying_ramp}}, 2, {0.5_fx, 0, 0.5_fx}, within_l},
                                {Polygon{letter_l}, 3, within_l, {0.5_fx, 0, 0.5_fx}},
                                {Prism{letter_l, thin}, 3, within_l, {0.5_fx, 0, 0.5_fx}},
                                {kite, 2, {}, corner},
                                {Mesh{{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}}, {{0, 1, 2}}}, 2, within_l, corner},
                                {Mesh{{{-1, 0, -1}, {1, 0, -1}, {-1, 0, 1}}, {{0, 2, 1}}}, 2, within_l, corner},
                                {HeightField{{0, 0, 0, 0, 0, 0}, 3}, 2, {}, corner},
                                {Compound{{{Box{{1, thin, 1}}, {-1, 0, 0}}, {Cylinder{0.5_fx, thin}, {1, 0, 0}}}},
                                 1 + circle / 4,
                                 {1, 0, 0},
                                 {}}};
  const Vector3 ray = render::to_fixed(render::sun_axes().forward);
  const Vector3 to_floor = ray * (-3 / ray.y);
  camera = {{0, 8, 0}, 0, -pi / 2};
  const float metre = distance(pixel_of({1, 0, 0}, camera, shapes_size), pixel_of({}, camera, shapes_size));
  for (const Case& test : cases) {
    SCOPED_TRACE(&test - cases.data());
    Frame frame;
    add(frame, Box{{40, 1, 40}}, {0, -3.5_fx, 0}).scenery = true;
    add(frame, test.shape, {}, red);
    const Picture picture = offscreen.draw(frame, camera);
    EXPECT_NEAR(static_cast<float>(find(picture, red).count) / (metre * metre), test.area, 0.06F * test.area);
    EXPECT_LT(colour(picture, test.inside).green, 70);
    EXPECT_GT(colour(picture, test.outside).green, 70);
    EXPECT_LT(brightness(colour(picture, test.inside + to_floor)) + 25,
              brightness(colour(picture, test.outside + to_floor)));
  }
}

TEST_F(Shapes, ConesAndRampsSlopeTheRightWay) {
  const auto covers = [&](const Picture& picture, Fixed x, Fixed y) { return colour(picture, {x, y, 0}).blue < 120; };
  const Picture cone = draw(Cone{1, 2});
  EXPECT_TRUE(covers(cone, 0.8_fx, -0.8_fx) && covers(cone, 0, 0.8_fx) && !covers(cone, 0.3_fx, 0.8_fx));
  const Picture truncated = draw(Cone{1, 2, 0.5_fx});
  EXPECT_TRUE(covers(truncated, 0.45_fx, 0.9_fx) && !covers(truncated, 0.7_fx, 0.9_fx));
  const Picture ramp = draw(Ramp{{2, 2, 0.1_fx}});
  EXPECT_TRUE(covers(ramp, 0.8_fx, 0.6_fx) && covers(ramp, -0.6_fx, -0.8_fx) && !covers(ramp, -0.2_fx, 0.2_fx));
}

TEST_F(Shapes, ACylinderIsRoundAndShowsItsRoll) {
  const Picture picture = draw(Cylinder{2, 0.01_fx}, top_to_camera);
  const float radius = distance(pixel_of({2, 0, 0}, camera, shapes_size), pixel_of({}, camera, shapes_size));
  EXPECT_NEAR(std::sqrt(static_cast<float>(find(picture, red).count) / circle), radius, 0.6F);

  const Picture rolled = draw(Cylinder{2, 0.01_fx}, Quaternion::from_axis_angle({0, 0, 1}, pi / 2) * top_to_camera);
  EXPECT_GT(std::abs(colour(picture, {1, 1, 0}).red - colour(rolled, {1, 1, 0}).red), 20);
}

TEST_F(Shapes, GentleEdgesAreSmoothAndCreasesAreSharp) {
  camera = {{0, 6, 0}, 0, -pi / 2};
  const auto jump_at_ridge = [&](Fixed slope) {
    const Picture picture = draw(land(5, [&](Fixed x, Fixed /*z*/) { return -slope * abs(x); }), {}, {128, 128, 128});
    // These two lie on tiles of one shade.
    return std::abs(brightness(colour(picture, {-0.06_fx, 0, -0.5_fx})) -
                    brightness(colour(picture, {0.06_fx, 0, 0.5_fx})));
  };
  EXPECT_LE(jump_at_ridge(0.3_fx), 2);
  EXPECT_GE(jump_at_ridge(0.45_fx), 12);
}

TEST_F(Shapes, AMeshLooksTheSameHoweverItIsWound) {
  camera = {{0, 8, 10}, 0, -0.7_fx};
  const Mesh hill = mesh_of(land(13, [](Fixed x, Fixed z) { return -(x * x + z * z) / 16; }));
  const Picture expected = draw(hill);
  ASSERT_GT(find(expected, red).count, 10'000);
  for (const std::size_t step : {1U, 3U}) {
    const Picture picture = draw(scrambled(hill, step));
    int different = 0;
    for (std::size_t index = 0; index < picture.pixels.size(); ++index) {
      different += std::abs(picture.pixels[index] - expected.pixels[index]) > 4 ? 1 : 0;
    }
    EXPECT_LT(different, 100) << step;
  }
}

TEST_F(Shapes, AShapeIsSeenWhenItsOriginIsNot) {
  Frame frame;
  add(frame, pyramid({0, -1, -300}), {0, 0, 300}, red);
  EXPECT_EQ(find(offscreen.draw(frame, camera), red).count, find(draw(pyramid()), red).count);
  EXPECT_GT(find(draw(pyramid()), red).count, 4000);
}

TEST_F(Shapes, UnsoundShapesAreSkipped) {
  const Fixed most = Fixed::max();
  const SharedList<Vector3> three{{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
  const std::vector<Shape> unsound{Box{{-1, 1, 1}},
                                   Sphere{-1},
                                   Capsule{1, 1},
                                   Cylinder{1, 0},
                                   Cone{0, 1, 0},
                                   Ramp{{most, most, most}},
                                   Polygon{},
                                   Prism{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}},
                                   Prism{letter_l, -1},
                                   Hull{three},
                                   Hull{{{most, 0, 0}, {0, -most, 0}, {0, 0, most}, {}}},
                                   Mesh{},
                                   Mesh{three, {{0, 1, 3}}},
                                   Mesh{three, {{0, 1, 1}}},
                                   HeightField{{1, 2, 3}, 0},
                                   HeightField{{1, 2, 3, 4}, 2, most},
                                   Compound{},
                                   Compound{{Part{Compound{{Part{}}}}, Part{Sphere{0}}}}};
  Frame frame;
  for (const Shape& shape : unsound) {
    frame.players = {{Seat{0}, "name", add(frame, shape, {}, red).id}};
  }
  add(frame, Sphere{}, {2, 0, 0}, green);
  for (const Camera& view : {camera, overview(frame, shapes_size)}) {
    const Picture picture = offscreen.draw(frame, view);
    EXPECT_EQ(find(picture, red).count, 0);
    EXPECT_GT(find(picture, green).count, 500);
  }
}

}  // namespace
}  // namespace pawl::test
