// Real peers as real processes, on loopback.
#pragma once

#include "tools/program.hpp"

namespace pawl::test {

class Processes : public Program {
 protected:
  Processes() { write_yard(); }

  Process& peer(Arguments arguments, const Arguments& more) {
    arguments.insert(arguments.end(), {"--headless", "--json", "--bind", "127.0.0.1"});
    arguments.insert(arguments.end(), more.begin(), more.end());
    return start(arguments);
  }
  Process& host(const Arguments& more) {
    Process& process = peer({"host", "yard.toml", "--port", "0"}, more);
    port = value_of(process.event("listening"), "port");
    return process;
  }
  Process& join(const Arguments& more) { return peer({"join", "127.0.0.1:" + port}, more); }

  /// Expects a clean end, and returns the tick and the hash.
  static std::string ending(Process& process) {
    EXPECT_EQ(process.status(), 0) << process.errors();
    const std::string finished = process.event("finished");
    EXPECT_THAT(process.output(), testing::EndsWith(finished + "\n"));
    return value_of(finished, "tick") + " " + value_of(finished, "hash");
  }
  std::string verified(const std::string& recording) {
    Process& process = start({"verify", recording, "--json"});
    EXPECT_EQ(value_of(process.event("finished"), "complete"), "true");
    return ending(process);
  }

  std::string port;
};

}  // namespace pawl::test
