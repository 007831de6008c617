// How much work a picture takes, by count, and how a window chooses its quality.
#include <thread>

#include "passes/renderer.hpp"
#include "render/stage.hpp"

namespace pawl::test {
namespace {

class Work : public testing::Test {
 protected:
  static constexpr PictureSize size{64, 48};
  static constexpr VkFormat format = VK_FORMAT_R8G8B8A8_UNORM;

  render::Tally draw(const Frame& frame) { return draw(renderer, frame); }
  render::Tally draw(render::Renderer& with, const Frame& frame) {
    device.begin();
    with.record(frame, {.camera = camera, .focus = 30}, image.target());
    device.run();
    return with.tally();
  }

  render::Instance instance{validated(size), {}};
  render::Device device{instance};
  render::Image image{device, {format, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT}};
  render::Renderer renderer{device, format, Quality::low, render::Pace::patient};
  Camera camera{{0, 8, 12}, 0, -0.5_fx};
};

TEST_F(Work, DrawCallsDoNotGrowWithTheNumberOfBodies) {
  // Every hull, compound and mesh differs from every other.
  const auto crowd_of = [](int count) {
    Frame frame = frame_with_floor();
    for (int index = 0; index < count; ++index) {
      const Vector3 shift{0, Fixed(index) / 1000, 0};
      const Vector3 place{Fixed(index % 10) / 4, 1, Fixed(index / 10 % 10) / 4};
      add(frame, pyramid(shift), place);
      add(frame, pyramid(-shift), place).look.material = Material::glass;
      add(frame, Compound{{{Ramp{Vector3{1, 1, 1} + shift}}, {Sphere{}}, {Cylinder{}}}}, place);
      add(frame, Mesh{{shift, {1, 0, 0}, {0, 0, 1}}, {{0, 1, 2}}}, place);
    }
    return frame;
  };
  const std::size_t for_few = draw(crowd_of(1)).draw_calls;
  EXPECT_EQ(draw(crowd_of(400)).draw_calls, for_few);
  EXPECT_LE(for_few, 16);
}

TEST_F(Work, ALampsShadowsAreRedrawnOnlyWhereSomethingNearItMoves) {
  Frame frame = frame_with_floor();
  frame.lights = {{.id = ItemId{100}, .position = {-6, 1, 0}, .brightness = 1, .range = 4},
                  {.id = ItemId{101}, .position = {6, 1, 0}, .brightness = 1, .range = 4}};
  add(frame, Sphere{0.2_fx}, {0, 1, 0});
  add(frame, Sphere{0.2_fx}, {-4, 1, 0});
  EXPECT_EQ(draw(frame).lamp_faces, 12);
  EXPECT_EQ(draw(frame).lamp_faces, 0);

  camera.position.x += 0.37_fx;
  frame.lights[0].brightness = 2;
  frame.items[1].pose.position.z += 1;
  EXPECT_EQ(draw(frame).lamp_faces, 0) << "for the camera, the brightness, or a ball out of range";
  frame.items[2].pose.position.z += 0.1_fx;
  EXPECT_EQ(draw(frame).lamp_faces, 1);
  frame.items.pop_back();
  EXPECT_EQ(draw(frame).lamp_faces, 1);

  frame.lights[0].brightness = 0;
  draw(frame);
  frame.lights[0].brightness = 1;
  EXPECT_EQ(draw(frame).lamp_faces, 0) << "for being switched off and on";
}

TEST_F(Work, IndirectLightIsWorkedOutAgainOnlyWhenTheSceneryChanges) {
  Frame frame = frame_with_floor();
  add(frame, Box{}, {0, 0.5_fx, 0}).scenery = true;
  add(frame, Box{}, {2, 0.5_fx, 0});
  EXPECT_EQ(draw(frame).volumes, 1);
  frame.items[2].pose.position.x += 1;
  EXPECT_EQ(draw(frame).volumes, 0);
  frame.items[1].pose.position.x += 1;
  EXPECT_EQ(draw(frame).volumes, 1);

  // A window's first picture goes without it, and a later one gets it.
  render::Renderer live{device, format, Quality::low, render::Pace::live};
  draw(live, frame);
  while (draw(live, frame).volumes == 0) {
    std::this_thread::yield();
  }
  EXPECT_EQ(draw(live, frame).volumes, 0);
}

TEST(LampShadows, APictureDoesNotDependOnThoseBeforeIt) {
  const auto lit_by = [](int lamps) {
    Frame frame = frame_with_floor();
    add(frame, Sphere{}, {1, 0.5_fx, 0});
    for (int lamp = lamps; lamp > 0; --lamp) {
      frame.lights.push_back({.id = ItemId{static_cast<std::uint64_t>(200 - lamp)},
                              .position = {-lamp, 2, 0},
                              .brightness = 2,
                              .range = 8});
    }
    return frame;
  };
  Offscreen offscreen(validated({96, 64}, Quality::low));
  const Camera camera{{0, 5, 5}, 0, -0.8_fx};
  const Picture first = offscreen.draw(lit_by(1), camera);
  offscreen.draw(lit_by(7), {{-4, 5, 5}, 0, -0.8_fx});
  EXPECT_TRUE(offscreen.draw(lit_by(1), camera) == first);
}

TEST(LowQuality, StretchesALargePictureFromAboveTheWaterAndFromWithin) {
  constexpr PictureSize large{720, 400};
  Offscreen offscreen(validated(large, Quality::low));
  Frame frame{.waters = {{.region = {{-2, -2, -2}, {2, 0, 2}}}}};
  add(frame, Sphere{0.2_fx}, {0.3_fx, -0.1_fx, 1}, red);
  for (const Camera& camera : {Camera{{0, 0.2_fx, 3}}, Camera{{0, -0.2_fx, 1.9_fx}}}) {
    const Colour ball = colour_at(offscreen.draw(frame, camera), pixel_of({0.3_fx, -0.1_fx, 1}, camera, large));
    EXPECT_GT(ball.red, 70);
  }
}

/// Each level that it goes through, on a machine that takes so many seconds at low, medium and high quality.
std::vector<Quality> levels_on(render::Governor& governor, std::array<float, 3> seconds, PictureSize size = {}) {
  std::vector<Quality> levels{governor.level()};
  for (int picture = 0; picture < 5000; ++picture) {
    // Now and then a shader is compiled.
    governor.note(picture % 50 == 0 ? 2 : seconds.at(static_cast<std::size_t>(governor.level()) - 1), size);
    if (governor.level() != levels.back()) {
      levels.push_back(governor.level());
    }
  }
  return levels;
}

TEST(Governor, SettlesOnTheHighestLevelThatIsQuickEnoughAndNeverFlaps) {
  using enum Quality;
  render::Governor slow(high);
  EXPECT_EQ(levels_on(slow, {0.05F, 0.2F, 0.5F}), (std::vector{high, medium, low}));
  render::Governor quick(low);
  EXPECT_EQ(levels_on(quick, {0.001F, 0.003F, 0.01F}), (std::vector{low, medium, high}));
  render::Governor uneven(medium);
  EXPECT_EQ(levels_on(uneven, {0.001F, 0.003F, 0.06F}), (std::vector{medium, high, medium}));
  EXPECT_EQ(levels_on(uneven, {0.001F, 0.001F, 0.015F}, {640, 360}), (std::vector{medium, high}))
      << "in a smaller window";
}

}  // namespace
}  // namespace pawl::test
