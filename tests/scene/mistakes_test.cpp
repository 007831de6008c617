#include <gmock/gmock.h>

#include <string>

#include "pawl/sim/scene.hpp"

namespace pawl {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::string_view valid = R"([world]
tick_rate = 60
[[body]]
name = "crate"
shape = { kind = "box", size = [1, 1, 1] }
position = [0, 2, 0]
rotation = { axis = [0, 1, 0], degrees = 5 }
material = "wood"
[[body]]
name = "floor"
type = "static"
[body.shape]
kind = "sphere"
radius = 1
[[spawn]]
position = [3, 0, 0]
[[event]]
at = 1.5
action = "impulse"
body = 'crate'
impulse = [1, 0, 0]
)";

/// Empty if the scene loads.
std::string error_of(std::string_view text) {
  try {
    parse_scene(text, "bad.toml");
  } catch (const InputError& error) {
    return error.what();
  }
  return {};
}

std::string repeated(std::string_view text, int count) {
  std::string result;
  for (; count > 0; --count) {
    result += text;
  }
  return result;
}

struct Slip {
  std::string_view right;
  std::string_view wrong;
  int line;
  std::string_view message;
};

void expect_named(std::initializer_list<Slip> slips) {
  ASSERT_EQ(error_of(valid), "");
  for (const Slip& slip : slips) {
    std::string text(valid);
    text.replace(text.find(slip.right), slip.right.size(), slip.wrong);
    EXPECT_THAT(error_of(text), AllOf(StartsWith("bad.toml:" + std::to_string(slip.line) + ": "),
                                      HasSubstr(std::string(slip.message))));
  }
}

TEST(SceneMistakes, UnknownWordsGetTheNearestOrTheChoices) {
  expect_named({
      {"position", "postion", 6, "unknown key 'postion' in body; did you mean 'position'?"},
      {"position", "POSITION", 6, "did you mean 'position'?"},
      {"position", "center_of_mass", 6, "did you mean 'centre_of_mass'?"},
      {"shape", "shpae", 5, "did you mean 'shape'?"},
      {"tick_rate", "hertz", 2, "it takes gravity, tick_rate or sleep"},
      {"[[body]]", "[[boddy]]", 3, "did you mean 'body'?"},
      {"radius = 1", "radius = 1\nheight = 2", 15, "unknown key 'height' in shape; it takes kind or radius"},
      {"wood", "cheese", 8, "material must be metal, marble, glass, brick, wood, styrofoam or none, not 'cheese'"},
      {"sphere", "sphear", 13, "did you mean 'sphere'?"},
      {"'crate'", "'crates'", 20, "body 'crates' is the name of no body; did you mean 'crate'?"},
      {"\"impulse\"", "\"remove\"", 21, "unknown key 'impulse' in event"},
  });
}

TEST(SceneMistakes, WrongTypesAndMissingKeys) {
  expect_named({
      {"[0, 2, 0]", "[0, 2,5, 0]", 6, "position must be three numbers, not 4; write decimals with a point"},
      {"[0, 2, 0]", "[0,\n'2', 0]", 7, "position must be a number, not the text '2'"},
      {"[0, 2, 0]", "2", 6, "position must be three numbers"},
      {"\"crate\"", "1999-01-01", 4, "name must be text in quotes, not a date or time"},
      {"60", "59.94", 2, "tick_rate must be a whole number"},
      {"tick_rate = 60", "sleep = 'no'", 2, "sleep must be true or false"},
      {"{ axis = [0, 1, 0], degrees = 5 }", "[0, 5, 0]", 7, "rotation must be a table, as in { axis"},
      {"[[spawn]]", "[spawn]", 15, "each headed [[spawn]]"},
      {"[world]", "[[world]]", 1, "world must be a table"},
      {"radius = 1", "", 12, "shape needs the key 'radius'"},
      {valid, "# nothing yet\n", 1, "the scene is empty"},
      {"at = 1.5", "", 17, "event needs the key 'at'"},
  });
}

