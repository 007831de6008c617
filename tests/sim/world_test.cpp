// Handles, definitions, queries and scheduled actions.
#include <gtest/gtest.h>

#include "pawl/sim/frame.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

std::string key_at_fault(const BodyDef& definition) {
  World world;
  try {
    world.add(definition);
  } catch (const DefinitionError& error) {
    EXPECT_EQ(world.hash(), World().hash());
    return error.key();
  }
  return "none";
}

TEST(World, AnIdIsNeverValidAgain) {
  World world;
  EXPECT_FALSE(world.contains({}));
  const BodyId old = world.add({.name = "old"});
  world.remove(old);
  const BodyId fresh = world.add({.name = "fresh"});
  EXPECT_EQ(fresh.index, old.index);
  EXPECT_FALSE(world.contains(old));
  EXPECT_THROW(static_cast<void>(world.pose(old)), InputError);
  EXPECT_EQ(world.find("fresh"), fresh);
  EXPECT_EQ(world.find("old"), std::nullopt);
}

TEST(World, DefinitionsOutsideTheRangeAreRefusedByName) {
  EXPECT_EQ(key_at_fault({.shape = Box{{1, -1, 1}}}), "size");
  EXPECT_EQ(key_at_fault({.shape = Box{{251, 1, 1}}}), "size");
  EXPECT_EQ(key_at_fault({.shape = Sphere{0.004_fx}}), "radius");
  EXPECT_EQ(key_at_fault({.shape = Capsule{1, 1}}), "height");
  EXPECT_EQ(key_at_fault({.position = {0, 1'000'001, 0}}), "position");
  EXPECT_EQ(key_at_fault({.velocity = {400, 400, 0}}), "velocity");
  EXPECT_EQ(key_at_fault({.type = BodyType::immovable, .velocity = {1, 0, 0}}), "velocity");
  EXPECT_EQ(key_at_fault({.angular_velocity = {600, 0, 0}}), "angular_velocity");
  EXPECT_EQ(key_at_fault({.mass = 0}), "mass");
  EXPECT_EQ(key_at_fault({.density = 1, .mass = 1}), "mass");
  EXPECT_EQ(key_at_fault({.density = scaled(1e12)}), "density");
  EXPECT_EQ(key_at_fault({.centre_of_mass = Vector3{1, 0, 0}}), "centre_of_mass");
  EXPECT_EQ(key_at_fault({.restitution = 2}), "restitution");
  EXPECT_THROW(World({.tick_rate = 0}), DefinitionError);
}

TEST(World, DefinitionsAtTheLimitsAreTaken) {
  EXPECT_EQ(key_at_fault({.shape = Sphere{0.005_fx}, .mass = scaled(1e-4)}), "none");
  EXPECT_EQ(key_at_fault({.shape = cube(250), .velocity = {300, 400, 0}, .mass = scaled(1e11)}), "none");
  EXPECT_EQ(key_at_fault({.type = BodyType::immovable, .shape = cube(4000), .position = {1'000'000, 0, 0}}), "none");
  EXPECT_EQ(key_at_fault({.shape = Capsule{0.35_fx, 0.7_fx}}), "none");
}

TEST(World, ABodysDefinitionAddsTheSameBody) {
  World world;
  const BodyId body = world.add({.name = "a",
                                 .shape = Capsule{},
                                 .position = {1, 2, 3},
                                 .rotation = turned({1, 2, 3}, 40),
                                 .velocity = {1, 0, 0},
                                 .material = Material::metal,
                                 .centre_of_mass = at(0, 0.2, 0),
                                 .restitution = 1});
  World again;
  again.add(world.definition(body));
  EXPECT_EQ(again.hash(), world.hash());
}

TEST(World, FindsAwakeAndRestingBodiesInARegion) {
  Yard yard;
  const BodyId ground = yard.add_ground();
  const auto tower = yard.add_tower(3);
  yard.run(2);
  const BodyId falling = yard.add({.position = {3, 2, 0}});
  EXPECT_EQ(yard.bodies_in({at(0, 1.2, 0), at(4, 1.8, 0)}), (std::vector{tower[1], falling}));
  EXPECT_EQ(yard.bodies_in({at(50, -1, 0), at(60, 1, 0)}), std::vector{ground});
}

TEST(World, ActionsHappenAtTheirTickInTheOrderGiven) {
  Yard yard(space);
  const BodyId body = yard.add({.mass = 1});
  for (const TickNumber tick : {7U, 3U, 9U, 1U, 5U, 8U, 2U, 6U, 4U, 0U}) {
    yard.schedule({.tick = tick, .kind = Action::Kind::impulse, .body = body, .impulse = {1, 0, 0}});
  }
  yard.schedule({.tick = 10, .kind = Action::Kind::remove, .body = body});
  yard.schedule({.tick = 10, .kind = Action::Kind::impulse, .body = body});
  for (int tick = 1; tick <= 10; ++tick) {
    yard.step();
    EXPECT_EQ(yard.velocity(body).x, tick);
  }
  yard.step();
  EXPECT_FALSE(yard.contains(body));
}

TEST(World, PresentsEveryBody) {
  Yard yard;
  const BodyId ground = yard.add_ground();
  const BodyId ball = yard.add({.name = "ball", .shape = Sphere{}, .position = {0, 3, 0}, .material = Material::glass});
  yard.step();
  Frame frame;
  yard.present(frame);
  ASSERT_EQ(frame.items.size(), 2U);
  EXPECT_TRUE(frame.find(item_of(ground))->scenery);
  EXPECT_EQ(*frame.find(item_of(ball)), (Item{item_of(ball), "ball", {Sphere{}, Material::glass}, yard.pose(ball)}));
  EXPECT_EQ(frame.find(ItemId{}), nullptr);
}

}  // namespace
}  // namespace pawl::testing
