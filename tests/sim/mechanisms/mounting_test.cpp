// Mechanisms in worlds, frames, snapshots and files.
#include <filesystem>
#include <fstream>
#include <random>

#include "pawl/sim/scene.hpp"
#include "sim/mechanisms/bench.hpp"
#include "sim/resuming.hpp"
#include "state/columns.hpp"

namespace pawl::testing {
namespace {

using namespace std::string_literals;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string arm = "Arm : .bar P = [0,0] Q = [100,0];\nArm.P = [0,0];\nArm.angle = 90 * .t;\n";
const std::string paddle = R"([[body]]
name = "paddle"
type = "kinematic"
shape = { kind = "box", size = [1, 1, 1] }
)";

/// Two pixels wide and one high: red, and then clear.
const std::string gif =
    "GIF89a\2\0\1\0\x80\0\0\xff\0\0\0\0\0\x21\xf9\4\1\0\0\1\0\x2c\0\0\0\0\2\0\1\0\0\2\2\x44\x0a\0\x3b"s;
/// One wide and two high: green above blue.
const std::string png =
    "\211PNG\015\012\032\012\000\000\000\015IHDR\000\000\000\001\000\000\000\002\010\002\000\000\000\026\343\041p"
    "\000\000\000\016IDATx\234c\140\370\317\000\004\377\001\007\001\001\377"
    "\066\323\226\235\000\000\000\000IEND\256B\140\202"s;

Frame frame_of(const World& world) {
  Frame frame;
  world.present(frame);
  return frame;
}

Item item(const World& world, std::string_view name) {
  const Frame frame = frame_of(world);
  const auto found = std::ranges::find(frame.items, name, &Item::name);
  return found == frame.items.end() ? throw Error("no such item") : *found;
}

std::string refusal(const std::string& scene) {
  try {
    Bench(parse_scene(scene, "scene.toml")).to(120);
  } catch (const InputError& error) {
    return error.what();
  }
  return "nothing";
}

class MechanismFiles : public ::testing::Test {
 protected:
  MechanismFiles() { std::filesystem::create_directories(folder_); }
  ~MechanismFiles() override { std::filesystem::remove_all(folder_); }

  std::filesystem::path write(const std::string& name, const std::string& bytes) {
    std::ofstream(folder_ / name, std::ios::binary) << bytes;
    return folder_ / name;
  }

