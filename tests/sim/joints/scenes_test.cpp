// What the shipped scenes with joints come to.
#include "pawl/sim/scene.hpp"
#include "sim/joints/rigs.hpp"
#include "sim/resuming.hpp"

namespace pawl::testing {
namespace {

Yard shipped(const std::string& name) {
  Yard yard;
  static_cast<World&>(yard) = load_scene(PAWL_SCENES "/" + name + ".toml");
  return yard;
}

TEST(JointScenes, TheCartTakesTheRampAndKnocksTheWallDown) {
  Yard yard = shipped("cart");
  for (const JointId wheel : joints(yard)) {
    set_motor_speed(yard, wheel, 14);
  }
  yard.run(6);
  const BodyId cart = *yard.find("cart");
  EXPECT_GT(real(yard.position(cart).x), 15);
  EXPECT_GT(real(rotate(yard.pose(cart).rotation, {0, 1, 0}).y), 0.9);
  EXPECT_LT(yard.height(*yard.find("top")), 1.8);
}

TEST(JointScenes, TheBridgeCarriesTheBoulderUntilItIsCut) {
  Yard yard = shipped("rope_bridge");
  const BodyId boulder = *yard.find("boulder");
  yard.run(7.9);
  EXPECT_LT(std::abs(real(yard.position(boulder).x)), 5);
  EXPECT_GT(yard.height(boulder), 3);
  yard.run(4);
  EXPECT_LT(yard.height(boulder), -1);
  EXPECT_GT(yard.height(*yard.find("plank0")), 3);
}

TEST(JointScenes, TheRagdollsComeToRestLowerDown) {
  Yard yard = shipped("stairs");
  yard.run(10);
  for (const std::string doll : {"doll0", "doll1", "doll2", "doll3"}) {
    EXPECT_LT(yard.height(*yard.find(doll + ".pelvis")), 2) << doll;
    EXPECT_FALSE(yard.is_awake(*yard.find(doll + ".head"))) << doll;
  }
}

TEST(JointScenes, EachResumesFromASnapshot) {
  for (const std::string name : {"cart", "rope_bridge", "stairs"}) {
    expect_resumable(shipped(name), 60);
  }
}

}  // namespace
}  // namespace pawl::testing
