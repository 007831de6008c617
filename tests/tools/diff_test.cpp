#include "arena/arena.hpp"
#include "pawl/replay/recorder.hpp"
#include "pawl/replay/snapshot.hpp"
#include "pawl/sim/scene.hpp"
#include "tools/program.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Diff : public Program {
 protected:
  /// Two balls of 1 kg adrift, and more TOML.
  static std::string space(const std::string& more = "") {
    return R"(world = { gravity = [0, 0, 0], sleep = false }
      body = [{ name = "red", shape = { kind = "sphere", radius = 0.5 }, mass = 1 },
              { name = "blue", shape = { kind = "sphere", radius = 0.5 }, mass = 1, position = [1, 0, 0] }]
      )" + more;
  }

  static std::string push(const std::string& at, const std::string& impulse) {
    return "event = [{ at = " + at + ", action = 'impulse', body = 'blue', impulse = " + impulse + " }]";
  }

  /// `after_step` may change the state, as a fault would.
  void record(const std::string& name, const std::string& scene, TickNumber first, TickNumber last,
              const std::function<void(Simulation&)>& after_step = {}) {
    Simulation state(parse_scene(scene, "space.toml"), arena::Arena{});
    std::optional<Recorder> recorder;
    while (state.tick() < last) {
      if (state.tick() == first) {
        recorder.emplace(path(name), state);
      }
      state.step({});
      if (after_step) {
        after_step(state);
      }
      if (recorder) {
        recorder->record({}, state);
      }
    }
    recorder->finish();
  }

  static std::function<void(Simulation&)> fault_at(TickNumber tick, Fixed speed) {
    return [=](Simulation& state) {
      if (state.tick() == tick) {
        state.world().set_velocity(*state.world().find("blue"), {0, speed, 0});
      }
    };
  }

  /// The values of those keys of the `differs` event, with spaces between them.
  std::string found(const Arguments& keys, const std::string& first = "a", const std::string& second = "b") {
    Process& diff = start({"diff", first, second, "--json"});
    EXPECT_EQ(diff.status(), 1) << diff.errors();
    std::string values;
    for (const std::string& key : keys) {
      values += (values.empty() ? "" : " ") + value_of(diff.event("differs"), key);
    }
    return values;
  }
};

TEST_F(Diff, TheFirstBodyCountsEvenIfOtherStateDiffersEarlier) {
  record("a", space(push("0.5", "[0, 0, 6]")), 0, 40);
  record("b", space(push("0.5", "[0, 0, 12]")), 0, 40);
  EXPECT_EQ(found({"tick", "body", "field", "source", "hash_tick"}), "31 blue position.z simulation 0");
  EXPECT_NEAR(std::stod(found({"first"})), 6.0 / 60, 1e-4);
  EXPECT_NEAR(std::stod(found({"second"})), 12.0 / 60, 1e-4);
  EXPECT_THAT(run({"diff", "a", "a"}), HasSubstr("No difference from tick 0 to tick 40"));
}

TEST_F(Diff, OfBodiesThatDifferAtOnceTheFurthestApartIsNamed) {
  record("a", space(), 0, 40);
  record("b", space(push("0.5", "[-0.1, 0, 6]")), 0, 40);
  EXPECT_EQ(found({"tick", "body", "other_bodies"}), "31 blue 1");
}

TEST_F(Diff, OtherStateIsNamedIfNoBodyEverDiffers) {
  record("a", space(push("9", "[0, 0, 1]")), 0, 20);
  record("b", space(push("9", "[0, 0, 2]")), 0, 20);
  EXPECT_THAT(found({"tick", "body", "field"}), testing::StartsWith("0  world.schedule"));
}

TEST_F(Diff, AShapeAndAProjectileCountAsBodies) {
  std::string larger = space();
  larger.replace(larger.rfind("0.5"), 3, "0.4");
  record("a", space(), 0, 2);
  record("b", larger, 0, 2);
  EXPECT_EQ(found({"tick", "body", "field", "first", "second"}), "0 blue shape.radius 0.500000000 m 0.400000000 m");
  record("c", space("projectile = [{ name = 'shot', position = [0, 9, 0], velocity = [1, 0, 0] }]"), 0, 2);
  record("d", space("projectile = [{ name = 'shot', position = [0, 9, 0], velocity = [2, 0, 0] }]"), 0, 2);
  EXPECT_EQ(found({"body", "field"}, "c", "d"), "shot velocity.x");
}

TEST_F(Diff, ANameIsPartOfABody) {
  std::string renamed = space();
  renamed.replace(renamed.find("blue"), 4, "navy");
  record("a", space(), 0, 2);
  record("b", renamed, 0, 2);
  EXPECT_EQ(found({"tick", "body", "field"}), "0 blue name");
}

