// Water, ice, glass, lamps and effects.
#include <gmock/gmock.h>

#include <cmath>

#include "draw/draw_list.hpp"
#include "render/stage.hpp"

namespace pawl::test {
namespace {

class Scenes : public testing::Test {
 protected:
  static constexpr PictureSize size{320, 240};

  Picture draw(const Frame& frame, std::span<const Frame> earlier = {}) {
    return offscreen.draw(frame, camera, earlier);
  }
  [[nodiscard]] glm::vec2 pixel(const Vector3& point) const { return pixel_of(point, camera, size); }
  [[nodiscard]] Colour at(const Picture& picture, const Vector3& point) const {
    return colour_at(picture, pixel(point));
  }

  Offscreen offscreen{validated(size)};
  Camera camera{{0, 6, 8}, 0, -0.6_fx};
};

/// How much bluer than red it is.
int wetness(Colour colour) { return colour.blue - colour.red; }

int count_changed(const Picture& a, const Picture& b, int by = 4) {
  int count = 0;
  for (std::size_t index = 0; index < a.pixels.size(); ++index) {
    count += std::abs(a.pixels[index] - b.pixels[index]) > by ? 1 : 0;
  }
  return count;
}

TEST_F(Scenes, TheWaterlineIsWhereBodiesFloatNearAndFarFromTheOrigin) {
  for (const Vector3& place : {Vector3{}, Vector3{900'000, 40, -700'000}}) {
    Frame frame;
    const Water& water =
        frame.waters.emplace_back(Water{.region = {place - Vector3{2000, 3, 2000}, place + Vector3{2000, 0, 2000}},
                                        .swells = {{0.3_fx, 1.5_fx, 0.4_fx, 1}},
                                        .ripples = {{place.x + 1, place.z, 0.3_fx, 1.5_fx, 1}}});
    add(frame, Box{{20, 10, 2}}, place - Vector3{0, 0, 1}).look.material = Material::styrofoam;
    camera = {place + Vector3{0, 4, 5}, 0, -0.65_fx};
    const Picture picture = draw(frame);
    const Picture dry = draw({.items = frame.items});
    const auto dimming = [&](const Vector3& point) { return at(dry, point).red - at(picture, point).red; };
    for (Fixed x = place.x - 3; x <= place.x + 3; x += 0.25_fx) {
      const Fixed height = water.height_at(x, place.z);
      EXPECT_EQ(dimming({x, height + 0.08_fx, place.z}), 0) << to_string(x);
      // Where the water mirrors the white wall, little of it is lost.
      EXPECT_GT(dimming({x, height - 0.08_fx, place.z}), 2) << to_string(x);
    }
  }
}

TEST_F(Scenes, WaterWithoutWallsHasSidesThatFollowItsWaves) {
  Frame frame;
  add(frame, Box{{100, 100, 1}}, {0, 0, -5}, red).scenery = true;
  const Water& water =
      frame.waters.emplace_back(Water{.region = {{-3, -2, -0.01_fx}, {3, 0, 0}}, .swells = {{0.5_fx, 2, 0, 0}}});
  camera = {{0, 0, 7}};
  const Picture picture = draw(frame);
  for (Fixed x = -2.75_fx; x < 3; x += 0.25_fx) {
    EXPECT_LT(at(picture, {x, water.height_at(x, 0) + 0.08_fx, 0}).blue, 50) << to_string(x);
    EXPECT_GT(at(picture, {x, water.height_at(x, 0) - 0.08_fx, 0}).blue, 50) << to_string(x);
  }
  EXPECT_LT(at(picture, {3.1_fx, -1, 0}).blue, 50);
  EXPECT_LT(at(picture, {0, -2.1_fx, 0}).blue, 50);
}

TEST_F(Scenes, SunkenThingsShowAndFadeWithDepth) {
  Frame frame = frame_with_floor();
  frame.waters = {{.region = {{-6, 0, -6}, {6, 3, 6}}}};
  camera = {{0, 12, 0}, 0, -pi / 2};
  for (const int depth : {-1, 1, 2}) {
    add(frame, Box{{1.5_fx, 0.1_fx, 1.5_fx}}, {2 * depth - 1, 3 - depth, 0}, red).scenery = true;
  }
  const Picture picture = draw(frame);
  const Colour deep = at(picture, {3, 1, 0});
  EXPECT_GT(at(picture, {-3, 4, 0}).red, at(picture, {1, 2, 0}).red + 30);
  EXPECT_GT(at(picture, {1, 2, 0}).red, deep.red + 10);
  EXPECT_GT(deep.red, at(picture, {3, 0, 4}).red + 30) << "it stands out from the bottom";
}

TEST_F(Scenes, UnderTheSurfaceEverythingIsTinted) {
  Frame frame;
  add(frame, Box{}, {0, 0, -2}).look.material = Material::styrofoam;
  camera = {};
  const Picture dry = draw(frame);
  frame.waters = {{.region = {{-50, -3, -50}, {50, 2, 50}}}};
  const Picture wet = draw(frame);
  EXPECT_GT(wetness(at(wet, {0, 0, -2})), wetness(at(dry, {0, 0, -2})) + 30);
  for (const Vector3& sky : {Vector3{1, 0, -2}, Vector3{1, 0.8_fx, -2}}) {
    EXPECT_LT(at(wet, sky).red, at(dry, sky).red - 40);
  }
}

TEST_F(Scenes, GroundThatIsFlushWithWaterHidesIt) {
  Frame frame = frame_with_floor();
  const Picture dry = draw(frame);
  frame.waters = {{.region = {{-5, -1, -5}, {5, 0, 5}}}};
  EXPECT_EQ(count_changed(draw(frame), dry), 0);
}

TEST_F(Scenes, IceIsPaleAndFlatAndTakesThePlaceOfItsBody) {
  Frame frame;
  add(frame, Box{{100, 1, 100}}, {0, -2.5_fx, 0}).scenery = true;
  frame.waters = {{.region = {{-5, -2, -5}, {5, 0, 5}}}};
  const Picture liquid = draw(frame);
  frame.waters[0].frozen = true;
  const Picture ice = draw(frame);
  EXPECT_GT(brightness(at(ice, {})), brightness(at(liquid, {})) + 50);

  frame.waters[0].swells = {{0.5_fx, 2, 0, 0}};
  add(frame, Box{{10, 2, 10}}, {0, -1, 0}, red).scenery = true;
  EXPECT_EQ(count_changed(draw(frame), ice), 0);

  frame.items.back().look.shape = Box{{10, 0.5_fx, 10}};
  frame.items.back().pose.position.y = -0.25_fx;
  camera = {{0, -1, 9}};
  const Picture side = draw(frame);
  EXPECT_GT(at(side, {0, -0.4_fx, 5}).red, at(side, {0, -0.6_fx, 5}).red + 50) << "there is water under a sheet";
}

TEST_F(Scenes, GlassCanBeSeenAndSeenThroughAndOnlyDimsTheSun) {
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, 0.5_fx, 0}, red);
  const Picture open = draw(frame);
  Item& pane = add(frame, Box{{3, 0.05_fx, 2}}, {0, 3, 3.5_fx});
  pane.look.material = Material::glass;
  pane.scenery = true;
  const Picture glazed = draw(frame);

