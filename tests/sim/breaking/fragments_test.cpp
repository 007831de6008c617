// What is left of a body that shatters.
#include <gtest/gtest.h>

#include "breaking/breaking_state.hpp"
#include "pawl/sim/breaking.hpp"
#include "sim/resuming.hpp"
#include "sim/yard.hpp"

namespace pawl::testing {
namespace {

using wrecking::Breaking;
using wrecking::Fragment;

const std::vector<Fragment>& fragments(const World& world) { return systems_of(world).find<Breaking>()->now.fragments; }

void smash(World& world, const BodyDef& definition, const ShatterDef& shatter = {}) {
  const BodyId body = world.add(definition);
  set_health(world, body, {.shatter = shatter});
  damage(world, body, 100);
}

BodyDef pane(double height) {
  return {.type = BodyType::immovable,
          .shape = Box{at(2, 0.02, 2)},
          .position = at(0, height, 0),
          .material = Material::glass};
}

Bounds bounds_of(const Fragment& fragment) {
  Bounds bounds{fragment.pose.position, fragment.pose.position};
  for (const Vector3& corner : fragment.shard->corners()) {
    const Vector3 point = transform(fragment.pose, corner);
    for (int axis = 0; axis < 3; ++axis) {
      bounds.min[axis] = std::min(bounds.min[axis], point[axis]);
      bounds.max[axis] = std::max(bounds.max[axis], point[axis]);
    }
  }
  return bounds;
}

TEST(Fragments, AddUpToTheBodyAndKeepItsMomentum) {
  const Outline ell{{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
  for (const Shape& shape : {Shape(Box{at(3, 0.1, 1)}), Shape(Ramp{}), Shape(Prism{ell}), Shape(Polygon{ell})}) {
    Yard yard(space);
    smash(yard, {.shape = shape,
                 .rotation = turned({1, 2, 3}, 40),
                 .velocity = {3, 0, -4},
                 .angular_velocity = {0, 1, 0},
                 .mass = 50});
    ASSERT_EQ(fragments(yard).size(), 16U);
    double mass = 0;
    Vector3 momentum;
    for (const Fragment& fragment : fragments(yard)) {
      mass += real(fragment.shard->mass);
      momentum += fragment.velocity * fragment.shard->mass.to_fixed();
    }
    EXPECT_NEAR(mass, 50, 0.05) << shape.index();
    EXPECT_LT(distance(momentum, {150, 0, -200}), 0.3) << shape.index();
  }
}

TEST(Fragments, OfAnyShapeAreShownWithinItAndInItsMaterial) {
  const Part head{.shape = cube(0.5), .position = {0, 1, 0}};
  for (const Shape& shape : {Shape(Sphere{0.005_fx}), Shape(Capsule{}), Shape(Cylinder{}), Shape(Cone{100, 200}),
                             Shape(Compound{{head, Part{Cylinder{0.1_fx}}}}), Shape(Box{at(4000, 0.001, 3000)}),
                             Shape(HeightField{{0, 0, 0, 0, 1, 0, 0, 0, 0}, 3})}) {
    Yard yard;
    smash(yard, {.type = BodyType::immovable, .shape = shape, .material = Material::marble}, {.count = 24});
    Frame frame;
    yard.present(frame);
    EXPECT_GE(frame.items.size(), 12U) << shape.index();
    const Bounds whole = pawl::bounds_of(shape);
    for (const Item& item : frame.items) {
      EXPECT_EQ(item.look.material, Material::marble);
      EXPECT_GE(mesh_of(item.look.shape).triangles.size(), 4U);
      EXPECT_TRUE(item.pose.position.x > whole.min.x && item.pose.position.x < whole.max.x);
    }
    expect_resumable(yard, 1);
  }
}

TEST(Fragments, FollowTheWorldsGenerator) {
  const auto first_place = [](std::uint64_t seed) {
    Yard yard;
    yard.random() = Random(seed);
    smash(yard, pane(0));
    return fragments(yard)[0].pose.position;
  };
  EXPECT_EQ(first_place(1), first_place(1));
  EXPECT_NE(first_place(1), first_place(2));
}

TEST(Fragments, ComeToLieOnTheGroundAndThenGo) {
  const HeightField level{std::vector<Fixed>(std::size_t{41} * 41), 41, 0.5_fx};
  for (const auto& [tick_rate, flat] : {std::pair(30U, true), {60U, true}, {60U, false}, {240U, true}}) {
    Yard yard({.tick_rate = tick_rate});
    flat ? yard.add_ground() : yard.add({.type = BodyType::immovable, .shape = level});
    smash(yard, pane(3), {.lifetime = 5});
    yard.run(2.9);
    ASSERT_EQ(fragments(yard).size(), 16U);
    for (const Fragment& fragment : fragments(yard)) {
      EXPECT_NEAR(real(bounds_of(fragment).min.y), 0, 0.003) << tick_rate;
      EXPECT_NEAR(real(bounds_of(fragment).max.y), 0.02, 0.003) << tick_rate;
      EXPECT_LT(real(length(fragment.velocity)), 0.01) << tick_rate;
    }
    yard.run(2.1);
    EXPECT_TRUE(fragments(yard).empty());
  }
}

TEST(Fragments, DoNotPassThroughAThinFloorAtSpeed) {
  Yard yard;
  yard.add({.type = BodyType::immovable, .shape = Box{at(200, 0.002, 200)}});
  smash(yard, {.shape = cube(0.2), .position = {0, 3, 0}, .velocity = {0, -300, 0}});
  yard.run(0.2);
  for (const Fragment& fragment : fragments(yard)) {
    EXPECT_GT(fragment.pose.position.y, 0);
  }
}

TEST(Fragments, AreNotThrownOutOfAnOverlap) {
  Yard yard(space);
  yard.add({.type = BodyType::immovable, .shape = Box{{1, 4, 4}}});
  smash(yard, {.type = BodyType::immovable, .shape = cube(2)}, {.count = 64});
  yard.run(0.5);
  for (const Fragment& fragment : fragments(yard)) {
    EXPECT_LT(fragment.velocity.x * fragment.velocity.x, 4);
  }
}

TEST(Fragments, ChangeNothingForBodies) {
  const auto landing = [](const std::optional<ShatterDef>& shatter) {
    Yard yard;
    yard.add_ground();
    set_health(yard, yard.add(pane(2)), {.health = 5, .shatter = shatter});
    const BodyId crate = yard.add({.position = {0, 4, 0}});
    yard.run(2);
    EXPECT_NEAR(yard.height(crate), 0.5, 0.001);
    return yard.pose(crate);
  };
  EXPECT_EQ(landing(ShatterDef{}), landing(std::nullopt));
}

TEST(Fragments, RideWhatMovesAndFlyFromABlast) {
  Yard yard;
  yard.add({.type = BodyType::kinematic, .shape = Box{{20, 1, 20}}, .velocity = {1, 1, 0}});
  smash(yard, pane(1));
  yard.run(2);
  for (const Fragment& fragment : fragments(yard)) {
    EXPECT_LT(distance(fragment.velocity, {1, 1, 0}), 0.01);
  }
  explode(yard, {.position = {-4, 3, 0}, .radius = 16});
  for (const Fragment& fragment : fragments(yard)) {
    EXPECT_GT(fragment.velocity.x, 5);
  }
}

TEST(Fragments, SharpOnesCutOnceAndOnlyAtSpeed) {
  for (const auto& [height, cuts] : {std::pair(0.05, 0), {3.0, 16}}) {
    Yard yard;
    const BodyId ground = yard.add_ground();
    set_health(yard, ground, {});
    smash(yard, pane(height), {.damage = 2});
    yard.run(2);
    EXPECT_EQ(health(yard, ground), Fixed(100 - 2 * cuts));
  }
}

TEST(Fragments, AreBoundedInAStepAndInAll) {
  Yard yard(space);
  for (const std::size_t expected : {128U, 256U, 384U, 512U, 512U}) {
    for (int body = 0; body < 3; ++body) {
      smash(yard, pane(body), {.count = 64});
    }
    yard.step();
    EXPECT_EQ(fragments(yard).size(), expected);
  }
  EXPECT_EQ(fragments(yard).front().number, 128U);
}

TEST(Fragments, ASnapshotWithAnyValueChangedIsRefusedOrRuns) {
  Yard yard;
  yard.add_ground();
  set_health(
      yard, yard.add({.position = at(3, 0.5, 0)}),
      {.health = 1, .max_load = 5, .shatter = ShatterDef{2}, .explosion = ExplosiveDef{.push = 1, .fuse = 0.03_fx}});
  smash(yard, pane(0.02), {.count = 2, .damage = 1});
  explode(yard, {.push = 1});
  yard.step();
  explode(yard, {.push = 1});
  const Columns sound = decode(yard.save());
  int refused = 0;
  for (const auto& [name, column] : sound) {
    for (const std::uint64_t value : {std::uint64_t{0}, UINT64_MAX, UINT64_MAX / 2}) {
      if (name.starts_with("breaking.") && !column.values.empty()) {
        Columns changed = sound;
        changed[name].values[0] = value;
        try {
          World loaded = World::load(encode(changed));
          loaded.step();
          loaded.step();
        } catch (const InputError&) {
          ++refused;
        }
      }
    }
  }
  EXPECT_GT(refused, 60);
}

}  // namespace
}  // namespace pawl::testing
