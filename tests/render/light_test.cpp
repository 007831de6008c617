// Lamps' shadows, indirect light, materials, glass, mirrors, marks and grass.
#include <gmock/gmock.h>

#include "render/stage.hpp"

namespace pawl::test {
namespace {

constexpr PictureSize lit_size{200, 150};
constexpr Colour grey{150, 150, 150};

Item& add_wall(Frame& frame, const Vector3& size, const Vector3& position, Colour tint = grey) {
  Item& wall = add(frame, Box{size}, position, tint);
  wall.scenery = true;
  return wall;
}

/// 3 m wide and high, with walls 2 cm thick. It is open at z = 0 and ends at z = -10.
Frame frame_with_hallway() {
  Frame frame = frame_with_floor();
  add_wall(frame, {0.02_fx, 3, 10}, {-1.5_fx, 1.5_fx, -5});
  add_wall(frame, {0.02_fx, 3, 10}, {1.5_fx, 1.5_fx, -5});
  add_wall(frame, {3, 3, 0.02_fx}, {0, 1.5_fx, -10});
  add_wall(frame, {3, 0.02_fx, 10}, {0, 3, -5});
  return frame;
}

class Lighting : public testing::Test {
 protected:
  explicit Lighting(Quality quality = Quality::high) : offscreen(validated(lit_size, quality)) {}

  Picture draw(const Frame& frame, std::span<const Frame> earlier = {}) {
    return offscreen.draw(frame, camera, earlier);
  }
  [[nodiscard]] Colour at(const Picture& picture, const Vector3& point) const {
    return colour_at(picture, pixel_of(point, camera, lit_size));
  }
  [[nodiscard]] int light_at(const Picture& picture, const Vector3& point) const {
    return brightness(at(picture, point));
  }