  const Colour crate = at(glazed, {0, 0.5_fx, 0.5_fx});
  EXPECT_GT(crate.red, crate.green + 60);
  EXPECT_GT(crate.green, at(open, {0, 0.5_fx, 0.5_fx}).green + 20);
  const Vector3 ray = render::to_fixed(render::sun_axes().forward);
  const Vector3 shadow = pane.pose.position - ray * (3 / ray.y);
  pane.look.material = Material::wood;
  const int full_shadow = brightness(at(open, shadow)) - brightness(at(draw(frame), shadow));
  EXPECT_THAT(brightness(at(open, shadow)) - brightness(at(glazed, shadow)),
              testing::AllOf(testing::Gt(full_shadow / 10), testing::Lt(full_shadow / 3)));
}

TEST_F(Scenes, ALampFadesAsTheSquareOfWhatIsLeftOfItsRange) {
  Frame frame;
  add(frame, Box{{40, 40, 1}}, {0, 0, -0.5_fx}, {128, 128, 128}).scenery = true;
  camera = {{0, 0, 12}};
  const Picture dark = draw(frame);
  frame.lights = {{.position = {0, 0, 2}, .colour = red, .brightness = 1, .range = 6}};
  const Picture lit = draw(frame);

  // The wall sends back a quarter of the light.
  const auto added = [&](Fixed x) {
    return (std::pow(at(lit, {x, 0, 0}).red / 255.0, 2) - std::pow(at(dark, {x, 0, 0}).red / 255.0, 2)) / 0.228;
  };
  for (const int x : {1, 2, 3, 4, 6}) {
    const double distance = std::hypot(x, 2);
    EXPECT_NEAR(added(x), std::pow(std::max(1 - distance / 6, 0.0), 2) * 2 / distance, 0.02) << x;
  }
  EXPECT_EQ(at(lit, {2, 0, 0}).green, at(dark, {2, 0, 0}).green);
  EXPECT_GT(at(lit, {}).red, 240) << "the lamp itself glows";
  frame.lights[0].brightness = 0;
  EXPECT_TRUE(draw(frame) == dark);
}

