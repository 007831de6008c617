#include <algorithm>
#include <csignal>

#include "pawl/sim/basics.hpp"
#include "tools/program.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Commands : public Program {
 protected:
  Commands() { write_yard(); }

  std::string record(const std::string& ticks = "200") {
    return value_of(last_event({"run", "yard.toml", "--ticks", ticks, "--bots", "2", "--record", "a.replay"}), "hash");
  }
};

TEST_F(Commands, TheProgramGivesItsVersion) {
  EXPECT_THAT(run({"--version"}), StartsWith("pawl " + std::string(program_version())));
}

TEST_F(Commands, MistakesNameWhatWouldBeValid) {
  EXPECT_THAT(refusal({}), HasSubstr("verify"));
  EXPECT_THAT(refusal({"hots"}), AllOf(HasSubstr("hots"), HasSubstr("did you mean 'host'?")));
  EXPECT_THAT(refusal({"run", "--tiks", "5"}), AllOf(HasSubstr("--tiks"), HasSubstr("did you mean '--ticks'?")));
  EXPECT_THAT(refusal({"run", "--ticks", "-1"}), HasSubstr("whole number"));
  EXPECT_THAT(refusal({"run", "--bots", "65"}), HasSubstr("0 to 64"));
  EXPECT_THAT(refusal({"host", "--port", "65536"}), HasSubstr("65535"));
  EXPECT_THAT(refusal({"run", "areena"}), AllOf(HasSubstr("areena"), HasSubstr("did you mean 'arena'?")));
  EXPECT_THAT(refusal({"run", "yard"}), HasSubstr("did you mean 'yard.toml'?"));
  EXPECT_THAT(refusal({"run", "Yard.toml"}), HasSubstr("did you mean 'yard.toml'?"));
  EXPECT_THAT(refusal({"run", "yard.tml"}), HasSubstr("did you mean 'yard.toml'?"));
  EXPECT_THAT(refusal({"run", "--ticks"}), HasSubstr("--ticks needs a value"));
  EXPECT_THAT(refusal({"run", "--bots", "1", "--bots", "2"}), HasSubstr("--bots is given more than once"));
  EXPECT_THAT(refusal({"run", "yard.toml", "60"}), HasSubstr("'60' is one argument too many"));
  EXPECT_THAT(refusal({"--sync-test", "run"}), HasSubstr("must come after the command"));
  EXPECT_THAT(refusal({"run", "--record", "match.mp4"}), HasSubstr("`render` makes those"));
  EXPECT_THAT(refusal({"run", "castle"}), HasSubstr("towers"));
  EXPECT_THAT(refusal({"run", "--fast"}), HasSubstr("--threads"));
  EXPECT_THAT(refusal({"render", "arena", "--size", "640"}), HasSubstr("640x360"));
  EXPECT_THAT(refusal({"run", "--trace", "-"}), HasSubstr("standard input or output"));
  EXPECT_THAT(refusal({"bench", "pyramids"}), HasSubstr("pile"));
  EXPECT_THAT(refusal({"run", "\x1b[2J.toml"}), AllOf(HasSubstr("[2J.toml"), Not(HasSubstr("\x1b"))));
  write("bad.toml", "[[body]]\npostion = [0, 0, 0]\n");
  EXPECT_THAT(refusal({"run", "bad.toml"}), HasSubstr("bad.toml:"));
}

TEST_F(Commands, TheShippedSceneIsTheDefaultInAnyFolder) {
  const std::string from_file = last_event({"run", PAWL_SCENES "/arena.toml", "--ticks", "5"});
  EXPECT_EQ(last_event({"run", "arena", "--ticks", "5"}), from_file);
  EXPECT_EQ(last_event({"run", "--ticks", "5"}), from_file);
}

TEST_F(Commands, TheEnvironmentPicksTheKernel) {
  const std::string hash = record();
  environment["PAWL_SIMD"] = "scalar";
  const std::string scalar = last_event({"run", "yard.toml", "--ticks", "200", "--bots", "2"});
  EXPECT_EQ(value_of(scalar, "kernel"), "scalar");
  EXPECT_EQ(value_of(scalar, "hash"), hash);
  environment["PAWL_SIMD"] = "mmx";
  EXPECT_THAT(refusal({"run"}), AllOf(HasSubstr("mmx"), HasSubstr("scalar")));
}

