// Installs this build, moves it, and uses it as a stranger would.
#include <sstream>

#include "pawl/sim/basics.hpp"
#include "tools/program.hpp"

namespace pawl::test {
namespace {

class Installed : public Program {
 protected:
  void cmake(Arguments arguments) {
    arguments.emplace(arguments.begin(), PAWL_CMAKE);
    Process& process = start_other(arguments);
    ASSERT_EQ(process.status(), 0) << process.output() << process.errors();
  }

  void expect_closed_headers(const std::filesystem::path& folder) const {
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
      std::istringstream lines(entry.is_regular_file() ? read(entry.path()) : "");
      for (std::string line; std::getline(lines, line);) {
        if (line.starts_with("#include ")) {
          const std::string name = line.substr(10, line.find_first_of("\">", 10) - 10);
          const bool is_standard = name.find_first_of("./") == std::string::npos;
          EXPECT_TRUE(is_standard || std::filesystem::exists(folder / name)) << entry.path() << " includes " << name;
        }
      }
    }
  }
};

TEST_F(Installed, TheProgramRunsAndAGameBuildsAfterAMove) {
  ASSERT_NO_FATAL_FAILURE(cmake({"--install", PAWL_BUILD, "--prefix", path("first")}));
  const std::filesystem::path prefix = path("moved here");
  std::filesystem::rename(path("first"), prefix);
  expect_closed_headers(prefix / "include");

  const std::string here = last_event({"run", "cart", "--ticks", "10"});
  executable = prefix / "bin/pawl";
  EXPECT_EQ(last_event({"run", "cart", "--ticks", "10"}), here);

  const std::string settings = PAWL_BUILD "/game_settings.cmake";
  ASSERT_NO_FATAL_FAILURE(cmake({"-S", prefix / "share/doc/pawl/examples/sumo", "-B", "game", "-G", PAWL_GENERATOR,
                                 "-C", settings, "-DCMAKE_PREFIX_PATH=" + prefix.string()}));
  ASSERT_NO_FATAL_FAILURE(cmake({"--build", "game"}));
  EXPECT_THAT(read("game/CMakeCache.txt"), testing::HasSubstr("pawl_DIR:PATH=" + prefix.string()));

  // Unoptimised, it still gets the same bits.
  executable = PAWL_SUMO;
  const std::string bout = last_event({"run", "--bots", "4"});
  executable = path("game/sumo");
  EXPECT_EQ(last_event({"run", "--bots", "4"}), bout);
  EXPECT_THAT(run({"--version"}), testing::StartsWith("sumo 1.0 (pawl " + std::string(program_version())));
}

}  // namespace
}  // namespace pawl::test
