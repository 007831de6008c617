#include "tools/program.hpp"

namespace pawl::test {
namespace {

using std::filesystem::exists;
using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class Regression : public Program {
 protected:
  Regression() {
    std::filesystem::create_directories(path("suite/deeper"));
    write_drop("suite/drop.toml");
  }

  /// A ball that falls for a second, and is pushed sideways after half of it.
  void write_drop(const std::string& name, const std::string& push = "1") const {
    write(name, R"(body = [{ name = "ball", shape = { kind = "sphere", radius = 0.5 }, mass = 1 }]
                   event = [{ at = 0.5, action = "impulse", body = "ball", impulse = [)" +
                    push + ", 0, 0] }]");
    write(name + ".test", "ticks = 60\n");
  }

  Process& test(int status, Arguments arguments = {}) {
    arguments.insert(arguments.begin(), {"test", "suite"});
    Process& process = start(arguments);
    EXPECT_EQ(process.status(), status) << process.output() << process.errors();
    return process;
  }
};

TEST_F(Regression, NoTestsAndNoBaselineFail) {
  EXPECT_THAT(test(1).output(), HasSubstr("there is no baseline"));
  EXPECT_THAT(refusal({"test", "suite/deeper", "--update", "--junit", "out.xml"}, 1), HasSubstr("no tests"));
  EXPECT_THAT(read("out.xml"), HasSubstr("<failure type=\"no_tests\""));
  EXPECT_THAT(test(1, {"--filter", "nothing"}).errors(), HasSubstr("the filters leave no tests"));
  EXPECT_THAT(refusal({"test", "nowhere"}), HasSubstr("nowhere"));
}

TEST_F(Regression, AnUpdateLeavesABaselineThatStillHoldsAlone) {
  test(0, {"--update"});
  const auto written = std::filesystem::last_write_time(path("suite/drop.toml.baseline"));
  write("suite/drop.toml", "# reworded\r\n" + read("suite/drop.toml"));
  EXPECT_THAT(test(0, {"--update"}).output(), HasSubstr("1 passed, 0 updated"));
  EXPECT_EQ(std::filesystem::last_write_time(path("suite/drop.toml.baseline")), written);
}

TEST_F(Regression, AFailureNamesTickAndBodyAndLeavesARunForDiff) {
  test(0, {"--update"});
  write_drop("suite/drop.toml", "3");
  EXPECT_THAT(test(1).output(), AllOf(HasSubstr("at tick 31, in body 'ball'"), HasSubstr("up to 1.00"),
                                      HasSubstr("diff suite/drop.toml.baseline suite/drop.toml.actual")));
  refusal({"diff", "suite/drop.toml.baseline", "suite/drop.toml.actual"}, 1);
  EXPECT_THAT(test(1).output(), HasSubstr("0 passed, 0 updated, 1 failed"));
  test(0, {"--update"});
  EXPECT_FALSE(exists(path("suite/drop.toml.actual")));
  test(0);
}

TEST_F(Regression, ARunOfAnotherLengthOrABrokenBaselineFails) {
  test(0, {"--update"});
  write("suite/drop.toml.test", "ticks = 30\n");
  EXPECT_EQ(value_of(test(1, {"--json"}).event("test"), "reason"), "length");
  write("suite/drop.toml.baseline", "<<<<<<< HEAD\n");
  EXPECT_EQ(value_of(test(1, {"--json"}).event("test"), "reason"), "bad_baseline");
  test(0, {"--update"});
}

TEST_F(Regression, EachSeedIsATestAndFiltersChooseAmongThem) {
  write_yard();
  write("suite/deeper/yard.toml", read("yard.toml"));
  write("suite/deeper/yard.toml.test", "\xef\xbb\xbfticks = 20\r\nbots = 1\r\nseeds = [1, 7]\r\n");
  EXPECT_THAT(test(0, {"--update", "--filter", "deeper*yard"}).output(), HasSubstr("2 updated"));
  EXPECT_THAT(test(0, {"--exclude", "drop", "--exclude", "seed-7"}).output(), HasSubstr("1 passed"));
  run({"run", "yard.toml", "--ticks", "20", "--bots", "1", "--seed", "7", "--record", "same.replay"});
  run({"diff", "same.replay", "suite/deeper/yard.toml.seed-7.baseline"});

  write("suite/deeper/yard.toml.test", "ticks = 20\nbots = 1\n");
  EXPECT_THAT(test(0, {"--filter", "yard"}).errors(), HasSubstr("yard.toml.seed-7.baseline: this belongs to no test"));
  EXPECT_THAT(refusal({"test", "suite/deeper/yard.toml.baseline"}, 1), testing::Not(HasSubstr("delete it")));
}

TEST_F(Regression, ABadTestHidesNoOtherAndItsNameStaysText) {
  write("suite/a<&\"\x1b\xff.toml", "[[body]]\npostion = 1\n");
  write_drop("suite/b.toml");
  write("suite/b.toml.test", "\ntiks = 5\n");
  Process& process = test(2, {"--update", "--junit", "out.xml"});
  EXPECT_THAT(process.output(), HasSubstr("1 updated, 0 failed, 2 could not run"));
  EXPECT_THAT(process.errors(), AllOf(HasSubstr("b.toml.test:2:"), HasSubstr("ticks"), Not(HasSubstr("\x1b"))));
  EXPECT_THAT(read("out.xml"), AllOf(HasSubstr(R"(name="suite/a&#60;&#38;&#34;\x1b\xff.toml")"),
                                     HasSubstr(R"(tests="3" failures="0" errors="2")"), Not(HasSubstr("\x1b"))));
}

TEST_F(Regression, ARecordingAndAMechanismAreTestsToo) {
  write_yard();
  run({"run", "yard.toml", "--ticks", "40", "--bots", "2", "--record", "suite/match.replay"});
  std::filesystem::copy_file(PAWL_SCENES "/four_bar.mech", path("suite/bar.mech"));
  write("suite/bar.mech.test", "ticks = 20\n");
  EXPECT_THAT(test(0, {"--update", "--sync-test"}).output(), HasSubstr("3 updated"));
  run({"diff", "suite/match.replay", "suite/match.replay.baseline"});
  test(0);
}

TEST_F(Regression, NewPhysicsIsReportedWithItsDrift) {
  run({"run", "suite/drop.toml", "--ticks", "60", "--record", "suite/match.replay"});
  test(0, {"--update"});
  Process& other = start_other({PAWL_OTHER_PHYSICS, "test", "suite", "--json"});
  EXPECT_EQ(other.status(), 1);
  for (const char* name : {"drop.toml", "match.replay"}) {
    const std::string event = other.line_with(name);
    EXPECT_EQ(value_of(event, "reason") + " " + value_of(event, "body"), "physics_revision ball");
    EXPECT_THAT(event, HasSubstr("new physics revision"));
    EXPECT_GT(std::stod(value_of(event, "drift")), 0.001);
  }
  Process& diff = start({"diff", "suite/drop.toml.baseline", "suite/drop.toml.actual"});
  EXPECT_EQ(diff.status(), 1);
  EXPECT_THAT(diff.output(), AllOf(HasSubstr("body 'ball'"), HasSubstr("cannot re-simulate")));
}

// The fixture is never made again. Whatever the physics has become, a free fall stays close to it.
TEST_F(Regression, ABaselineOfTheFirstFormatIsStillUnderstood) {
  std::filesystem::copy_file(PAWL_SCENES "/../tests/tools/fixtures/drop.toml.baseline",
                             path("suite/drop.toml.baseline"));
  write_drop("suite/drop.toml", "3");
  const std::string event = test(1, {"--json"}).event("test");
  EXPECT_EQ(value_of(event, "body"), "ball");
  EXPECT_NEAR(std::stod(value_of(event, "drift")), 2 * 0.5, 0.02);
}

TEST_F(Regression, TheArenaPassesTheSyncTest) {
  const Arguments match{"run", "arena", "--ticks", "60", "--bots", "3"};
  Arguments tested = match;
  tested.emplace_back("--sync-test");
  EXPECT_EQ(last_event(tested), last_event(match));
}

}  // namespace
}  // namespace pawl::test
