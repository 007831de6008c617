// Characters in scenes, snapshots and frames, and what is refused.
#include "characters/body_finder.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/characters/course.hpp"
#include "sim/resuming.hpp"

namespace pawl::testing {
namespace {

Course course_of(World world) {
  Course course;
  static_cast<World&>(course) = std::move(world);
  return course;
}

World shipped(const std::string& name) { return load_scene(std::string(PAWL_SCENES) + "/" + name + ".toml"); }

BodyId named(const World& world, std::string_view name) { return world.find(name).value_or(BodyId{}); }

TEST(MovableRamp, IsShovedToTheDockAndThenCarriesTheStackUp) {
  Course course = course_of(shipped("movable_ramp"));
  course.run(14);
  EXPECT_NEAR(course.x(named(course, "ramp")), 2, 0.02);
  EXPECT_NEAR(course.height(named(course, "porter")), 0.6, 0.002);
  const Vector3 lower = course.position(named(course, "lower"));
  EXPECT_NEAR(real(lower.y), 1.05, 0.002);
  EXPECT_GT(real(lower.x), 5);
  // Each jolt slides the upper crate about 10 cm, but all of it stays on the lower one.
  const Vector3 upper = course.position(named(course, "upper")) - lower;
  EXPECT_NEAR(real(upper.y), 0.75, 0.002);
  EXPECT_LT(std::hypot(real(upper.x), real(upper.z)), (0.9 - 0.6) / 2);
  EXPECT_FALSE(course.is_awake(named(course, "porter")));
}

TEST(MovableRamp, ThatItsOwnFrictionHoldsIsClimbedToo) {
  Course course = course_of(shipped("movable_ramp"));
  course.remove(named(course, "dock"));
  const BodyId ramp = named(course, "ramp");
  BodyDef heavy = course.definition(ramp);
  heavy.mass = 600;
  course.redefine(ramp, heavy);
  course.run(6.5);
  const BodyId lower = named(course, "lower");
  EXPECT_EQ(character_status(course, named(course, "porter")).ground, ramp);
  EXPECT_NEAR(course.x(ramp), 0.5, 0.02);
  EXPECT_GT(course.height(lower), 0.85);
  EXPECT_NEAR(distance(course.position(named(course, "upper")), course.position(lower)), 0.75, 0.005);
}

TEST(MovableRamp, ResumesFromEveryTick) { expect_resumable(shipped("movable_ramp"), 760); }

TEST(ObstacleCourse, EndsWithEveryoneInPlace) {
  Course course = course_of(shipped("obstacle_course"));
  const BodyId climber = named(course, "climber");
  Course copy = course;
  EXPECT_LT(copy.follow(named(copy, "swimmer"), 6).lowest, -2.5);
  const Trip trip = course.follow(climber, 14);
  EXPECT_NEAR(trip.highest, 1.5, 0.002);
  EXPECT_EQ(trip.ticks_off_ground, 0);
  EXPECT_LT(distance(course.position(climber), at(-8 + 1.6 * 9.5, 0, -6.5)), 0.05);
  EXPECT_LT(distance(course.position(named(course, "runner")), at(5.8 - 0.3 * std::tan(in_radians(30)), 1, -3)), 0.02);
  const Vector3 seat = transform(course.pose(named(course, "turntable")), at(0, 0.1, 1.5));
  EXPECT_LT(distance(course.position(named(course, "rider")), seat), 0.06);
  EXPECT_NEAR(course.height(named(course, "sailor")), -0.06 - 80 / (2.5 * 2.5 * 1000), 0.003);
  EXPECT_NEAR(course.height(named(course, "swimmer")), 0, 0.002);
  EXPECT_GT(course.x(named(course, "swimmer")), 8.3);
}

TEST(ObstacleCourse, ResumesFromEveryTick) { expect_resumable(shipped("obstacle_course"), 720); }

/// One character, "a", at the origin on level ground.
Course with_walker(const std::string& walk, const std::string& more) {
  Course course = course_of(parse_scene("character = [{ name = 'a', walk = " + walk + " }]\n" + more, "test.toml"));
  course.add_ground();
  return course;
}

TEST(Characters, GoThroughTeleportersWithoutBreakingStride) {
  Course course =
      with_walker("[2, 0, 0]", "teleporter = [{ position = [3, 0.9, 0], radius = 0.5, destination = [53, 0.9, 7] }]");
  const BodyId body = named(course, "a");
  EXPECT_EQ(course.follow(body, 3).ticks_off_ground, 0);
  EXPECT_LT(distance(course.position(body), at(50 + walked(2, 3), 0, 7)), 0.01);
}

TEST(Characters, FlyTheWholeArcOfAJumpPad) {
  Course course = with_walker("[2, 0, 0]", "jump_pad = [{ position = [3, 0, 0], velocity = [4, 10, 0] }]");
  const Trip trip = course.follow(named(course, "a"), 4);
  EXPECT_NEAR(trip.highest, 10 * 10 / (2 * g), 0.01);
  ASSERT_EQ(trip.landings.size(), 1U);
  EXPECT_NEAR(trip.landings[0], 10, 0.02);
}

TEST(Characters, AreThrownByABlastEvenAsleep) {
  Course course = with_walker(
      "[0, 0, 0]", "event = [{ at = 1, action = 'explode', position = [-1, 0.1, 0], radius = 5, damage = 100 }]");
  const BodyId body = named(course, "a");
  course.run(1);
  EXPECT_FALSE(course.is_awake(body));
  course.run(4);
  EXPECT_GT(course.x(body), 0.5);
}

TEST(Characters, PressAPlateWithTheirWeight) {
  for (const int weight : {75, 85}) {
    Course course = with_walker("[2, 0, 0]", R"(
      body = [{ name = "plate", type = "static", shape = { kind = "box", size = [1, 0.1, 1] }, position = [2, 0.05, 0] },
              { name = "sign", type = "static", shape = { kind = "sphere", radius = 1 }, position = [0, 9, 0] }]
      [[trigger]]
      kind = "plate"
      body = "plate"
      actions = [{ action = "remove", body = "sign" }]
      weight = )" + std::to_string(weight));
    course.run(2);
    EXPECT_EQ(course.find("sign").has_value(), weight > 80);
  }
}

TEST(Characters, WalkWithWhatIsJoinedToThemAndCannotStandOnIt) {
  Course course = with_walker("[2, 0, 0]", R"(
    body = [{ name = "shield", shape = { kind = "box", size = [0.3, 0.2, 1] }, position = [0.25, 0.15, 0], mass = 20 }]
    joint = [{ kind = "weld", a = "a", b = "shield", anchor = [0.25, 0.15, 0] }])");
  const BodyId body = named(course, "a");
  EXPECT_LT(course.follow(body, 2).highest, 0.002);
  EXPECT_NEAR(course.speed(body), 2, 0.01);
}

TEST(Characters, FindTheSameBodiesAsTheWorldWhileSomeWakeAndMove) {
  Yard yard;
  yard.add_ground();
  const BodyId sleeper = yard.add_tower(2)[0];
  yard.run(2);
  ASSERT_FALSE(yard.is_awake(sleeper));
  const BodyId ball = yard.add({.shape = Sphere{0.5_fx}, .position = {9, 1, 0}});
  const Bounds region{{-1, 0.5_fx, -1}, {3, 1.5_fx, 1}};
  walking::BodyFinder finder(yard);
  EXPECT_EQ(finder.bodies_in(region), yard.bodies_in(region));

  yard.set_pose(ball, {.position = {2, 1, 0}});
  finder.note_move(ball);
  EXPECT_EQ(finder.bodies_in(region).size(), 3U);
  yard.wake(sleeper);
  EXPECT_EQ(finder.bodies_in(region), yard.bodies_in(region));
}

TEST(Characters, EndWithTheirBodies) {
  Course course;
  const BodyId ground = course.add_ground();
  const BodyId first = course.add_walker({}, {1, 0, 0});
  const BodyId second = course.add_walker({0, 0, 2}, {1, 0, 0});
  const BodyId third = course.add_walker({0, 0, 4}, {1, 0, 0});
  course.run(0.5);
  course.remove(first);
  const BodyId crate = course.add({.position = at(0, 0.5, 0)});
  BodyDef statue = course.definition(second);
  statue.type = BodyType::immovable;
  course.redefine(second, statue);
  jump(course, third);
  ASSERT_EQ(crate.index, first.index);
  EXPECT_EQ(characters(course), (std::vector{second, third}));
  for (const BodyId body : {first, crate, ground, BodyId{}}) {
    EXPECT_FALSE(is_character(course, body));
    EXPECT_THROW(set_walk(course, body, {}), InputError);
    EXPECT_THROW(jump(course, body), InputError);
    EXPECT_THROW(set_facing(course, body, {}), InputError);
    EXPECT_THROW(character_status(course, body), InputError);
  }
  expect_resumable(course, 70);
  course.run(1);
  EXPECT_NEAR(course.x(crate), 0, 0.001);
  EXPECT_EQ(course.position(second), statue.position);
}

TEST(Characters, ShowInTheirColourAndWithTheirLandings) {
  World world = parse_scene(R"(
    body = [{ type = "static", shape = { kind = "box", size = [9, 2, 9] }, position = [0, -1, 0] }]
    character = [{ name = "a", position = [1, 2, 3], colour = [1, 2, 3], facing = [-2, 0, 0] }])",
                            "test.toml");
  const BodyId body = named(world, "a");
  while (landing_events(world).empty() && world.tick() < 60) {
    world.step();
  }
  Frame frame;
  world.present(frame);
  const Item* item = frame.find(item_of(body));
  ASSERT_NE(item, nullptr);
  EXPECT_EQ(item->look.tint, (Colour{1, 2, 3}));
  EXPECT_LT(distance(rotate(item->pose.rotation, {0, 0, 1}), {-1, 0, 0}), 1e-6);
  ASSERT_EQ(frame.effects.size(), 1U);
  EXPECT_EQ(frame.effects[0].kind, Effect::Kind::landing);
  EXPECT_LT(distance(frame.effects[0].position, {1, 0, 3}), 0.001);
  EXPECT_NEAR(real(frame.effects[0].size), std::sqrt(2 * g * 2), 0.02);
}

TEST(Characters, OfAnotherBuildKeepTheirOwnLimits) {
  Course course = course_of(parse_scene(R"(
    [[character]]
    name = "giant"
    walk = [2, 0, 0]
    height = 3
    radius = 0.4
    mass = 300
    step_height = 0.7
    max_slope = 60
    jump_speed = 7)",
                                        "test.toml"));
  course.add_ground();
  course.add_block(1, 30, 0, 0.7);
  course.add_strip({{3, 0.7}, {4, 2.2}, {30, 2.2}});
  const BodyId giant = named(course, "giant");
  EXPECT_EQ(course.follow(giant, 5).ticks_off_ground, 0);
  jump(course, giant);
  EXPECT_NEAR(course.follow(giant, 2).highest, 2.2 + 7 * 7 / (2 * g), 0.005);
}

