#include <gtest/gtest.h>

#include <map>

#include "pawl/sim/scene.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

std::map<std::string, Marker> markers_at(World& world, TickNumber tick) {
  while (world.tick() < tick) {
    world.step();
  }
  std::map<std::string, Marker> markers;
  for (const Marker& marker : world.markers()) {
    markers[marker.name] = marker;
  }
  return markers;
}

TEST(ShippedScene, TheTowersShotsFollowTheirCurvesAndTheWallFalls) {
  World world = load_scene(PAWL_SCENES "/tower_shot.toml");
  auto shots = markers_at(world, 60);
  const double decay = (1 - std::exp(-0.1)) / 0.1;
  EXPECT_LT(distance(shots.at("cannonball").pose.position, at(-8.8 + 13 * decay, 10.4 + g / 0.1 * (decay - 1), 0)),
            1e-7);
  shots = markers_at(world, 120);
  EXPECT_GT(shots.at("euler").pose.position.y, shots.at("rk4").pose.position.y + 0.05_fx);
  EXPECT_LT(shots.at("symplectic").pose.position.y, shots.at("rk4").pose.position.y - 0.05_fx);
  for (const auto& [name, shot] : markers_at(world, 600)) {
    EXPECT_FALSE(shot.awake) << name;
  }
  EXPECT_LT(world.pose(*world.find("top")).position.y, 2);
}

TEST(ShippedScene, TheRopesHangAndTheFiguresEndOnTheSwingAndBelowTheTopStep) {
  World world = load_scene(PAWL_SCENES "/ropes.toml");
  const auto points = markers_at(world, 720);
  EXPECT_FALSE(points.at("garland.12").awake);
  EXPECT_LT(points.at("garland.12").pose.position.y, 2.9_fx);
  EXPECT_LT(distance(points.at("drape.12").pose.position, at(-3, 1.5, 3)), 0.11) << "within a link of the rail's axis";
  EXPECT_NEAR(real(points.at("swing.10").pose.position.y), 3.95 - 1.3, 0.05);
  EXPECT_GT(points.at("acrobat.head").pose.position.y, 1);
  EXPECT_LT(points.at("faller.head").pose.position.y, 1.2_fx);
  EXPECT_FALSE(points.at("faller.head").awake);
}

}  // namespace
}  // namespace pawl::testing