  Offscreen offscreen;
  Camera camera{{0, 6, 8}, 0, -0.6_fx};
};

class WithoutBumps : public Lighting {
 protected:
  WithoutBumps() : Lighting(Quality::low) {}
};

class AnyQuality : public Lighting, public testing::WithParamInterface<Quality> {
 protected:
  AnyQuality() : Lighting(GetParam()) {}
};
INSTANTIATE_TEST_SUITE_P(Levels, AnyQuality, testing::Values(Quality::low, Quality::high));

TEST_P(AnyQuality, ALampCastsShadowsOnEverySide) {
  Frame frame = frame_with_floor();
  frame.daylight = 0;
  frame.lights = {{.position = {0, 1, 0}, .brightness = 4, .range = 9}};
  camera = {{0, 9, 0}, 0, -pi / 2};
  const Picture open = draw(frame);
  const std::array<Vector3, 4> sides{{{1, 0, 0}, {-1, 0, 0}, {0, 0, 1}, {0, 0, -1}}};
  for (const Vector3& side : sides) {
    add(frame, Sphere{0.25_fx}, side * 1.5_fx + Vector3{0, 0.5_fx, 0});
  }
  const Picture shaded = draw(frame);
  for (const Vector3& side : sides) {
    EXPECT_LT(light_at(shaded, side * 3), light_at(open, side * 3) - 50);
    const Vector3 beside = side * 3 + cross(side, {0, 1, 0});
    EXPECT_NEAR(light_at(shaded, beside), light_at(open, beside), 1);
  }
}

TEST_P(AnyQuality, AHallwayIsDarkerThanTheYardAndACrateDarkensSmoothlyOnItsWayIn) {
  Frame frame = frame_with_hallway();
  camera = {{0, 2, 7}, 0, -0.15_fx};
  const Picture empty = draw(frame);
  EXPECT_LT(light_at(empty, {0, 0, -6}), light_at(empty, {0, 0, 2}) / 3);

  // The sun does not reach the side that is measured, once it is 2 m in.
  Item& crate = add(frame, Box{}, {}, {255, 255, 254});
  std::vector<int> lights;
  for (Fixed z = -2; z >= -8; z -= 0.5_fx) {
    crate.pose.position = {-0.6_fx, 0.5_fx, z - 0.5_fx};
    lights.push_back(light_at(draw(frame), {-0.6_fx, 0.5_fx, z}));
  }
  EXPECT_GT(lights.front(), lights.back() + 20);
  for (std::size_t step = 1; step < lights.size(); ++step) {
    EXPECT_THAT(lights[step - 1] - lights[step], testing::AllOf(testing::Ge(-1), testing::Le(15))) << step;
  }
}

TEST_P(AnyQuality, ThickGlassIsDarkerThanThinAndTwoPanesThanOne) {
  Frame frame;
  add_wall(frame, {40, 40, 1}, {0, 0, -30}, {255, 255, 254});
  const auto add_glass = [&](const Shape& shape, const Vector3& position) {
    add(frame, shape, position).look.material = Material::glass;
  };
  add_glass(Box{{2, 2, 0.02_fx}}, {-3, 1.5_fx, 0});
  add_glass(Box{{2, 2, 0.3_fx}}, {0, 1.5_fx, 0});
  add_glass(Box{{2, 2, 1}}, {3, 1.5_fx, -0.5_fx});
  add_glass(Box{{2, 2, 0.02_fx}}, {-3, -1.5_fx, 0});
  add_glass(Box{{2, 2, 0.02_fx}}, {-3, -1.5_fx, -0.2_fx});
  camera = {{0, 0, 12}};
  const Picture picture = draw(frame);
  const int thin = light_at(picture, {-3, 1.5_fx, 0});
  const int thick = light_at(picture, {3, 1.5_fx, 0});
  EXPECT_GT(thin, light_at(picture, {0, 1.5_fx, 0}) + 15);
  EXPECT_GT(light_at(picture, {0, 1.5_fx, 0}), thick + 15);
  EXPECT_GT(thin, light_at(picture, {-3, -1.5_fx, 0}) + 4);
  frame.items[3].look.shape = Prism{{{-1, -0.5_fx}, {1, -0.5_fx}, {1, 0.5_fx}, {-1, 0.5_fx}}, 2};
  EXPECT_NEAR(light_at(draw(frame), {3, 1.5_fx, 0}), thick, 2) << "whatever the kind of shape";
}

TEST_F(Lighting, NeitherDaylightNorALampLeaksThroughAThinWall) {
  Frame frame = frame_with_hallway();
  add_wall(frame, {3, 3, 0.02_fx}, {0, 1.5_fx, 0});
  camera = {{0, 1.5_fx, -1}, 0, -0.2_fx};
  frame.daylight = 0;
  const Picture night = draw(frame);
  frame.daylight = 1;
  frame.lights = {{.position = {2.5_fx, 1, -6}, .brightness = 5, .range = 9}};
  const Picture day = draw(frame);
  for (const Vector3& point :
       {Vector3{-1.4_fx, 0, -5}, Vector3{1.3_fx, 0, -6}, Vector3{-1.49_fx, 1.5_fx, -6}, Vector3{0, 2.99_fx, -8}}) {
    EXPECT_NEAR(light_at(day, point), light_at(night, point), 2);
  }
}

TEST_F(Lighting, ASunlitWallColoursTheShadedSideOfWhatStandsNearIt) {
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, 1, 0}, {255, 255, 254});
  add_wall(frame, {0.2_fx, 4, 6}, {2, 2, 0}, red);
  camera = {{1.7_fx, 1, 2}, 0.6_fx, 0};
  const Colour by_red = at(draw(frame), {0.5_fx, 1, 0});
  frame.items.back().look.tint = green;
  const Colour by_green = at(draw(frame), {0.5_fx, 1, 0});
  EXPECT_GT(by_red.red, by_green.red + 10);
  EXPECT_GT(by_green.green, by_red.green + 10);
}

