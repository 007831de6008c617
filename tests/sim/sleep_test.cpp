#include <gtest/gtest.h>

#include <algorithm>

#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

/// Two towers, asleep on the ground.
class Sleep : public ::testing::Test {
 public:
  Sleep() { yard.run(2); }

  [[nodiscard]] std::size_t awake_in(const std::vector<BodyId>& bodies) const {
    return static_cast<std::size_t>(std::ranges::count_if(bodies, [&](BodyId body) { return yard.is_awake(body); }));
  }

  Yard yard;
  BodyId ground = yard.add_ground();
  std::vector<BodyId> near = yard.add_tower(3);
  std::vector<BodyId> far = yard.add_tower(3, 10);
};

TEST_F(Sleep, AnIslandWakesAsAWholeAndAlone) {
  EXPECT_EQ(awake_in(near) + awake_in(far), 0U);
  yard.wake(near[2]);
  EXPECT_EQ(awake_in(near), 3U);
  EXPECT_EQ(awake_in(far), 0U);
}

TEST_F(Sleep, WakingMovesNothingAndRaisesNoEvent) {
  const Vector3 before = yard.position(near[2]);
  EXPECT_EQ(yard.touches(near[1]).size(), 2U);
  yard.wake(near[0]);
  for (int tick = 0; tick < 60; ++tick) {
    yard.step();
    EXPECT_TRUE(yard.contact_events().empty());
    EXPECT_LT(distance(yard.position(near[2]), before), 1e-4);
  }
  EXPECT_EQ(awake_in(near), 0U);
}

TEST_F(Sleep, AHitIsFeltInTheStepThatItLands) {
  const BodyId ball =
      yard.add({.shape = Sphere{0.2_fx}, .position = at(-1, 2.5, 0), .velocity = {60, 0, 0}, .mass = 1000});
  yard.step();
  EXPECT_GT(yard.velocity(near[2]).x, 20);
  EXPECT_LT(yard.velocity(ball).x, 40);
  EXPECT_EQ(awake_in(far), 0U);
}

TEST_F(Sleep, AStackFallsWhenItsSupportIsRemoved) {
  yard.remove(near[0]);
  yard.step();
  EXPECT_EQ(yard.contact_events().size(), 2U);
  yard.run(0.3 - 1.0 / 60);
  EXPECT_NEAR(yard.height(near[2]), 2.5 - g * 0.09 / 2, 0.005);
}

TEST_F(Sleep, EverythingFallsWhenTheGroundMovesOrGoes) {
  yard.set_pose(ground, {.position = {0, -2, 0}});
  yard.run(3);
  EXPECT_NEAR(yard.height(far[0]), -0.5, 0.002);
  EXPECT_EQ(awake_in(far), 0U);
  yard.remove(ground);
  yard.run(1);
  EXPECT_NEAR(yard.speed(near[0]), g, 0.01);
}

TEST_F(Sleep, AKinematicBodyRestsWhileStillAndWakesWhatItMoves) {
  const BodyId lift = yard.add({.type = BodyType::kinematic, .position = {20, 5, 0}});
  const BodyId load = yard.add({.position = {20, 6, 0}});
  yard.run(2);
  EXPECT_EQ(awake_in({lift, load}), 0U);
  yard.set_velocity(lift, at(0, -0.005, 0));
  yard.run(4);
  EXPECT_EQ(awake_in({lift, load}), 2U);
  EXPECT_NEAR(yard.height(load), 5.98, 0.001);
}

TEST(Drifting, ASlowBodyInSpaceNeverSleeps) {
  Yard yard({.gravity = {}});
  const BodyId slow = yard.add({.velocity = at(0.001, 0, 0)});
  const BodyId still = yard.add({.position = {5, 0, 0}});
  yard.run(10);
  EXPECT_NEAR(real(yard.position(slow).x), 0.01, 1e-6);
  EXPECT_FALSE(yard.is_awake(still));
}

}  // namespace
}  // namespace pawl::testing
