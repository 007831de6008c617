// Misspells every key, choice and name of a scene that has them all.
#include <gmock/gmock.h>

#include <algorithm>
#include <string>
#include <vector>

#include "pawl/sim/scene.hpp"

namespace pawl {
namespace {

/// Double quotes hold a choice or the use of a name, and single quotes any other text.
constexpr std::string_view every_table = R"([world]
gravity = [0, -9, 0]
tick_rate = 30
sleep = true
[senses]
metres_per_unit = 1
daylight = 0.5
[[body]]
name = 'crate'
type = "dynamic"
shape = [{ kind = "cone", radius = 1, height = 1, top_radius = 0.5, position = [0, 1, 0] }]
rotation = { axis = [0, 1, 0], degrees = 5 }
material = "wood"
health = 10
shatter = { count = 4, lifetime = 2 }
explosion = { radius = 2, fuse = 1 }
[[body]]
name = 'lift'
type = "kinematic"
shape = { kind = "hull", points = [[0, 0, 0], [1, 0, 0], [0, 1, 0], [0, 0, 1]] }
path = { points = [[0, 0, 0], { position = [0, 5, 0], wait = 1 }], mode = "shuttle", blocked = "reverse" }
[[body]]
name = 'porch'
type = "static"
sensor = true
shape = { kind = "prism", outline = [[0, 0], [1, 0], [0, 1]], height = 1 }
[[character]]
name = 'walker'
max_slope = 40
[[ragdoll]]
height = 1.5
[[mechanism]]
script = 'Rod : .bar P = [0,0] Q = [1,0]; Rod.P = [0,0];'
scale = 1
[[joint]]
name = 'pivot'
kind = "hinge"
b = "crate"
anchor = [0, 0, 0]
axis = [0, 0, 1]
motor = { speed = 1, max_force = 5 }
spring = { stiffness = 1 }
[[projectile]]
integrator = "verlet"
on_hit = "bounce"
ignore = "crate"
[[particle]]
name = 'bead'
pin = "crate"
[[rope]]
name = 'cord'
from = [1, 0, 0]
to = [2, 0, 0]
[[stick_figure]]
height = 1
[[link]]
a = "bead"
b = "cord.0"
[[water]]
min = [0, -9, 0]
max = [9, -5, 9]
waves = [{ amplitude = 0.1, length = 5 }]
[[light]]
name = 'lamp'
body = "lift"
[[light]]
ambient = true
[[zone]]
kind = "grass"
min = [0, 0, 0]
max = [1, 1, 1]
[[teleporter]]
position = [0, 0, 0]
destination = [5, 0, 0]
[[jump_pad]]
position = [0, 0, 0]
target = [5, 0, 0]
height = 3
[[trigger]]
kind = "region"
body = "porch"
actions = [{ action = "toggle", body = "lift" }, { action = "toggle", light = "lamp", delay = 1 }]
[[trigger]]
kind = "timer"
every = 2
actions = [{ action = "motor", joint = "pivot", speed = 2 }]
[[spawn]]
position = [0, 0, 0]
[[event]]
at = 1
action = "walk"
body = "walker"
velocity = [1, 0, 0]
)";

std::string verdict_on(std::string_view text) {
  try {
    parse_scene(text, "slip.toml");
    return "it loads";
  } catch (const InputError& error) {
    return error.what();
  }
}

/// The start and the size of each word that is a key, a table's name or in double quotes.
std::vector<std::pair<std::size_t, std::size_t>> checked_words() {
  constexpr std::string_view letters = "abcdefghijklmnopqrstuvwxyz_";
  std::vector<std::pair<std::size_t, std::size_t>> words;
  for (std::size_t start = 1; start != std::string::npos;) {
    const bool quoted = every_table[start - 1] == '"';
    const std::size_t end = quoted ? every_table.find('"', start) : every_table.find_first_not_of(letters, start);
    if (quoted || every_table[start - 1] == '[' || every_table.substr(end).starts_with(" =")) {
      words.emplace_back(start, end - start);
    }
    start = every_table.find_first_of(letters, end);
  }
  return words;
}

TEST(SceneSpelling, EverySlipGetsTheRightSuggestion) {
  ASSERT_EQ(verdict_on(every_table), "it loads");
  const auto words = checked_words();
  ASSERT_GT(words.size(), 150U);
  for (const auto& [start, size] : words) {
    const std::string word(every_table.substr(start, size));
    const auto line = std::ranges::count(every_table.substr(0, start), '\n') + 1;
    EXPECT_THAT(verdict_on(std::string(every_table).insert(start + 1, "q")),
                testing::AllOf(testing::StartsWith("slip.toml:" + std::to_string(line) + ": "),
                               testing::EndsWith("did you mean '" + word + "'?")));
  }
}

TEST(SceneSpelling, AbbreviationsAndPluralsAreRecognised) {
  EXPECT_THAT(verdict_on("[[bodies]]"), testing::EndsWith("did you mean 'body'?"));
  EXPECT_THAT(verdict_on("[[ragdoll]]\npos = [0, 0, 0]"), testing::EndsWith("did you mean 'position'?"));
}

TEST(SceneSpelling, AValidKeyIsNotTakenForAMissingOne) {
  EXPECT_EQ(verdict_on("[[link]]\nb = 'bead'"), "slip.toml:1: link needs the key 'a'");
  EXPECT_EQ(verdict_on("[[joint]]\nkind = 'distance'\nanchor_b = [0, 0, 0]"),
            "slip.toml:1: joint needs the key 'anchor'");
}

}  // namespace
}  // namespace pawl
