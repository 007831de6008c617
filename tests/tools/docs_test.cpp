// The docs' C++ is compiled, because every block of it is quoted from a file that is.
#include <cctype>
#include <fstream>
#include <sstream>

#include "tools/program.hpp"

namespace pawl::test {
namespace {

std::string text_in_tree(const std::filesystem::path& path) {
  std::ostringstream text;
  text << std::ifstream(PAWL_ROOT / path).rdbuf();
  return text.str();
}

/// A page may lay code out as suits it.
std::string without_spaces(std::string text) {
  std::erase_if(text, [](unsigned char letter) { return std::isspace(letter) != 0; });
  return text;
}

/// Paragraphs are looked up one by one, so that a block may leave out what lies between them.
struct CodeParagraph {
  int line = 0;
  std::string language{};
  std::string text{};
};

std::vector<CodeParagraph> code_in(const std::string& page) {
  std::vector<CodeParagraph> paragraphs;
  std::optional<std::string> language;
  bool is_new = true;
  int number = 0;
  std::istringstream lines(page);
  for (std::string line; std::getline(lines, line);) {
    ++number;
    const std::string bare = without_spaces(line);
    const bool is_fence = bare.starts_with("```") || bare.starts_with("~~~");
    if (is_fence) {
      language = language ? std::nullopt : std::optional(bare.substr(3));
    } else if (language && !bare.empty()) {
      if (is_new) {
        paragraphs.push_back({number, *language});
      }
      paragraphs.back().text += bare;
    }
    is_new = is_fence || bare.empty() || bare.starts_with("#include");
  }
  return paragraphs;
}

/// The lines at which code starts that is not in `compiled`, or that is C++ under another label.
std::vector<int> uncompiled_lines(const std::string& page, const std::string& compiled) {
  std::vector<int> lines;
  for (const auto& [line, language, text] : code_in(page)) {
    const bool is_other = testing::Value(language, testing::AnyOf("sh", "toml", "ini", "cmake", "json"));
    const bool is_plain =
        testing::Value(language, testing::AnyOf("", "text")) &&
        !testing::Value(text, testing::ContainsRegex(R"(#include|(pawl|std)::|world\.[a-z_]+\(|^(const|auto))"));
    if (language == "cpp" ? compiled.find(text) == std::string::npos : !is_other && !is_plain) {
      lines.push_back(line);
    }
  }
  return lines;
}

TEST(Docs, EveryBlockOfCppIsQuotedFromACompiledFile) {
  std::string compiled;
  for (const char* file :
       {"examples/falling_ball.cpp", "examples/own_loop.cpp", "examples/sumo/sumo.cpp", "tests/docs/snippets.cpp"}) {
    compiled += without_spaces(text_in_tree(file));
  }
  std::vector<std::filesystem::path> pages{"README.md"};
  for (const auto& entry : std::filesystem::recursive_directory_iterator(PAWL_ROOT "/docs")) {
    if (entry.path().extension() == ".md") {
      pages.push_back(entry.path());
    }
  }
  for (const std::filesystem::path& page : pages) {
    EXPECT_THAT(uncompiled_lines(text_in_tree(page), compiled), testing::IsEmpty())
        << page << ": label the code at those lines ```cpp, and put the same in tests/docs/snippets.cpp";
  }
}

TEST(Docs, CppThatIsChangedOrMislabelledIsFound) {
  const std::string page =
      "```cpp\n  world.step();\n\nworld.stop();\n```\n```c++\nstep();\n```\n  ```\n  pawl::World world;\n  ```\n"
      "```\npawl run\n```\n";
  EXPECT_THAT(uncompiled_lines(page, "world.step();"), testing::ElementsAre(4, 7, 10));
}

TEST(Docs, TheTutorialLeavesOutNoLineOfItsGame) {
  const std::string tutorial = without_spaces(text_in_tree("docs/tutorial.md"));
  EXPECT_THAT(tutorial, testing::HasSubstr(without_spaces(text_in_tree("examples/sumo/CMakeLists.txt"))));
  int count = 0;
  std::istringstream lines(text_in_tree("examples/sumo/sumo.cpp"));
  for (std::string line; std::getline(lines, line); ++count) {
    EXPECT_TRUE(line.starts_with("//") || tutorial.find(without_spaces(line)) != std::string::npos) << line;
  }
  EXPECT_THAT(count, testing::AllOf(testing::Gt(0), testing::Lt(200)));
}

}  // namespace
}  // namespace pawl::test
