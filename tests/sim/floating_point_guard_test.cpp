// The build step that keeps floating point out of pawl::sim.
#include <gmock/gmock.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

namespace pawl::testing {
namespace {

using ::testing::HasSubstr;

/// Compiles the source, with a header that the guard does not read, and returns the guard's complaint.
std::string guard_complaint(const std::string& source) {
  const auto folder = std::filesystem::temp_directory_path() / ("pawl-guard-" + std::to_string(getpid()));
  std::filesystem::create_directories(folder);
  std::ofstream(folder / "foreign.h") << "inline int third(int a) { return int(a / 3.1); }\n";
  std::ofstream(folder / "code.cpp") << source;
  const std::string command = "cd '" + folder.string() +
                              "' && '" COMPILER "' -c code.cpp && '" CMAKE_PROGRAM
                              "' \"-DFOLDER=$PWD\" -DLIBRARY=code.o '-DOBJDUMP=" OBJDUMP "' -P '" GUARD_SCRIPT
                              "' 2>said";
  const int status = std::system(command.c_str());  // NOLINT(bugprone-command-processor)
  std::ostringstream said;
  said << std::ifstream(folder / "said").rdbuf();
  std::filesystem::remove_all(folder);
  return status == 0 ? "none" : said.str();
}

TEST(FloatingPointGuard, PassesIntegersCommentsAndText) {
  EXPECT_EQ(guard_complaint(
                "// a double, 1.5\nconst char* text = \"float 2.5\";\nint doubled(int a) { return 0x1e5 * a; }\n"),
            "none");
}

TEST(FloatingPointGuard, NamesTypesAndFoldedConstants) {
  EXPECT_THAT(guard_complaint("int a;\ndouble b;\n"), HasSubstr("code.cpp:2: 'double'"));
  EXPECT_THAT(guard_complaint("int a = int(10 * 0.3);\n"), HasSubstr("code.cpp:1: '0.3'"));
  EXPECT_THAT(guard_complaint("int a = int(1e3);\n"), HasSubstr("'1e3'"));
}

TEST(FloatingPointGuard, FindsWhatAHeaderBroughtIn) {
  EXPECT_THAT(guard_complaint("#include \"foreign.h\"\nint use(int a) { return third(a); }\n"), HasSubstr("div"));
}

}  // namespace
}  // namespace pawl::testing