 private:
  std::filesystem::path folder_ =
      std::filesystem::path(::testing::TempDir()) / ("pawl_mechanisms_" + std::to_string(std::random_device()()));
};

TEST(Mount, ABodyFollowsItsThingOnAnyPlaneAtAnyRate) {
  for (const std::uint32_t rate : {30U, 240U}) {
    World world({.tick_rate = rate});
    const Vector3 origin{900'000, 5, -900'000};
    const BodyId body = world.add(
        {.type = BodyType::kinematic, .position = origin + Vector3{2, 1, 0}, .centre_of_mass = Vector3{0.25_fx, 0, 0}});
    const Quaternion flat = Quaternion::from_axis_angle({1, 0, 0}, -pi / 2);
    add_mechanism(world,
                  {.name = "mixer", .script = arm, .mount = MechanismMount{origin, flat, 0.02_fx, {{"Arm", body}}}});
    Bench bench(world);
    bench.to(rate);
    EXPECT_LT(distance(bench.place("mixer.Arm.Q"), origin + Vector3{0, 0, -2}), 1e-6);
    EXPECT_LT(distance(bench.pose(body).position, origin + Vector3{0, 1, -2}), 1e-5);
    EXPECT_LT(distance(bench.angular_velocity(body), {0, pi / 2, 0}), 1e-4);
    EXPECT_FALSE(frame_of(bench).diagram);
  }
}

TEST(Mount, APistonShovesACrateByItsVelocityAndThenLetsItSleep) {
  World world;
  world.add({.type = BodyType::immovable, .shape = Box{{40, 2, 40}}, .position = {0, -1, 0}});
  const BodyId crate = world.add({.position = {1.5_fx, 0.5_fx, 0}});
  const BodyId ram = world.add({.type = BodyType::kinematic, .position = {0, 0.6_fx, 0}});
  add_mechanism(world,
                {.script = "unit mm; Ram : .bar P = [0,0]; @0.5 Ram.P = segments(.since, 0: [7,7], 2: [2007,7]);",
                 .mount = MechanismMount{.drives = {{"Ram", ram}}}});
  Bench bench(world);
  EXPECT_EQ(bench.to(30).pose(ram).position.x, 0);
  EXPECT_NEAR(real(bench.to(140).velocity(crate).x), 1, 0.01);
  EXPECT_NEAR(real(bench.to(400).pose(crate).position.x), 3 + 1 / (2 * 0.6 * 9.81), 0.02);
  EXPECT_FALSE(bench.is_awake(crate));
}

TEST(Mount, ABodyMayBeRemovedRedefinedOrMoved) {
  World world;
  const std::array bodies{world.add({.type = BodyType::kinematic}), world.add({.type = BodyType::kinematic}),
                          world.add({.type = BodyType::kinematic})};
  add_mechanism(
      world,
      {.script = arm, .mount = MechanismMount{.drives = {{"Arm", bodies[0]}, {"Arm", bodies[1]}, {"Arm", bodies[2]}}}});
  world.remove(bodies[0]);
  world.redefine(bodies[1], {.position = {50, 0, 0}});
  world.set_pose(bodies[2], {{0, 20, 0}});
  Bench bench(world);
  EXPECT_NEAR(real(bench.to(60).velocity(bodies[1]).y), -9.81, 1e-3);
  EXPECT_LT(distance(bench.pose(bodies[2]).position, {}), 1e-5);
}

TEST(Mount, WithNoSolutionItStopsAndTheWorldGoesOn) {
  World world;
  const BodyId body = world.add({.type = BodyType::kinematic, .position = {1, 0, 0}});
  add_mechanism(
      world, {.script = arm + "Arm.Q.y < 10;", .first_line = 11, .mount = MechanismMount{.drives = {{"Arm", body}}}});
  expect_resumable(world, 8);
  for (int tick = 0; tick < 20; ++tick) {
    world.step();
  }
  EXPECT_THAT(mechanism_failure(World::load(world.save())).value(),
              HasSubstr("script:14: no solution at 0.067 s (tick 4)"));
  EXPECT_THAT(Bench(world)["Arm.Q"], is_at(polar(100, 4.5)));
  EXPECT_EQ(world.velocity(body), Vector3{});
}

TEST(Mount, ARefusalLeavesTheWorldAlone) {
  World world;
  EXPECT_THROW(add_mechanism(world, {.script = arm + "Arm.Q = [1,1];"}), MechanismError);
  EXPECT_THROW(add_mechanism(world, {.script = arm, .mount = MechanismMount{.drives = {{"Arm", {}}}}}), InputError);
  EXPECT_EQ(world.hash(), World().hash());
}

TEST(Mount, SceneMistakesNameTheirLine) {
  const std::string table = paddle + "[[mechanism]]\nscript = '''\n" + arm;
  EXPECT_EQ(refusal(table + "'''\ndrives = { Arm = ['paddle'] }"), "nothing");
  EXPECT_EQ(refusal(table + "Arm.R = 1;'''"), "scene.toml:10: 'Arm' has no anchor 'R'; use P or Q");
  EXPECT_THAT(refusal(table + "@1 Arm.Q = [0,0];'''"), HasSubstr("scene.toml:10: no solution at 1 s"));
  EXPECT_EQ(refusal(table + "'''\nscale = 0"),
            "scene.toml:11: scale must be from 0.000001 to 1000 metres for each unit");
  EXPECT_EQ(refusal(table + "'''\nfile = 'a.mech'"), "scene.toml:6: script and file cannot both be given");
  EXPECT_EQ(refusal(table + "'''\ndrives = { Arn = 'paddle' }"),
            "scene.toml:11: drives names 'Arn', which is no thing that the script places; did you mean 'Arm'?");
  EXPECT_EQ(refusal(table + "'''\ndrives = { Arm = ['paddle', 'paddle'] }"),
            "scene.toml:11: drives names 'paddle' twice");
  EXPECT_THAT(
      refusal(table +
              "'''\ndrives = { Arm = 'ball' }\n[[body]]\nname = 'ball'\nshape = { kind = 'sphere', radius = 1 }"),
      HasSubstr("scene.toml:11: drives names 'ball', which is not kinematic"));
  EXPECT_THAT(refusal("[[mechanism]]\nfile = 'absent.mech'"),
              HasSubstr("scene.toml:2: file absent.mech: cannot read the mechanism"));
}

TEST(MechanismState, ResumesThroughStepsAndDeadPoints) {
  World world;
  const BodyId body = world.add({.type = BodyType::kinematic, .position = {1, 0, 0}});
  add_mechanism(world, {.script = "A : .bar P = [0,0] Q = [1,0];  B : .bar P = [0,0] Q = [1,0];"
                                  "@0 A.P = [0,0]; A.angle = 600 * .t;  @3f B.P = A.Q; B.Q = [x, 0];  @0.31 release A;",
                        .mount = MechanismMount{.drives = {{"B", body}}}});
  expect_resumable(world, 24);
}

TEST(MechanismState, AnAlteredSnapshotIsRefusedOrHarmless) {
  World world;
  const BodyId body = world.add({.type = BodyType::kinematic});
  add_mechanism(world, {.script = "A : 'a' P = [0,0] Q = [1,0]; A.P = [0,0]; A.angle = 90 * .t;",
                        .mount = MechanismMount{.drives = {{"A", body}}},
                        .find_picture = [](const std::string&, std::uint32_t) { return Picture{1, 1, {1, 2, 3, 4}}; }});
  const Columns columns = decode(Bench(world).to(5).save());
  int refused = 0;
  for (const auto& [name, column] : columns) {
    for (const std::uint64_t value : {std::uint64_t{0}, std::uint64_t{9}, ~std::uint64_t{0} >> 1}) {
      if (!name.starts_with("mechanisms") || column.values.empty()) {
        continue;
      }
      Columns altered = columns;
      altered[name].values[0] = column.type == NumberType::u8
                                    ? value & 0x7f
                                    : (column.type == NumberType::u32 ? value & 0xffff'ffffU : value);
      std::optional<World> loaded;
      try {
        loaded = World::load(encode(altered));
      } catch (const InputError&) {
        ++refused;
        continue;
      }
      loaded->step();
      EXPECT_EQ(World::load(loaded->save()).markers().size(), loaded->markers().size()) << name;
      EXPECT_EQ(frame_of(*loaded).tick, 6) << name;
    }
  }
  EXPECT_GT(refused, 30);
}

TEST(Diagram, HoldsTheWholeMotionSteadily) {
  Bench bench(parse_scene(arm + "Late : .bar P = [0,0]; @3 Late.P = [400, 0];", "arm.mech"));
  const Bounds region = frame_of(bench).diagram.value();
  EXPECT_NEAR(real(region.max.x - region.min.x) / real(region.max.y - region.min.y), 11.2 / 5.2, 0.01);
  for (TickNumber tick = 0; tick < 300; tick += 7) {
    ASSERT_EQ(frame_of(bench.to(tick)).diagram, region);
  }
  EXPECT_EQ(frame_of(World::load(bench.save())), frame_of(bench));
  EXPECT_THAT(bench["Late.P"], is_at(400));
}

TEST(Diagram, LaterThingsAreInFrontUntilOrderSaysOtherwise) {
  Bench bench(parse_scene("A : .bar P = [0,0]; B : .bar P = [0,0]; B.P = [0,0]; A.P = B.P; @1f order A, B;", "a.mech"));
  EXPECT_GT(item(bench, "A").pose.position.z, item(bench, "B").pose.position.z);
  bench.to(1);
  EXPECT_LT(item(bench, "A").pose.position.z, item(bench, "B").pose.position.z);
}

TEST_F(MechanismFiles, PicturesAreKeptInTheSnapshotAndNotHashed) {
  const std::string script = "A : 'a.gif' P = [0,0];  B : \"b.png\" size [3, 5] P = [1,1];  A.P = [0,0];  B.P = [7,0];";
  const std::filesystem::path scene = write("scene.toml", "[[mechanism]]\nfile = 'both.mech'");
  write("both.mech", script);
  const Hash without = load_scene(scene).hash();
  write("a.gif", gif);
  write("b.png", png);
  std::vector<std::string> warnings;
  const World world = World::load(load_scene(scene, &warnings).save());
  EXPECT_THAT(warnings, ElementsAre());
  EXPECT_EQ(world.hash(), without);
  const Picture a = item(world, "A").look.picture;
  EXPECT_THAT((std::array{a.pixels[0], a.pixels[3], a.pixels[7]}), ElementsAre(255, 255, 0));
  const Item b = item(world, "B");
  EXPECT_EQ(b.look.picture, (Picture{1, 2, {0, 255, 0, 255, 0, 0, 255, 255}}));
  EXPECT_EQ(bounds_of(b.look.shape).max.y, 2.5_fx);
  EXPECT_LT(distance(b.pose.position, {7.5_fx, 1.5_fx, b.pose.position.z}), 1e-6);
}

TEST_F(MechanismFiles, APictureThatCannotBeUsedIsAWarningAndABar) {
  write("text.png", "not a picture");
  write("cut.png", png.substr(0, 45));
  write("huge.gif", "GIF89a\xff\x7f\xff\x7f" + gif.substr(10));
  std::vector<std::string> warnings;
  const World world = load_scene(write("bars.MECH",
                                       "A : 'absent.gif' P = [0,0];\nB : 'text.png' P = [0,0];\n"
                                       "C : 'cut.png' P = [0,0];\nD : 'huge.gif' P = [0,0];\nA.P = [0,0];"),
                                 &warnings);
  EXPECT_THAT(warnings,
              ElementsAre(::testing::ContainsRegex("bars.MECH:1: warning: .*absent.gif: cannot read the picture"),
                          HasSubstr("not a PNG or a GIF"), HasSubstr("damaged"), HasSubstr("32767 by 32767")));
  EXPECT_TRUE(item(world, "A").look.picture.pixels.empty());
}

TEST_F(MechanismFiles, EveryEncodingReadsAlike) {
  const std::string clean = "A : .bar P = [0,0]; // a block\nA.P = [1,2];\n";
  std::string windows;
  std::string wide = "\xff\xfe";
  for (const char letter : clean) {
    windows += letter == '\n' ? "\r\n" : std::string(1, letter);
    wide += {letter, '\0'};
  }
  for (const std::string& bytes : {"\xef\xbb\xbf" + windows, wide}) {
    EXPECT_EQ(load_scene(write("other.mech", bytes)).hash(), parse_scene(clean, "clean.mech").hash());
  }
}

Bench shipped(const std::string& name) { return Bench(load_scene(PAWL_SCENES "/" + name)); }

TEST(ShippedMechanisms, ThePumpMakesFullStrokes) {
  Bench pump = shipped("pump.mech");
  EXPECT_THAT(pump.to(60)["Piston.P"], is_at({60, 80}));
  EXPECT_THAT(pump.to(180)["Piston.P"], is_at({120, 80}));
}

TEST(ShippedMechanisms, TheFourBarsTipRunsStraightForHalfATurn) {
  Bench linkage = shipped("four_bar.mech");
  for (TickNumber tick = 180; tick <= 300; ++tick) {
    ASSERT_NEAR(linkage.to(tick)["Coupler.Tip"].imag(), 80.1, 0.11) << tick;
  }
}

TEST(ShippedMechanisms, TheWalkersFeetFollowJansensCurve) {
  Bench walker = shipped("walker.mech");
  for (TickNumber tick = 0; tick <= 180; ++tick) {
    walker.to(tick);
    for (const auto& [foot, side] : {std::pair{"LeftFoot.Toe", 1.0}, {"RightFoot.Toe", -1.0}}) {
      const Point pin = polar(15, 120 * walker.seconds());
      const Point pivot(-38 * side, -7.8);
      const Point knee = meeting(pivot, 39.3, pin, 61.9, -side);
      const Point hip = meeting(pivot, 40.1, meeting(pivot, 41.5, pin, 50, side), 55.8, side);
      ASSERT_THAT(walker[foot], is_at(meeting(knee, 49, meeting(knee, 36.7, hip, 39.4, side), 65.7, side))) << tick;
    }
  }
}

TEST(ShippedMechanisms, ThePistonShovesEveryCrateOffTheLedge) {
  Bench scene = shipped("piston.toml");
  scene.to(1080);
  for (const char* crate : {"crate1", "crate2", "crate3", "crate4", "crate5"}) {
    const Vector3 position = scene.pose(scene.find(crate).value()).position;
    EXPECT_GT(real(position.x), 1.4) << crate;
    EXPECT_LT(real(position.y), 2.2) << crate;
  }
}

}  // namespace
}  // namespace pawl::testing