TEST_F(WithoutBumps, EachMaterialHasAPatternThatTurnsWithItsBody) {
  const auto face_of = [&](Material material, Fixed turn) {
    Frame frame;
    Item& item = add(frame, Box{{2, 2, 2}}, {0, 0, -1});
    item.look.material = material;
    item.pose.rotation = Quaternion::from_axis_angle({0, 0, 1}, turn);
    camera = {{0, 0, 1}};
    return draw(frame);
  };
  for (const Material material :
       {Material::wood, Material::brick, Material::metal, Material::marble, Material::styrofoam}) {
    const Picture upright = face_of(material, 0);
    const Picture turned = face_of(material, pi);
    // Differences between neighbours leave out the light, which does not turn.
    const auto step = [](const Picture& picture, glm::uvec2 from, glm::uvec2 to) {
      return brightness(colour_at(picture, to)) - brightness(colour_at(picture, from));
    };
    const glm::uvec2 last(lit_size.width - 1, lit_size.height - 1);
    int contrast = 0;
    int mismatch = 0;
    for (std::uint32_t index = 0; index < 100 * 100; ++index) {
      const glm::uvec2 from(50 + index % 100, 20 + index / 100);
      const glm::uvec2 to = from + 6U;
      contrast += std::abs(step(upright, from, to));
      mismatch += std::abs(step(upright, from, to) - step(turned, last - from, last - to));
    }
    EXPECT_GT(contrast, 100 * 100) << static_cast<int>(material);
    EXPECT_LT(mismatch, contrast * 2 / 3) << static_cast<int>(material);
  }
}

TEST_F(Lighting, AGlassBallTurnsWhatIsBehindItUpsideDown) {
  Frame frame;
  add(frame, Box{{20, 10, 1}}, {0, 5, -9}, red);
  add(frame, Box{{20, 10, 1}}, {0, -5, -9}, green);
  add(frame, Sphere{0.1_fx}, {}).look.material = Material::glass;
  camera = {{0, 0, 0.5_fx}};
  const Picture picture = draw(frame);
  EXPECT_GT(at(picture, {0, 0.05_fx, 0}).green, at(picture, {0, 0.05_fx, 0}).red + 40);
  EXPECT_GT(at(picture, {0, -0.05_fx, 0}).red, at(picture, {0, -0.05_fx, 0}).green + 40);
}

TEST_F(Lighting, WaterMirrorsWhatStandsAboveItAndBlursTheViewFromWithin) {
  Frame frame{.waters = {{.region = {{-30, -5, -30}, {30, 0, 30}}}}};
  camera = {{0, 1, 8}};
  const Picture bare = draw(frame);
  add(frame, Box{}, {2, 1.5_fx, -3}, red);
  const Picture mirroring = draw(frame);
  EXPECT_LT(at(mirroring, {2, -1.5_fx, -3}).blue, at(bare, {2, -1.5_fx, -3}).blue - 40);
  EXPECT_EQ(at(mirroring, {-2, -1.5_fx, -3}), at(bare, {-2, -1.5_fx, -3}));
  EXPECT_EQ(at(mirroring, {2, -0.5_fx, -3}), at(bare, {2, -0.5_fx, -3})) << "the gap under the box is mirrored too";

  // The steepest step across the side of a white box, as a share of the whole step.
  frame.items[0] = {.look = {.shape = Box{}, .tint = {255, 255, 254}}, .pose = {{0, -2, 0}}};
  camera = {{0, -2, 1.35_fx}};
  const auto sharpness = [&] {
    const Picture picture = draw(frame);
    const glm::uvec2 edge = pixel_of({0.5_fx, -2, 0.5_fx}, camera, lit_size);
    int steepest = 0;
    for (std::uint32_t x = edge.x - 6; x < edge.x + 4; ++x) {
      steepest =
          std::max(steepest, std::abs(colour_at(picture, {x, edge.y}).red - colour_at(picture, {x + 1, edge.y}).red));
    }
    return steepest / static_cast<double>(std::abs(colour_at(picture, edge - glm::uvec2(6, 0)).red -
                                                   colour_at(picture, edge + glm::uvec2(4, 0)).red));
  };
  EXPECT_LT(sharpness(), 0.4);
}

