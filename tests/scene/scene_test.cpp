#include "pawl/sim/scene.hpp"
#include "pawl/sim/joint.hpp"

#include <gtest/gtest.h>

#include <cstdlib>
#include <fstream>
#include <string>

namespace pawl {
namespace {

World parse(std::string_view text) { return parse_scene(text, "scene.toml"); }

Hash hash_of(std::string_view text) { return parse(text).hash(); }

TEST(Scene, GivesTheWorldThatTheSameCallsWould) {
  World expected({.gravity = {0.1_fx, -1.62_fx, 0}, .tick_rate = 120, .sleep = false});
  expected.add({.name = "floor", .type = BodyType::immovable, .shape = Box{{20, 1, 30}}, .friction = 0.25_fx});
  expected.add({.type = BodyType::kinematic, .shape = Sphere{0.3_fx}, .position = {586'507.125_fx, 0, 0}});
  const BodyId pin = expected.add({.name = "pin",
                                   .shape = Capsule{.radius = 0.2_fx, .height = 1.5_fx},
                                   .position = {1, 2, 3},
                                   .rotation = Quaternion::from_axis_angle({0, 0, 2}, radians(20)),
                                   .velocity = {4, 5, 6},
                                   .angular_velocity = {0.002_fx, 0, -1},
                                   .material = Material::wood,
                                   .mass = 2.5_fx,
                                   .centre_of_mass = Vector3{0, -0.125_fx, 0},
                                   .restitution = 0.7_fx,
                                   .linear_damping = 0.1_fx,
                                   .angular_damping = 0.2_fx});
  expected.add({.position = {0, 9, 0}, .density = 50});
  expected.add_spawn({7, 0.5_fx, 8});
  expected.schedule(
      {.tick = 60, .kind = Action::Kind::impulse, .body = pin, .impulse = {1, 2, 3}, .point = {{4, 5, 6}}});
  expected.schedule({.tick = 240, .kind = Action::Kind::remove, .body = pin});

  EXPECT_EQ(hash_of(R"(
    event = [{ at = 0.5, action = "impulse", body = "pin", impulse = [1, 2, 3], point = [4, 5, 6] },
             { at = 2, action = "remove", body = "pin" }]
    [[body]]
    name = "floor"
    type = "static"
    shape = { kind = "box", size = [20, 1, 30] }
    friction = 0.25
    [[body]]
    type = "kinematic"
    shape.kind = "sphere"
    shape.radius = 0.3
    position = [586507.125, 0, 0]
    [[spawn]]
    position = [7, 0.5, 8]
    [[body]]
    name = "pin"
    shape = { kind = "capsule", radius = 0.2, height = 1.5 }
    position = [1, 2, 3]
    rotation = { axis = [0, 0, 2], degrees = 20 }
    velocity = [4, 5, 6]
    angular_velocity = [2e-3, 0, -1]
    material = "wood"
    mass = 2.5
    centre_of_mass = [0, -0.125, 0]
    restitution = 0.7
    linear_damping = 0.1
    angular_damping = 0.2
    [[body]]
    position = [0, 9, 0]
    density = 50
    [body.shape]
    kind = "box"
    size = [1, 1, 1]
    [world]
    gravity = [0.1, -1.62, 0]
    tick_rate = 120
    sleep = false)"),
            expected.hash());
}

TEST(Scene, DefaultsAreTheWorlds) {
  EXPECT_EQ(hash_of("[world]"), World().hash());
  EXPECT_EQ(hash_of("[world]\ngravity = [0.0, -9.81, -0.0]\ntick_rate = 60.0"), World().hash());
}

TEST(Scene, MassesKeepTheirDigitsBeyondTheRangeOfFixed) {
  const World world = parse(R"(body = [{ shape = { kind = "sphere", radius = 100 }, mass = 1e11 },
                                       { shape = { kind = "sphere", radius = 0.01 }, mass = 0.0002 }])");
  EXPECT_EQ(world.mass(world.bodies()[0]), Scaled(100'000'000'000));
  EXPECT_EQ(world.mass(world.bodies()[1]), Scaled(2) / Scaled(10'000));
}

TEST(Scene, AnEventHappensBeforeTheStepThatStartsNearestItsTime) {
  for (const std::string at : {"0.1", "0.0999", "0.105"}) {
    World world = parse(R"(body = [{ name = "a", shape = { kind = "sphere", radius = 1 } }]
                           event = [{ action = "remove", body = "a", at = )" +
                        at + " }]");
    while (world.find("a") && world.tick() < 10) {
      world.step();
    }
    EXPECT_EQ(world.tick(), 7U) << at;
  }
}

constexpr std::string_view clean_scene =
    "[[body]]\nname = \"St\u00fcck \u20ac\"\ntype = \"static\"\nshape = { kind = \"box\", size = [1, 1, 1] }\n"
    "material = \"wood\"\n";
constexpr std::u16string_view clean_utf16 =
    u"[[body]]\r\nname = \"St\u00fcck \u20ac\"\r\ntype = \"static\"\r\nshape = { kind = \"box\", size = [1, 1, 1] }\r\n"
    u"material = \"wood\" # \U0001f4e6\r\n";

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
  std::string result(text);
  for (auto place = result.find(from); place != std::string::npos; place = result.find(from, place + to.size())) {
    result.replace(place, from.size(), to);
  }
  return result;
}

std::string bytes_of(std::u16string_view text, int first_shift) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes += {static_cast<char>(unit >> first_shift), static_cast<char>(unit >> (8 - first_shift))};
  }
  return bytes;
}

TEST(Scene, ReadsAlikeHoweverItWasSaved) {
  const Hash expected = hash_of(clean_scene);
  EXPECT_TRUE(parse(clean_scene).find("St\u00fcck \u20ac"));
  for (const std::string& saved : {
           "\xef\xbb\xbf" + replaced(clean_scene, "\n", "\r\n"),
           replaced(clean_scene, "\n", "\r"),
           "\xff\xfe" + bytes_of(clean_utf16, 0),
           "\xfe\xff" + bytes_of(clean_utf16, 8),
           bytes_of(clean_utf16, 0),
           bytes_of(clean_utf16, 8),
           replaced(replaced(clean_scene, "\u00fc", "\xfc"), "\u20ac", "\x80"),
           replaced(clean_scene, "\u00fc", "u\u0308"),
           "# joined\n\xef\xbb\xbf" + std::string(clean_scene) + "\x1a",
           replaced(clean_scene, " = ", "\u00a0=\t"),
           replaced(replaced(replaced(clean_scene, "box", "Box"), "wood", "WOOD"), "static", "Static"),
       }) {
    EXPECT_EQ(hash_of(saved), expected) << testing::PrintToString(saved);
  }
}

TEST(Scene, ANameIsTheSameWhetherOrNotItsAccentsAreComposed) {
  const std::string apart = "e\u0323\u0302 \u0438\u0306 \u30ab\u3099 \u1112\u1161\u11ab\u1100\u1173 q\u0301";
  const std::string joined = "\u1ec7 \u0439 \u30ac \ud55c\uadf8 q\u0301";
  EXPECT_TRUE(parse(replaced(clean_scene, "St\u00fcck \u20ac", apart)).find(joined));
}

TEST(Scene, JointsInAnyOrderGiveTheWorldThatTheSameCallsWould) {
  World expected;
  std::string text;
  std::vector<BodyId> bodies;
  for (int number = 0; number < 6; ++number) {
    const std::string name = std::to_string(number);
    const bool is_post = number % 3 == 0;
    bodies.push_back(expected.add({.name = name,
                                   .type = is_post ? BodyType::immovable : BodyType::dynamic,
                                   .shape = Sphere{0.25_fx},
                                   .position = {number, 0, 0}}));
    text +=
        replaced("[[body]]\nname = '@'\nposition = [@, 0, 0]\nshape = { kind = 'sphere', radius = 0.25 }\n", "@", name);
    text += is_post ? "type = 'static'\n" : "";
  }
  for (const std::size_t a : {4U, 3U, 0U, 2U, 1U}) {
    add_joint(expected, {.kind = JointKind::ball, .a = bodies[a], .b = bodies[a + 1], .anchor = {2, 1, 0}});
    text += "[[joint]]\nkind = 'ball'\nanchor = [2, 1, 0]\na = '" + std::to_string(a) + "'\nb = '" +
            std::to_string(a + 1) + "'\n";
  }
  World world = parse(text);
  EXPECT_EQ(world.hash(), expected.hash());
  // A post finds its joints in a list of its own.
  for (World* each : {&world, &expected}) {
    each->remove(bodies[0]);
    each->step();
  }
  EXPECT_EQ(world.hash(), expected.hash());
}

TEST(Scene, StringsAndCommentsMayHoldAnything) {
  const std::string noise = std::string(40, '[') + std::string(40, '.') + "#\U0001f4e6";
  for (const std::string quoting : {R"("\"@")", R"('"@')", R"(""""@""")", "'''\n\"@'''"}) {
    const std::string scene = "[[body]] # '@\nname = " + quoting + "\nshape = { kind = 'sphere', radius = 1 }";
    const World world = parse(replaced(scene, "@", noise));
    EXPECT_TRUE(world.find('"' + noise)) << quoting;
  }
}

TEST(Scene, ALongOneKeepsItsOrderAndItsNames) {
  constexpr std::size_t count = 2500;
  std::string text = "[[event]]\nat = 0\naction = 'remove'\nbody = 'b2499'\n";
  for (std::size_t number = 0; number < count; ++number) {
    text += replaced("[[body]]\nname = 'b@'\nposition = [@, 0, 0]\n[body.shape]\nkind = 'sphere'\nradius = 0.1\n", "@",
                     std::to_string(number));
  }
  World world = parse(text + "[world]\ntick_rate = 30");
  EXPECT_EQ(world.definition().tick_rate, 30U);
  const std::vector<BodyId> bodies = world.bodies();
  ASSERT_EQ(bodies.size(), count);
  for (std::size_t number = 0; number < count; ++number) {
    ASSERT_EQ(world.name(bodies[number]), 'b' + std::to_string(number));
  }
  world.step();
  EXPECT_FALSE(world.contains(bodies.back()));
}

TEST(Scene, LoadsFromAPathWithAccents) {
  std::string folder = testing::TempDir() + "pawl-scene-XXXXXX";
  ASSERT_NE(mkdtemp(folder.data()), nullptr);
  const std::filesystem::path path = folder + "/Mein St\u00fcck 1.toml";
  std::ofstream(path) << clean_scene;
  EXPECT_EQ(load_scene(path).hash(), hash_of(clean_scene));
  EXPECT_THROW(load_scene(folder), InputError);
  std::filesystem::remove_all(folder);
  EXPECT_THROW(load_scene(path), InputError);
}

}  // namespace
}  // namespace pawl
