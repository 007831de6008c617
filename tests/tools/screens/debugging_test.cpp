// Picking, overlays, differences and the playhead, with no window.
#include <gmock/gmock.h>

#include <algorithm>
#include <cmath>

#include "pawl/sim/scene.hpp"
#include "screens/debug/facts.hpp"
#include "screens/debug/gaps.hpp"
#include "screens/debug/overlays.hpp"
#include "screens/replay/playhead.hpp"

namespace pawl::app {
namespace {

using render::to_float;

/// A crate at rest on the floor, and a bob that hangs from a hinge.
struct Specimen {
  World world = parse_scene(R"(
    body = [
      { name = "floor", type = "static", shape = { kind = "box", size = [40, 2, 40] }, position = [0, -1, 0] },
      { name = "crate", shape = { kind = "box", size = [1, 1, 1] }, position = [0, 0.5, 0], mass = 20 },
      { name = "bob", shape = { kind = "sphere", radius = 0.25 }, position = [3, 2, 0] },
    ]
    joint = [{ kind = "hinge", b = "bob", anchor = [3, 4, 0], axis = [0, 0, 1] }])",
                            "specimen.toml");
  BodyId crate = *world.find("crate");
  BodyId bob = *world.find("bob");
  Frame previous;
  Frame current;
  render::Figures figures;

  explicit Specimen(int ticks) { step(ticks); }

  void step(int ticks) {
    for (int tick = 0; tick < ticks; ++tick) {
      world.present(previous);
      world.step();
    }
    world.present(current);
  }

  [[nodiscard]] Exhibit exhibit(bool with_world = true) const {
    return {previous, current, 1, with_world ? &world : nullptr};
  }
  /// From 5 m in front of the crate, at 400 by 200 pixels.
  render::Lens lens() { return {std::make_shared<const Frame>(current), {{0, 0.5_fx, 5}}, {}, {400, 200}, figures}; }