TEST_F(Lighting, AMarkFollowsItsCrateUntilItFades) {
  Frame frame{.tick = 400};
  Item& crate = add(frame, Box{}, {}, {255, 255, 254});
  const Spot spot{crate.id, {0.2_fx, 0.1_fx, 0.5_fx}, {0, 0, 1}};
  const std::array earlier{Frame{.tick = 100, .effects = {{.position = spot.point, .size = 300, .spot = spot}}}};
  camera = {{0, 0, 2}};
  for (const Pose& pose :
       {Pose{}, Pose{{-0.3_fx, 0.1_fx, 0}, Quaternion::from_axis_angle({0.6_fx, 0, 0.8_fx}, 0.9_fx)}}) {
    crate.pose = pose;
    const Picture clean = draw(frame);
    const Picture marked = draw(frame, earlier);
    EXPECT_LT(light_at(marked, transform(pose, spot.point)), light_at(clean, transform(pose, spot.point)) / 3);
    EXPECT_EQ(at(marked, transform(pose, {0, 0, 0.5_fx})), at(clean, transform(pose, {0, 0, 0.5_fx})));
  }
  frame.tick = 100 + 60 * effect_seconds;
  EXPECT_TRUE(draw(frame, earlier) == draw(frame));
}

TEST_F(Lighting, ABlastLightsItsSurroundingsAndACasingComesToRestRightOfTheGun) {
  Frame frame = frame_with_floor();
  frame.daylight = 0;
  const Picture dark = draw(frame);
  frame.effects = {{.kind = Effect::Kind::blast, .position = {-2, 1, 0}, .size = 3}};
  EXPECT_GT(at(draw(frame), {1.8_fx, 0, 0}).red, at(dark, {1.8_fx, 0, 0}).red + 40);

  frame = frame_with_floor();
  camera = {{1, 2.2_fx, 0.5_fx}, 0, -pi / 2};
  const std::array earlier{
      Frame{.effects = {{.kind = Effect::Kind::gunfire, .position = {0, 1, 0}, .size = 1, .direction = {0, 0, -1}}}}};
  const auto brass_at = [&](TickNumber tick) {
    frame.tick = tick;
    return find_where(draw(frame, earlier), [](Colour colour) { return colour.red > colour.blue + 45; });
  };
  const Blob casing = brass_at(120);
  ASSERT_GT(casing.count, 0);
  EXPECT_GT(casing.centre().x, pixel_of({0.5_fx, 0, 0}, camera, lit_size).x);
  EXPECT_EQ(brass_at(150).centre(), casing.centre());
}

TEST_P(AnyQuality, GrassStandsUpExceptWhereACrateHasFlattenedIt) {
  Frame frame = frame_with_floor();
  frame.zones = {{.kind = Zone::Kind::grass, .region = {{-3, 0, -0.4_fx}, {3, 0.4_fx, 0.4_fx}}}};
  add(frame, Box{{10, 4, 0.1_fx}}, {0, 2, -1}, red);
  camera = {{0, 0.2_fx, 2.2_fx}};
  const auto blades_between = [&](Fixed left, Fixed right) {
    const Picture picture = draw(frame);
    int count = 0;
    for (Fixed x = left; x < right; x += 0.01_fx) {
      const Colour colour = at(picture, {x, 0.16_fx, 0});
      count += colour.green > colour.red ? 1 : 0;
    }
    return count;
  };
  const int standing = blades_between(-0.3_fx, 0.3_fx);
  EXPECT_GT(standing, 15);
  // Glass, so that the grass under it can be seen.
  add(frame, Box{{1, 0.01_fx, 1}}, {0, 0.1_fx, 0}).look.material = Material::glass;
  EXPECT_EQ(blades_between(-0.3_fx, 0.3_fx), 0);
  EXPECT_GT(blades_between(0.8_fx, 1.3_fx), 10);
}

}  // namespace
}  // namespace pawl::test