TEST_F(Diff, AValueThatOnlyOneSceneGivesIsShown) {
  std::string by_density = space();
  by_density.erase(by_density.rfind("mass = 1,"), 9);
  record("a", space(), 0, 2);
  record("b", by_density, 0, 2);
  EXPECT_EQ(found({"body", "field", "first", "second"}), "blue mass 1.000000000 kg absent");
}

TEST_F(Diff, WhatCannotBeReproducedComesFromAKeyframeOrTheMotionOrTheHashes) {
  record("a", space(), 0, 610);
  record("b", space(), 0, 610, fault_at(137, 1));
  EXPECT_EQ(found({"tick", "body", "field", "source", "source_tick"}), "137 blue position.y keyframe 600");
  record("c", space(), 0, 610, fault_at(605, 1));
  EXPECT_EQ(found({"tick", "body", "field", "source", "source_tick"}, "c", "a"), "605 blue position.y motion 606");
  record("d", space(), 0, 610, fault_at(605, 0.0001_fx));
  EXPECT_EQ(found({"tick", "field", "source"}, "a", "d"), "605 hash hashes");
}

TEST_F(Diff, OnlyTheTicksInBothAreCompared) {
  record("a", space(), 0, 50);
  record("clip", space(), 20, 70);
  Process& same = start({"diff", "a", "clip"});
  EXPECT_EQ(same.status(), 0);
  EXPECT_THAT(same.output(), HasSubstr("from tick 20 to tick 50"));
  EXPECT_THAT(same.errors(), HasSubstr("clip has ticks 20 to 70"));
  record("b", space(push("0.5", "[0, 0, 6]")), 20, 70);
  EXPECT_EQ(found({"tick", "body", "hash_tick"}), "31 blue 20");
  record("late", space(), 60, 70);
  EXPECT_THAT(refusal({"diff", "a", "late"}), HasSubstr("no tick in common"));
}

TEST_F(Diff, TheGapBeforeARestartIsPassedOver) {
  record("a", space(), 0, 50);
  Simulation state(parse_scene(space(), "space.toml"), arena::Arena{});
  Recorder recorder(path("b"), state);
  while (state.tick() < 50) {
    state.step({});
    if (state.tick() == 30) {
      fault_at(30, 1)(state);
      recorder.restart(state, "repair");
    } else if (state.tick() <= 10 || state.tick() > 30) {
      recorder.record({}, state);
    }
  }
  recorder.finish();
  EXPECT_EQ(found({"tick", "body", "field", "source"}), "30 blue velocity.y simulation");
}

TEST_F(Diff, ASnapshotIsComparedWithAnotherOrWithItsTickOfARecording) {
  record("a", space(), 0, 30, [&](Simulation& state) {
    if (state.tick() == 20) {
      save_snapshot(path("good"), snapshot_of(state));
      Simulation odd = state;
      fault_at(20, Fixed::epsilon())(odd);
      save_snapshot(path("odd"), snapshot_of(odd));
    }
  });
  run({"diff", "good", "a"});
  EXPECT_EQ(found({"tick", "body", "field", "source"}, "a", "odd"), "20 blue velocity.y simulation");
  EXPECT_EQ(found({"first"}, "odd", "good"), "0.000000000 m/s (0x0000000000000001)");
  record("short", space(), 0, 5);
  EXPECT_THAT(refusal({"diff", "odd", "short"}), HasSubstr("0 to 5"));
}

TEST_F(Diff, TheSeatWhoseInputsDifferIsNamed) {
  write_yard();
  run({"run", "yard.toml", "--ticks", "5", "--bots", "1", "--record", "a"});
  run({"run", "yard.toml", "--ticks", "5", "--bots", "2", "--record", "b"});
  Process& diff = start({"diff", "a", "b"});
  EXPECT_EQ(diff.status(), 1);
  EXPECT_THAT(diff.output(), AllOf(HasSubstr("from tick 0: seat 1, joining"), HasSubstr("First difference at tick 1")));
}

TEST_F(Diff, ACutIsMentionedAndDamageIsAnError) {
  record("a", space(), 0, 400);
  std::string bytes = read("a");
  write("cut", bytes.substr(0, bytes.size() - 900));
  Process& cut = start({"diff", "a", "cut"});
  EXPECT_EQ(cut.status(), 0);
  EXPECT_THAT(cut.errors(), HasSubstr("cut short"));
  bytes[bytes.size() - 900] ^= 1;
  write("damaged", bytes);
  EXPECT_THAT(refusal({"diff", "a", "damaged"}, 1), HasSubstr("damaged"));
  EXPECT_THAT(refusal({"diff", "a", "missing"}), HasSubstr("missing"));
}

}  // namespace
}  // namespace pawl::test
