#include "tools/program.hpp"

namespace pawl::test {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class MechanismCommands : public Program {
 protected:
  MechanismCommands() {
    write("arm.mech", "Arm : 'arm.gif' P = [0,0] Q = [10,0];\nArm.P = [.t, 2];\n@10f Arm.Q = [50, 50];\n");
  }
};

TEST_F(MechanismCommands, AMissingPictureIsAWarningAndAnchorsAreTraced) {
  Process& process = start({"run", "arm.mech", "--ticks", "6", "--trace", "arm.csv"});
  EXPECT_EQ(process.status(), 0);
  EXPECT_THAT(process.errors(), HasSubstr("arm.mech:1: warning: arm.gif"));
  EXPECT_THAT(read("arm.csv"),
              AllOf(HasSubstr("\n0,Arm.P,0.000000000,2.000000000,"), HasSubstr("\n6,Arm.Q,10.100000000,")));
}

TEST_F(MechanismCommands, NoSolutionEndsARunAndLeavesItsRecordingWhole) {
  const auto names_it = HasSubstr("arm.mech:3: no solution at 0.167 s");
  EXPECT_THAT(refusal({"run", "arm.mech", "--ticks", "20", "--record", "arm.replay"}), names_it);
  EXPECT_EQ(value_of(last_event({"verify", "arm.replay"}), "complete"), "true");
  EXPECT_THAT(refusal({"render", "arm.mech", "--tick", "20"}), names_it);
}

TEST_F(MechanismCommands, AMatchOutlivesItsMechanism) {
  Process& host =
      start({"host", "arm.mech", "--headless", "--json", "--bind", "127.0.0.1", "--port", "0", "--ticks", "20"});
  const std::string address = "127.0.0.1:" + value_of(host.event("listening"), "port");
  Process& guest = start({"join", address, "--headless", "--json", "--bind", "127.0.0.1", "--bot"});
  for (Process* peer : {&host, &guest}) {
    EXPECT_EQ(peer->status(), 2);
    EXPECT_THAT(peer->errors(), HasSubstr("arm.mech:3: no solution"));
  }
  EXPECT_EQ(guest.event("finished"), host.event("finished"));
}

TEST_F(MechanismCommands, AShippedOneIsFoundByName) {
  EXPECT_EQ(last_event({"info", "four_bar"}), last_event({"info", PAWL_SCENES "/four_bar.mech"}));
  EXPECT_EQ(value_of(last_event({"info", "four_bar"}), "markers"), "9");
}

}  // namespace
}  // namespace pawl::test