TEST_F(Commands, ThreadsChangeNoHash) {
  const std::string hash = record();
  EXPECT_EQ(value_of(last_event({"run", "yard.toml", "--ticks", "200", "--bots", "2", "--threads", "3"}), "hash"),
            hash);
  EXPECT_EQ(value_of(last_event({"verify", "a.replay", "--threads", "2"}), "hash"), hash);
  EXPECT_THAT(refusal({"run", "--threads", "0"}), HasSubstr("1 to 64"));
}

TEST_F(Commands, ATraceStartsBeforeTheFirstStepAndCanBeThinned) {
  run({"run", "yard.toml", "--ticks", "20", "--trace", "all.csv"});
  EXPECT_EQ(std::ranges::count(read("all.csv"), '\n'), 1 + 2 * 21);

  Process& thinned =
      start({"run", "--only", "crate,ghost", "yard.toml", "--ticks", "20", "--trace", "few.csv", "--every", "10"});
  EXPECT_EQ(thinned.status(), 0);
  EXPECT_THAT(thinned.errors(), AllOf(HasSubstr("'ghost'"), Not(HasSubstr("crate"))));
  const std::string few = read("few.csv");
  EXPECT_EQ(std::ranges::count(few, '\n'), 1 + 3);
  EXPECT_THAT(few, StartsWith("tick,body,x,y,z,qx,qy,qz,qw,vx,vy,vz,wx,wy,wz,awake\n0,crate,4.000000000,2.000000000,"));
  EXPECT_THAT(few, HasSubstr(",1\n20,crate,"));
}

TEST_F(Commands, ABodysNameStaysTextInATrace) {
  write("odd.toml", "[[body]]\nname = '=a,\"b\"'\nshape = { kind = 'sphere', radius = 1 }\n");
  run({"run", "odd.toml", "--ticks", "0", "--trace", "odd.csv", "--only", "=a,\"b\""});
  EXPECT_THAT(read("odd.csv"), HasSubstr("\n0,\"'=a,\"\"b\"\"\",0.0"));
}

TEST_F(Commands, OddNamesStayTextInEveryOutput) {
  const std::string file = "=a,\"<b>\x1b[2J\n\xff.toml";
  write(file, "[[body]]\nname = \"@\\u001b[2J\\n\\u202e\"\nshape = { kind = 'sphere', radius = 1 }\n");
  run({"test", file, "--update"});
  run({"run", file, "--ticks", "2", "--record", "a.replay", "--trace", "a.csv"});
  write(file, read(file) + "velocity = [1, 0, 0]\n");
  run({"run", file, "--ticks", "2", "--record", "b.replay"});
  std::vector<std::string> outputs{read("a.csv")};
  for (const Arguments& arguments : {Arguments{"test", file, "--junit", "a.xml"},
                                     {"test", file, "--json"},
                                     {"diff", "a.replay", "b.replay"},
                                     {"diff", "a.replay", "b.replay", "--json"}}) {
    Process& process = start(arguments);
    EXPECT_EQ(process.status(), 1);
    outputs.push_back(process.output() + process.errors());
  }
  outputs.push_back(read("a.xml"));
  for (const std::string& output : outputs) {
    EXPECT_THAT(output, HasSubstr("[2J\\"));
    EXPECT_EQ(output.find_first_of("\x1b\xff\xe2"), std::string::npos) << output;
  }
  EXPECT_THAT(outputs.back(), Not(HasSubstr("<b>")));
}

TEST_F(Commands, ARecordingVerifiesAndReplaysAsItRan) {
  const std::string hash = record();
  const std::string verified = last_event({"verify", "a.replay"});
  EXPECT_EQ(value_of(verified, "hash"), hash);
  EXPECT_EQ(value_of(verified, "complete"), "true");

  const std::string early = last_event({"run", "yard.toml", "--ticks", "90", "--bots", "2", "--trace", "run.csv"});
  const std::string part = last_event({"replay", "a.replay", "--headless", "--from", "80", "--to", "90"});
  EXPECT_EQ(value_of(part, "hash"), value_of(early, "hash"));
  run({"replay", "a.replay", "--to", "90", "--trace", "replay.csv"});
  EXPECT_EQ(read("replay.csv"), read("run.csv"));

  EXPECT_THAT(refusal({"replay", "a.replay", "--headless", "--to", "201"}), HasSubstr("0 to 200"));
  EXPECT_THAT(refusal({"replay", "a.replay", "--headless", "--from", "9", "--to", "8"}), HasSubstr("before"));
}