TEST(SceneMistakes, ValuesOutOfRange) {
  expect_named({
      {"[0, 2, 0]", "[0, nan, 0]", 6, "position must be a number, not nan"},
      {"[0, 2, 0]", "[0, -inf, 0]", 6, "position must be finite"},
      {"[0, 2, 0]", "[0, 1e15, 0]", 6, "position is far too large"},
      {"[0, 2, 0]", "[0, 2e6, 0]", 6, "position"},
      {"[3, 0, 0]", "[3e6, 0, 0]", 16, "position"},
      {"[1, 1, 1]", "[1, -1, 1]", 5, "size"},
      {"radius = 1", "radius = 0", 14, "radius"},
      {"60", "4294967356", 2, "tick_rate"},
      {"60", "1001", 2, "tick_rate"},
      {"material = \"wood\"", "mass = 1e-300", 8, "mass"},
      {"[0, 1, 0]", "[0, 0, 0]", 7, "axis must not be [0, 0, 0]"},
      {"1.5", "-1", 18, "at must be from 0"},
      {"floor", "crate", 10, "name 'crate' is already used on line 4"},
      {"'crate'", "'floor'", 20, "body 'floor' is not dynamic"},
  });
}

TEST(SceneMistakes, BadSyntaxQuotesItsLine) {
  expect_named({
      {"\"crate\"", "\"crate", 4, "in: name = \"crate"},
      {"wood", "parts\\cave", 8, "in a path, write / for each \\"},
      {"1.5", "1,5", 18, "in: at = 1,5"},
      {"1.5", "1e999", 18, "in: at = 1e999"},
      {"at = 1.5", "at = 1\nat = 2", 19, "'at'"},
      {"\"wood\"", "\u201cwood\u201d", 8, "curly quote"},
      {"1.5", "\u22121.5", 18, "write - instead"},
      {"material", "mat\u00e9riel", 8, "'\u00e9' may stand only inside quotes"},
      {"wood", std::string_view("w\0d", 3), 8, "not text"},
  });
}

TEST(SceneMistakes, QuotedTextCannotDriveATerminal) {
  expect_named({
      {"wood", R"(\u001b[2J\u009b)", 8, R"(not '\u001B[2J\u009B')"},
      {"wood", R"(\u202ea\u200f)", 8, R"(not '\u202Ea\u200F')"},
      {"wood", "\x1b[2J", 8, R"(in: material = "\u001B[2J")"},
  });
  EXPECT_LT(error_of(repeated("k", 10'000) + " = 1").size(), error_of("k = 1").size() + 100);
}

TEST(SceneMistakes, LinesAreRightFarIntoALongScene) {
  const std::string scene = "[world]\n" + repeated("[[spawn]]\nposition = [0, 0, 0]\n", 2500);
  EXPECT_THAT(error_of(scene + "colour = 1"), StartsWith("bad.toml:5002: unknown key"));
  EXPECT_THAT(error_of(scene + "colour = "), StartsWith("bad.toml:5002: "));
  EXPECT_EQ(error_of(scene + "[world]"), "bad.toml:5002: 'world' is already defined on line 1");
}

TEST(SceneMistakes, LimitsAreStated) {
  for (const std::string& deep : {"a = " + repeated("[", 100'000), "a = " + repeated("{ a = ", 100'000),
                                  repeated("a.", 100'000) + "a = 1", '[' + repeated("'a'.", 100'000) + "a]"}) {
    EXPECT_EQ(error_of(deep), "bad.toml:1: nested more than 16 deep");
  }
  EXPECT_THAT(error_of("a = [" + repeated("{ a.a = 1 },", 20'000) + ']'), HasSubstr("more than 10000 dotted keys"));
  EXPECT_THAT(error_of("a = [" + std::string(8'000'000, ',')), HasSubstr("more than 8000000 values"));
  EXPECT_EQ(error_of(std::string((64 << 20) + 1, ' ')), "bad.toml: a scene may take at most 64 MiB");
}

TEST(SceneMistakes, AnyTypingErrorGivesAWorldOrANamedLine) {
  constexpr std::string_view letters = "[]{}=,.\"'\\#\n \t-+_:0159eExTZinf\xc3\xa9\xff";
  Random random(1);
  for (int trial = 0; trial < 5000; ++trial) {
    std::string text(valid);
    for (std::uint64_t left = 1 + random.below(3); left > 0; --left) {
      text.replace(random.below(text.size()), random.below(2), random.below(3), letters[random.below(letters.size())]);
    }
    const std::string error = error_of(text);
    ASSERT_TRUE(error.empty() || error.starts_with("bad.toml:")) << text;
  }
}

}  // namespace
}  // namespace pawl
