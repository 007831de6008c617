// That the benchmarks measure what they say. Nothing here depends on how long anything takes.
#include <algorithm>
#include <sstream>

#include "arena/arena.hpp"
#include "bench/cases.hpp"
#include "bench/network.hpp"
#include "tools/program.hpp"

namespace pawl::test {
namespace {

bench::Scene bench_scene(std::string_view name) { return bench::find_scene(name).make(); }

TEST(BenchScenes, HaveTheBodiesAndJointsThatTheirSummariesGive) {
  const std::map<std::string_view, std::pair<std::uint64_t, std::size_t>> expected{
      {"pyramid", {990, 0}},    {"pile", {4000, 0}},        {"chains", {2000, 2000}}, {"hulls", {1000, 0}},
      {"cylinders", {1000, 0}}, {"ragdolls", {1200, 1100}}, {"floating", {1000, 0}},  {"dormant", {20'100, 0}}};
  for (const bench::NamedScene& named : bench::named_scenes()) {
    const bench::Scene scene = named.make();
    EXPECT_EQ(std::pair(dynamic_bodies(scene), scene.joints.size()), expected.at(named.name)) << named.name;
    EXPECT_EQ(scene.world.sleep, named.name == "dormant") << named.name;
  }
  EXPECT_EQ(std::get<Mesh>(bench_scene("ragdolls").bodies.front().shape).triangles.size(), 8192);
}

TEST(BenchScenes, NoBodyStartsInsideAnother) {
  for (const char* name : {"hulls", "cylinders", "floating"}) {
    const bench::Scene scene = bench_scene(name);
    const World world = build(scene);
    for (std::size_t place = 5; place < scene.bodies.size(); place += 7) {
      const BodyDef& body = scene.bodies[place];
      ASSERT_EQ(world.near_shape(body.shape, {body.position, body.rotation}).size(), 1) << name << ' ' << place;
    }
  }
}

TEST(BenchScenes, EachChainHangsOnTheWorldByOneEnd) {
  const World world = build(bench_scene("chains"));
  EXPECT_EQ(
      std::ranges::count_if(joints(world), [&](JointId joint) { return joint_state(world, joint).a == BodyId{}; }),
      100);
  EXPECT_EQ(joined_bodies(world, world.bodies().back()).size(), 20);
  EXPECT_EQ(joint_state(world, joints(world).back()).anchor.y, 15);
}

TEST(BenchScenes, TenPilesInOneBinHaveTenTimesTheFloor) {
  const auto floor_area = [](const bench::Scene& scene) {
    // The last two walls are a metre thick.
    return (2 * scene.bodies[3].position.x - 1) * (2 * scene.bodies[4].position.z - 1);
  };
  const bench::Scene one = bench::pile();
  const bench::Scene ten = bench::pile({.grids_along_x = 2, .grids_along_z = 5});
  EXPECT_EQ(one.bodies.back().position, (Vector3{14.5_fx, 14.5_fx, 14.5_fx}));
  EXPECT_EQ(floor_area(one), 34 * 34);
  EXPECT_EQ(floor_area(ten), 10 * 34 * 34);
  EXPECT_EQ(dynamic_bodies(ten), 40'000);
}

TEST(BenchTimer, PhasesThatComeAgainAreSummedAndAddUpToTheStep) {
  struct ThreePhases {
    static void step(const Execution& execution) {
      for (const char* phase : {"collide", "solve", "collide"}) {
        execution.profiler->enter(phase);
      }
    }
  } stepped;
  bench::StepTimer timer({});
  timer.step(stepped);
  timer.step(stepped);

  const std::vector<bench::Phase> phases = timer.phases();
  ASSERT_EQ(phases.size(), 3);
  EXPECT_EQ(phases[1].name, "collide");
  EXPECT_EQ(phases[2].name, "solve");
  EXPECT_NEAR(phases[0].ms_per_step + phases[1].ms_per_step + phases[2].ms_per_step, timer.steps().mean(), 1e-9);
}

TEST(BenchTimer, SamplesGiveTheirMeanMedianAndWorst) {
  bench::Samples samples(bench::Clock::wall);
  for (const double time : {9.0, 1.0, 2.0}) {
    samples.add(time);
  }
  EXPECT_EQ(samples.mean(), 4);
  EXPECT_EQ(samples.median(), 2);
  EXPECT_EQ(samples.worst(), 9);
}

TEST(BenchCases, TheSlowOnesRunAtASmallSize) {
  const arena::Arena game;
  const bench::Setup setup{.game = game, .steps = 2};
  const auto bodies = [](const bench::Row& row) { return std::get<std::uint64_t>(row.front().value); };

  // It throws unless the turntable's cubes are awake and the others asleep.
  EXPECT_EQ(time_sleeping(setup, 40).rows.size(), 3);
  const bench::Result growth = time_growth(setup, {.side = 3, .layers = 2});
  EXPECT_EQ(bodies(growth.rows.at(0)), 18);
  EXPECT_EQ(bodies(growth.rows.at(1)), 180);
}

TEST(BenchCases, BandwidthGrowsWithPlayersAndNotWithBodies) {
  const bench::Bandwidth two = bench::measure_bandwidth(2, 1, 60);
  const bench::Bandwidth crowded = bench::measure_bandwidth(2, 100, 60);
  EXPECT_NEAR(crowded.player_down, two.player_down, two.player_down / 100);
  EXPECT_NEAR(crowded.player_up, two.player_up, two.player_up / 100);
  EXPECT_GT(bench::measure_bandwidth(4, 1, 60).player_down, two.player_down * 1.1);
}

class BenchCommand : public Program {
 protected:
  /// The events of one kind, from a few steps.
  std::vector<std::string> events(const std::string& kind, Arguments arguments) {
    arguments.insert(arguments.begin(), {"bench", "--json", "--steps", "3"});
    std::istringstream output(run(arguments));
    std::vector<std::string> found;
    for (std::string line; std::getline(output, line);) {
      if (value_of(line, "event") == kind) {
        found.push_back(line);
      }
    }
    return found;
  }
};

TEST_F(BenchCommand, RunsOnlyTheCasesAskedFor) {
  const std::vector<std::string> rows = events("bench", {"pyramid", "match", "--threads", "2"});
  ASSERT_EQ(rows.size(), 2);
  EXPECT_EQ(value_of(rows[0], "case"), "pyramid");
  EXPECT_EQ(value_of(rows[0], "bodies"), "990");
  EXPECT_EQ(value_of(rows[0], "threads"), "2");
  EXPECT_EQ(value_of(rows[1], "ticks"), "3");
  EXPECT_EQ(value_of(rows[1], "players"), "8");
}

TEST_F(BenchCommand, PhasesMakeUpTheWholeStep) {
  double percent = 0;
  for (const std::string& phase : events("phase", {"floating"})) {
    percent += std::stod(value_of(phase, "percent"));
  }
  EXPECT_NEAR(percent, 100, 1e-6);
}

TEST_F(BenchCommand, HeadsEachColumnWithItsKey) {
  EXPECT_THAT(run({"bench", "copy", "--steps", "1"}), testing::ContainsRegex("copy: .*snapshot bytes\n[ .0-9]+\n"));
}

TEST_F(BenchCommand, RollsBackFourPlayersAmongAwakeBodies) {
  const std::string row = events("bench", {"rollback"}).at(0);
  EXPECT_EQ(value_of(row, "players"), "4");
  EXPECT_GE(std::stoi(value_of(row, "awake_bodies")), 300);
}

TEST_F(BenchCommand, KeepsTenThousandProjectilesFlyingAndHitting) {
  const std::string row = events("bench", {"projectiles"}).at(0);
  EXPECT_EQ(value_of(row, "projectiles"), "10000");
  EXPECT_GT(std::stod(value_of(row, "hits_per_step")), 20);
}

}  // namespace
}  // namespace pawl::test
