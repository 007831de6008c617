#include <gtest/gtest.h>

#include "arena/ring.hpp"

namespace pawl::arena {
namespace {

World after(World world, int ticks) {
  for (int tick = 0; tick < ticks; ++tick) {
    world.step();
  }
  return world;
}

TEST(ShippedScenes, TheGalleryAndTheTowersStand) {
  for (const std::string name : {"gallery", "towers"}) {
    const World start = shipped(name);
    const World end = after(start, 240);
    for (const BodyId body : start.bodies()) {
      if (start.name(body) != "marble") {
        EXPECT_LT(real(length(end.pose(body).position - start.pose(body).position)), 0.02) << name << body.index;
        EXPECT_FALSE(end.is_awake(body)) << name << body.index;
      }
    }
  }
}

TEST(ShippedScenes, EveryDominoFalls) {
  const World end = after(shipped("dominoes"), 1200);
  for (const BodyId body : end.bodies()) {
    EXPECT_LT(real(end.pose(body).position.y), 0.46) << body.index;
  }
  EXPECT_LT(real(end.pose(end.find("last").value_or(BodyId{})).position.y), 0.1);
}

TEST(ShippedScenes, ShapesTumbleDownTheTerrainAndStayOnIt) {
  const World start = shipped("terrain");
  const World end = after(start, 480);
  ASSERT_EQ(end.bodies(), start.bodies());
  for (const BodyId body : end.bodies()) {
    if (end.type(body) == BodyType::dynamic) {
      EXPECT_LT(end.centre_of_mass(body).y, start.centre_of_mass(body).y - 2) << body.index;
      EXPECT_TRUE(end.cast_ray(end.centre_of_mass(body), up * -3, {.except = body})) << body.index;
    }
  }
}

}  // namespace
}  // namespace pawl::arena