  [[nodiscard]] std::string fact(BodyId body, const std::string& name, bool with_world = true) const {
    const std::vector<Fact> facts = facts_of(*current.find(item_of(body)), exhibit(with_world));
    const auto found = std::ranges::find(facts, name, &Fact::name);
    return found != facts.end() ? found->value : "absent";
  }
};

TEST(Inspection, AClickFindsTheNearestBodyAndItsFacts) {
  Specimen scene(120);
  const render::Lens lens = scene.lens();
  EXPECT_EQ(item_at({200, 100}, lens, scene.exhibit()), item_of(scene.crate));
  EXPECT_EQ(item_at(*lens.project({3, 2, 0}), lens, scene.exhibit()), item_of(scene.bob));
  EXPECT_EQ(item_at({10, 10}, lens, scene.exhibit()), std::nullopt);

  EXPECT_EQ(scene.fact(scene.crate, "Mass"), "20 kg");
  EXPECT_EQ(scene.fact(scene.crate, "Shape"), "box, 1 × 1 × 1 m");
  EXPECT_EQ(scene.fact(scene.crate, "Sleep"), "asleep");
  EXPECT_THAT(scene.fact(scene.crate, "Contacts"), testing::StartsWith("floor, towards 0.0, -1.0, 0.0"));
  EXPECT_THAT(scene.fact(scene.bob, "Joints"), testing::StartsWith("hinge to the world"));
}

TEST(Inspection, WithNoWorldVelocityComesFromTheFrames) {
  Specimen scene(1);
  scene.world.set_pose(scene.crate, {{0, 9, 0}});
  scene.world.set_velocity(scene.crate, {2, 0, 0});
  scene.world.set_angular_velocity(scene.crate, {0, -3, 0});
  scene.step(1);
  EXPECT_EQ(scene.fact(scene.crate, "Velocity", false), "about 2.0, -0.1, 0.0 m/s");
  EXPECT_EQ(scene.fact(scene.crate, "Spin", false), "about 0.0, -3.0, 0.0 rad/s");
  EXPECT_EQ(scene.fact(scene.crate, "Mass", false), "absent");
}

TEST(Overlays, ACrateTouchesAtItsFourCornersAwakeOrAsleep) {
  for (const int ticks : {5, 120}) {
    const Specimen scene(ticks);
    Sketch sketch;
    sketch_contacts(sketch, scene.world);
    ASSERT_EQ(sketch.pins.size(), 4U);
    for (const Sketch::Pin& pin : sketch.pins) {
      EXPECT_LT(distance(abs(to_float(pin.point)), glm::vec3(0.5F, 0, 0.5F)), 0.01F);
      EXPECT_NEAR(to_float(pin.direction.y), 1, 1e-4);
    }
    EXPECT_EQ(tint_sleepers(scene.exhibit()).find(item_of(scene.crate))->look.tint == overlay_ink::asleep,
              ticks == 120);
  }
}

TEST(Overlays, AJointShowsItsAnchorAndAxis) {
  Sketch sketch;
  sketch_joints(sketch, Specimen(0).world);
  ASSERT_EQ(sketch.pins.size(), 1U);
  ASSERT_EQ(sketch.lines.size(), 1U);
  EXPECT_LT(length(sketch.pins[0].point - Vector3{3, 4, 0}), 0.001_fx);
  EXPECT_LT(length(sketch.pins[0].direction - Vector3{0, 0, 1}), 0.001_fx);
  EXPECT_EQ(sketch.lines[0].to, (Vector3{3, 2, 0}));
}

TEST(Overlays, BoundsGrowWithATurnedBoxButNotWithASphere) {
  Specimen scene(0);
  for (Item& item : scene.current.items) {
    item.pose.rotation = Quaternion::from_axis_angle({0, 1, 0}, pi / 4);
  }
  const render::Lens lens = scene.lens();
  EXPECT_NEAR(to_float(world_bounds(*lens.prop(item_of(scene.crate))).max.x), std::sqrt(0.5F), 1e-5);
  EXPECT_NEAR(to_float(world_bounds(*lens.prop(item_of(scene.bob))).max.x), 3.25F, 1e-5);
  Sketch sketch;
  sketch_bounds(sketch, lens.props());
  EXPECT_EQ(sketch.lines.size(), 24U) << "none for the floor";
}

TEST(Overlays, ASightConeReachesItsRangeAndItsAngle) {
  const SightCone cone{.eye = {1, 2, 3}, .direction = {1, 0, 0}, .angle = pi * 2 / 3, .range = 10};
  Sketch sketch;
  sketch_sight(sketch, {&cone, 1});
  float furthest = 0;
  float least_cosine = 1;
  for (const Sketch::Line& line : sketch.lines) {
    const glm::vec3 ray = to_float(line.to - cone.eye);
    furthest = std::max(furthest, length(ray));
    least_cosine = std::min(least_cosine, normalize(ray).x);
  }
  EXPECT_NEAR(furthest, 10, 1e-4);
  EXPECT_NEAR(least_cosine, 0.5, 1e-4) << "60 degrees to the side";
}

TEST(Overlays, LinesEndAtTheWindowsEdgeAndNoneIsBehindTheCamera) {
  Specimen scene(0);
  const Sketch sketch{.lines = {{{0, 0.5_fx, 0}, {1000, 0.5_fx, 0}}, {{0, 0, 6}, {1, 0, 7}}}};
  const std::vector<Stroke> strokes = project(sketch, scene.lens(), {400, 200});
  ASSERT_EQ(strokes.size(), 1U);
  EXPECT_LT(distance(strokes[0].from, glm::vec2(200, 100)), 0.01F);
  EXPECT_LT(distance(strokes[0].to, glm::vec2(400, 100)), 0.01F);
}

TEST(Gaps, WorldsShowOneBitAndFramesOnlyWhatCanBeSeen) {
  const Specimen first(0);
  Specimen second(0);
  second.world.set_pose(second.crate, {{Fixed::from_raw(1), 0.5_fx, 0}});
  second.world.set_pose(second.bob, {{3, 2.25_fx, 0}});
  second.world.remove(*second.world.find("floor"));
  second.step(0);
  const auto listed = [&](bool with_worlds) {
    std::string text;
    for (const Gap& gap : gaps_between(first.exhibit(with_worlds), second.exhibit(with_worlds))) {
      text += gap.name + " " + to_string(gap) + "; ";
    }
    return text;
  };
  EXPECT_EQ(listed(true), "floor only in A; bob 250 mm; crate 0.233 nm; ");
  EXPECT_EQ(listed(false), "floor only in A; bob 250 mm; ");
}

TEST(Playhead, RunsFromATenthToSixteenTimesAndStopsAtTheEnd) {
  Playhead playhead({0, 1000}, 60, {});
  playhead.set_gear(-5);
  playhead.advance(0.75);
  EXPECT_NEAR(static_cast<double>(playhead.tick()) - 1 + playhead.fraction(), 4.5, 1e-9);
  playhead.step(-1);
  playhead.advance(1);
  EXPECT_EQ(playhead.tick(), 4U) << "a step pauses";

  playhead.set_gear(50);
  playhead.toggle_pause();
  playhead.advance(1);
  EXPECT_EQ(playhead.tick(), 964U);
  playhead.advance(1);
  EXPECT_EQ(playhead.tick(), 1000U);
  EXPECT_FALSE(playhead.is_running());
  playhead.toggle_pause();
  EXPECT_EQ(playhead.tick(), 0U);
}

TEST(Playhead, StepsOverTheGapBeforeARestartBothWays) {
  Playhead playhead({10, 100}, 60, {{.after = 40, .tick = 70}});
  playhead.go_to(40);
  playhead.step(1);
  EXPECT_EQ(playhead.tick(), 70U);
  playhead.step(-1);
  EXPECT_EQ(playhead.tick(), 40U);
  playhead.move_by(-300);
  EXPECT_EQ(playhead.tick(), 10U);
}

}  // namespace
}  // namespace pawl::app