TEST(Characters, OutsideTheStatedRangeAreRefusedByLineAndKey) {
  for (const std::string line :
       {"radius = 0.01", "height = 0.5", "mass = 0", "step_height = 1", "max_slope = 85", "push_force = -1",
        "acceleration = 2000", "air_acceleration = -1", "jump_speed = 101", "swim_speed = -1", "walk = [90, 0, 90]",
        "facing = [0, 1, 0]", "position = [2e6, 0, 0]", "velocity = [0, 600, 0]", "colour = [0, 256, 0]"}) {
    try {
      parse_scene("[[character]]\nname = \"a\"\n" + line, "test.toml");
      ADD_FAILURE() << line << " was accepted";
    } catch (const InputError& error) {
      EXPECT_TRUE(std::string(error.what()).starts_with("test.toml:3: " + line.substr(0, line.find(' '))))
          << error.what();
    }
  }
}

TEST(Characters, InADamagedSnapshotAreRefusedOrHarmless) {
  Course course;
  course.add_ground();
  course.add_block(0.4, 3, 0, 0.2);
  course.add_walker({}, {2, 0, 0});
  course.run(0.2);
  const Bytes snapshot = course.save();
  const std::string text(snapshot.begin(), snapshot.end());
  int refused = 0;
  int accepted = 0;
  // The last bytes of each of its columns, which come just before the length of the next one's name.
  for (auto at = text.find("characters."); at != std::string::npos; at = text.find("characters.", at + 1)) {
    for (const std::size_t back : {3U, 6U}) {
      Bytes damaged = snapshot;
      damaged[at - back] = Bytes::value_type{0x7f};
      try {
        World world = World::load(damaged);
        world.step();
        world.step();
        ++accepted;
      } catch (const InputError&) {
        ++refused;
      }
    }
  }
  EXPECT_GT(refused, 20);
  EXPECT_GT(accepted, 20);
}

}  // namespace
}  // namespace pawl::testing
