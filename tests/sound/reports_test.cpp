// The effects that a world reports for sound.
#include <gtest/gtest.h>

#include "pawl/sim/character.hpp"
#include "pawl/sim/platform.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

std::vector<Effect> reports_of(Yard& yard, Effect::Kind kind, double seconds) {
  std::vector<Effect> reports;
  Frame frame;
  for (auto ticks = std::lround(seconds * yard.definition().tick_rate); ticks > 0; --ticks) {
    yard.step();
    yard.present(frame);
    std::ranges::copy_if(frame.effects, std::back_inserter(reports),
                         [&](const Effect& each) { return each.kind == kind; });
  }
  return reports;
}

TEST(Reports, AnImpactHasTheMomentumOfTheFallWhereverInAStepItEnds) {
  for (int millimetres = 1000; millimetres < 1080; millimetres += 5) {
    Yard yard;
    const BodyId ground = yard.add_ground();
    const BodyId crate = yard.add({.position = at(3, 0.5 + millimetres / 1000.0, 0), .mass = 20});
    const std::vector<Effect> impacts = reports_of(yard, Effect::Kind::impact, 1);
    ASSERT_EQ(impacts.size(), 1U) << millimetres;
    // It also holds up to a step's worth of weight.
    EXPECT_NEAR(real(impacts[0].size), 20 * std::sqrt(2 * g * millimetres / 1000), 20 * g / 60 + 1) << millimetres;
    EXPECT_EQ(impacts[0].source, item_of(crate));
    EXPECT_EQ(impacts[0].spot->item, item_of(ground));
    EXPECT_LT(distance(impacts[0].position, {3, 0, 0}), 0.03);
    EXPECT_LT(distance(impacts[0].spot->point, {3, 1, 0}), 0.03);
    EXPECT_LT(distance(impacts[0].spot->normal, {0, 1, 0}), 0.001);
  }
}

TEST(Reports, KeepTheStrongestFourImpactsOfATick) {
  Yard yard;
  yard.add_ground();
  std::vector<ItemId> by_mass;
  for (int crate = 1; crate <= 20; ++crate) {
    by_mass.push_back(item_of(yard.add({.position = {2 * crate, 1, 0}, .mass = crate})));
  }
  const std::vector<Effect> impacts = reports_of(yard, Effect::Kind::impact, 1);
  ASSERT_EQ(impacts.size(), 4U);
  EXPECT_TRUE(std::equal(impacts.begin(), impacts.end(), by_mass.rbegin(),
                         [](const Effect& impact, ItemId crate) { return impact.source == crate; }));
}

TEST(Reports, NothingOfATowerThatStands) {
  for (const Effect::Kind kind : {Effect::Kind::impact, Effect::Kind::slide}) {
    Yard yard(awake);
    yard.add_ground();
    yard.add_tower(3);
    EXPECT_TRUE(reports_of(yard, kind, 1).empty());
  }
}

TEST(Reports, ASlideSixTimesASecondUntilItStops) {
  Yard yard;
  yard.add_ground(0.25_fx);
  yard.add({.position = {0, 0.5_fx, 0}, .velocity = {5, 0, 0}, .friction = 0.25_fx});
  const std::vector<Effect> slides = reports_of(yard, Effect::Kind::slide, 3);
  ASSERT_NEAR(static_cast<double>(slides.size()), 6 * 5 / (0.25 * g), 1);
  for (std::size_t index = 1; index < slides.size(); ++index) {
    EXPECT_NEAR(real(slides[index - 1].size - slides[index].size), 0.25 * g / 6, 0.01);
  }
}

TEST(Reports, NoSlideForWhatRollsOrRidesABelt) {
  Yard yard;
  yard.add_ground();
  yard.add({.shape = Sphere{}, .position = {0, 0.5_fx, 0}, .velocity = {4, 0, 0}, .angular_velocity = {0, 0, -8}});
  yard.add(
      {.type = BodyType::immovable, .shape = Box{{20, 1, 2}}, .position = {0, 1, 9}, .surface_velocity = {2, 0, 0}});
  yard.add({.position = {0, 2, 9}, .velocity = {2, 0, 0}});
  EXPECT_TRUE(reports_of(yard, Effect::Kind::slide, 1).empty());
}

TEST(Reports, FootstepsByGaitAndALandingWithTheirGround) {
  Yard yard;
  const BodyId ground = yard.add_ground();
  const BodyId walker = add_character(yard, {.position = {0, 1, 0}});
  Yard same = yard;
  EXPECT_TRUE(reports_of(same, Effect::Kind::impact, 1).empty());
  EXPECT_EQ(reports_of(yard, Effect::Kind::landing, 1).at(0).spot->item, item_of(ground));
  for (const auto& [speed, count] : {std::pair(0, 0U), {2, 4U}, {5, 6U}}) {
    set_walk(yard, walker, {speed, 0, 0});
    yard.run(0.5);
    const std::vector<Effect> steps = reports_of(yard, Effect::Kind::footstep, 2);
    EXPECT_EQ(steps.size(), count);
    for (const Effect& step : steps) {
      EXPECT_NEAR(real(step.size), speed, 0.01);
      EXPECT_EQ(step.spot->item, item_of(ground));
    }
  }
}

TEST(Reports, ADoorEachTimeThatItSetsOffButNotAtACorner) {
  Yard yard;
  const BodyId lift = yard.add({.type = BodyType::kinematic});
  set_path(yard, lift,
           {.points = {{.position = Vector3{0, 1, 0}}, {.position = Vector3{1, 1, 0}, .wait = 0.51_fx}},
            .speed = 2,
            .start = std::nullopt,
            .mode = PathDef::Mode::round_trip});
  EXPECT_TRUE(reports_of(yard, Effect::Kind::door, 1).empty());
  start_path(yard, lift);
  const std::vector<Effect> doors = reports_of(yard, Effect::Kind::door, 4);
  ASSERT_EQ(doors.size(), 2U);
  for (const Effect& door : doors) {
    EXPECT_EQ(door.source, item_of(lift));
    EXPECT_NEAR(real(door.size), 2, 0.001);
  }
}

}  // namespace
}  // namespace pawl::testing