TEST_F(Commands, VerifyTellsACutFromDamageAndChecksEveryFile) {
  record("600");
  std::string bytes = read("a.replay");
  write("cut.replay", bytes.substr(0, bytes.size() * 2 / 3));
  EXPECT_EQ(value_of(last_event({"verify", "cut.replay"}), "complete"), "false");

  bytes[bytes.size() / 2] ^= 1;
  write("damaged.replay", bytes);
  Process& both = start({"verify", "damaged.replay", "a.replay"});
  EXPECT_EQ(both.status(), 1);
  EXPECT_THAT(both.errors(), HasSubstr("damaged.replay"));
  EXPECT_THAT(both.output(), HasSubstr("a.replay: verified to tick 600"));
  EXPECT_THAT(refusal({"verify", "yard.toml"}), HasSubstr("yard.toml"));
}

TEST_F(Commands, InfoDescribesAMeshEvenInsideOut) {
  write("part.OBJ", "mtllib absent.mtl\nv 0 0 0\nv 40 0 0\nv 0 2 0\nv 0 0 3\nf 1 2 3\nf 1 4 2\nf 1 3 4\nf 2 4 3\n");
  EXPECT_THAT(last_event({"info", "part.OBJ"}),
              AllOf(HasSubstr(R"("event":"mesh","triangles":4)"), HasSubstr(R"("closed":true,"volume":40.000000000)"),
                    HasSubstr(R"("centroid":[10.000000000,0.500000000,0.750000000])")));
  Process& info = start({"info", "part.OBJ"});
  EXPECT_EQ(info.status(), 0);
  EXPECT_THAT(info.output(), HasSubstr("scale = 0.001"));
  EXPECT_EQ(info.errors(), "");
  EXPECT_THAT(refusal({"run", "part.OBJ"}), HasSubstr("a mesh, not a scene"));
  EXPECT_THAT(last_event({"info", "terrain"}), HasSubstr(R"("height_field":1)"));
}

TEST_F(Commands, InfoDescribesScenesAndRecordings) {
  EXPECT_THAT(last_event({"info", "yard.toml"}), HasSubstr(R"("bodies":2,"dynamic":1,"kinematic":0,"static":1)"));
  record();
  EXPECT_THAT(last_event({"info", "a.replay"}), testing::AllOf(HasSubstr(R"("players":["bot 1","bot 2"],"scores":[)"),
                                                               HasSubstr(R"("first_tick":0,"last_tick":200)")));
  EXPECT_THAT(run({"info", "a.replay"}), HasSubstr("), 'bot 2' (score "));
}

TEST_F(Commands, NoSceneOrRecordingIsOverwritten) {
  record();
  const std::string scene = read("yard.toml");
  const std::string recording = read("a.replay");
  refusal({"run", "yard.toml", "--trace", "yard.toml"});
  refusal({"run", "yard.toml", "--record", "yard.toml"});
  refusal({"replay", "a.replay", "--trace", "a.replay"});
  refusal({"render", "a.replay", "--out", "a.replay"});
  refusal({"run", "yard.toml", "--trace", "same", "--record", "./same"});
  std::filesystem::create_symlink("yard.toml", path("link.csv"));
  refusal({"run", "--ticks", "0", "--trace", "link.csv"});
  write("yard.txt", scene);
  refusal({"run", "yard.txt", "--trace", "./yard.txt"});
  EXPECT_EQ(read("yard.txt"), scene);
  EXPECT_EQ(read("yard.toml"), scene);
  EXPECT_EQ(read("a.replay"), recording);

  Process& again = start({"run", "yard.toml", "--ticks", "1", "--record", "a.replay"});
  EXPECT_EQ(again.status(), 0);
  EXPECT_THAT(again.errors(), HasSubstr("a.1.replay"));
  EXPECT_EQ(read("a.1.replay"), recording);
}

TEST_F(Commands, AFailedWriteIsAnError) {
  EXPECT_THAT(refusal({"run", "yard.toml", "--trace", "nowhere/a.csv"}), HasSubstr("nowhere/a.csv"));
  EXPECT_THAT(refusal({"run", "yard.toml", "--ticks", "0", "--trace", "/dev/full"}), HasSubstr("cannot write"));
}

TEST_F(Commands, AnInterruptedRunLeavesAWholeRecording) {
  Process& running = start({"run", "--ticks", "100000000", "--bots", "1", "--record", "a.replay"});
  wait_for_tick("a.replay", 1);
  running.signal(SIGTERM);
  EXPECT_EQ(running.status(), 130);
  EXPECT_EQ(value_of(last_event({"verify", "a.replay"}), "complete"), "true");
}

}  // namespace
}  // namespace pawl::test