TEST_F(Scenes, EachEffectShowsWhereItHappenedAndIsGoneInThreeSeconds) {
  Frame frame = frame_with_floor();
  const Picture bare = draw(frame);
  using enum Effect::Kind;
  for (const auto& [kind, amount] : {std::pair{shot, 6},
                                     {splash, 6},
                                     {blast, 1},
                                     {shatter, 1},
                                     {teleport, 1},
                                     {landing, 6},
                                     {impact, 2000},
                                     {gunfire, 1},
                                     {swing, 2},
                                     {pickup, 0},
                                     {hurt, 1},
                                     {death, 0}}) {
    SCOPED_TRACE(static_cast<int>(kind));
    const std::array earlier{Frame{.tick = 100, .effects = {{kind, {}, {-3, 0.01_fx, 0}, amount}}}};
    frame.tick = 103;
    const Picture picture = draw(frame, earlier);
    EXPECT_GT(count_changed(picture, bare), 20);
    EXPECT_EQ(at(picture, {1, 0, 0}), at(bare, {1, 0, 0}));
    for (const TickNumber tick : {99U, 280U}) {
      frame.tick = tick;
      EXPECT_TRUE(draw(frame, earlier) == bare);
    }
  }
}

TEST_F(Scenes, ABulletCanBeSeenFromAfar) {
  Frame frame;
  add(frame, Sphere{0.004_fx}, {0, 0, -100}, red);
  camera = {};
  EXPECT_THAT(find(draw(frame), red).count, testing::AllOf(testing::Gt(1), testing::Lt(12)));
}

TEST_F(Scenes, AnyNumbersAndAnyAmountsAreHarmless) {
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, 0.5_fx, 0}, red);
  const Fixed most = Fixed::max();
  for (const Fixed value : {most, -most, Fixed{}, Fixed::epsilon()}) {
    frame.waters.push_back({.region = {{-value, -value, -value}, {value, -1, value}},
                            .swells = {{value, value, value, value}},
                            .ripples = {{value, value, value, value, value}}});
    frame.lights.push_back({.position = {value, value, value}, .brightness = value, .range = value});
    frame.effects.push_back({.kind = Effect::Kind::blast, .position = {value, 0, 0}, .size = value});
  }
  EXPECT_EQ(draw(interpolate(frame, frame, 0.5_fx)).width, size.width);

  frame.waters.assign(100, {.region = {{-1, -9, -1}, {1, -8, 1}}, .ripples = std::vector(300, Ripple{.width = 1})});
  frame.lights.assign(1000, {.position = {2, 0, 0}, .brightness = 1, .range = 1});
  frame.effects.assign(10'000, {.position = {-2, 0, 0}, .size = 100});
  EXPECT_GT(find(draw(frame), red).count, 200);
}

TEST(WaterTiles, AreFewWhateverTheWatersSize) {
  Frame frame{.waters = {{.region = {{-2000, -9, -2000}, {2000, 0, 2000}}}}};
  render::Groundwork groundwork;
  const auto count = [&] { return make_draw_list(groundwork, frame, {{{0, 2, 0}}}, {}, {}).water.tops.size(); };
  EXPECT_EQ(count(), 1);
  frame.waters[0].swells = {{0.1_fx, 3, 0, 0}};
  EXPECT_LT(count(), 400);
}

}  // namespace
}  // namespace pawl::test
