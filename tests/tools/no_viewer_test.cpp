#include "tools/program.hpp"

namespace pawl::test {
namespace {

using NoViewer = Program;

TEST_F(NoViewer, CommandsThatDrawSaySo) {
  run({"run", "--ticks", "1", "--record", "a.replay"});
  for (const Arguments& arguments : {Arguments{"play"},
                                     {"host", "--bind", "127.0.0.1", "--port", "0"},
                                     {"replay", "a.replay"},
                                     {"render", "arena"}}) {
    EXPECT_THAT(refusal(arguments), testing::HasSubstr("without the viewer"));
  }
}

}  // namespace
}  // namespace pawl::test
