// A scene or a mechanism is refused in words that are safe to print, or else its world can be stepped and shared.
// An input is the file's text. In a scene, a form feed may follow, and then the content of mesh.obj and mesh.stl.
#include <algorithm>

#include "fuzz/support.hpp"
#include "fuzz/targets.hpp"
#include "pawl/sim/scene.hpp"

namespace pawl::fuzz {
namespace {

constexpr char mesh_follows = '\f';
/// The larger scenes are long lists of like bodies.
constexpr std::size_t largest_text_seed = 6 << 10;

std::string text_of(ByteView bytes) { return {bytes.begin(), bytes.end()}; }
Bytes bytes_in(std::string_view text) { return {text.begin(), text.end()}; }

bool leaves_its_folder(std::string_view text) {
  return std::ranges::any_of(std::array{"\"/", "'/", "../"},
                             [&](const char* path) { return text.find(path) != text.npos; });
}

bool play_text(std::string_view text, const std::filesystem::path& path, int ticks) {
  if (leaves_its_folder(text)) {
    return false;
  }
  std::optional<World> world;
  try {
    world = parse_scene(text, path.string());
  } catch (const InputError& error) {
    const std::string_view message = error.what();
    require(std::ranges::none_of(
                message, [](unsigned char letter) { return (letter < ' ' && letter != '\t') || letter == 0x7f; }),
            "a refusal has a control character in it");
    return false;
  }
  for (int tick = 0; tick < ticks; ++tick) {
    world->step();
  }
  Frame frame;
  world->present(frame);
  static_cast<void>(world->markers());
  // It costs more than all the rest.
  if (text.size() % 4 == 0) {
    require(World::load(world->save()).hash() == world->hash(), "the world changes when it is saved and loaded");
  }
  return true;
}

bool play_scene(ByteView input) {
  const std::filesystem::path folder = scratch_folder();
  const auto end = std::ranges::find(input, mesh_follows);
  if (end != input.end()) {
    write_whole(folder / "mesh.obj", {end + 1, input.end()});
    write_whole(folder / "mesh.stl", {end + 1, input.end()});
  }
  return play_text(text_of({input.begin(), end}), folder / "input.toml", 2);
}

bool play_mechanism(ByteView input) { return play_text(text_of(input), scratch_folder() / "input.mech", 4); }

void add_quoted_scenes(std::vector<Bytes>& seeds, const std::filesystem::path& path, std::string_view opening,
                       std::string_view closing) {
  const std::string text = text_of(read_whole(path));
  for (std::size_t end = 0, start = 0; (start = text.find(opening, end)) != std::string::npos; end += closing.size()) {
    start += opening.size();
    end = std::min(text.find(closing, start), text.size());
    if (const std::string quoted = text.substr(start, end - start); quoted.find("]]\n") != std::string::npos) {
      seeds.push_back(bytes_in(quoted));
    }
  }
}

/// Those of the tests and of the manual, which between them use nearly every key.
void add_examples(std::vector<Bytes>& seeds) {
  for (const char* folder : {"tests/sim", "tests/scene"}) {
    for (const std::filesystem::path& path : project_files(folder, ".cpp")) {
      add_quoted_scenes(seeds, path, "R\"(", ")\"");
    }
  }
  for (const std::filesystem::path& path : project_files("docs", ".md")) {
    add_quoted_scenes(seeds, path, "```toml", "```");
  }
}

Bytes with_mesh(std::string_view kind, std::string_view extension, ByteView mesh) {
  return bytes_in("[[body]]\ntype = \"static\"\nshape = { kind = \"" + std::string(kind) + "\", file = \"mesh" +
                  std::string(extension) + "\" }\n" + mesh_follows + text_of(mesh));
}

/// One triangle.
Bytes binary_stl() {
  constexpr std::size_t count_at = 80;
  Bytes bytes(count_at + 4 + 50);
  bytes[count_at] = 1;
  // The top bytes of the second corner's x and the third one's z, which makes each of them 2.
  bytes[count_at + 31] = bytes[count_at + 51] = 0x40;
  return bytes;
}

std::vector<Bytes> scene_seeds() {
  std::vector<Bytes> seeds;
  for (const std::filesystem::path& path : project_files("scenes", ".toml")) {
    if (Bytes text = read_whole(path); text.size() <= largest_text_seed) {
      seeds.push_back(std::move(text));
    }
  }
  for (const char* extension : {".obj", ".stl"}) {
    for (const std::filesystem::path& path : project_files("tests/golden/meshes", extension)) {
      seeds.push_back(with_mesh("mesh", extension, read_whole(path)));
      seeds.push_back(with_mesh("hull", extension, read_whole(path)));
    }
  }
  seeds.push_back(with_mesh("mesh", ".stl", binary_stl()));
  add_examples(seeds);
  return seeds;
}

constexpr const char* mechanism_things =
    "A : .bar P = [0,0] Q = P + [10,0];\nB : 'b.png' size [4,4] r = 5 P = [0,0] Q = polar(r, 60);\n";

/// What the shipped scripts leave out of the language.
constexpr std::array mechanism_steps{
    "@0 A.P = [x, 0]; x^2 = 4; 0 <= x <= 5;\n@1f x < 9;\n@+20ms release x, A.P;\norder B, A;\n",
    "unit 2.5 cm;\nA.P = [3 mm, 1 in];\nA.angle = pi/2 rad + 9 deg * .since;\n@2f release A;\n",
    "A.P = segments(mod(.t, 3), 0: [0,0], 2s: [50,0], 3: [50,20]);\nB.P = A.Q;\ndistance(B.Q, [9,9]) = 6;\n",
    "A.P = [0,0,1];\nA.Q = [10,0,0].rotate(90 * .t, [0,1,1]) + A.P;\nB.P = v;\nv.length = B.r;\nv.z = _;\n",
    "A.P = [0,0];\ncross(A.Q, [1,1]).z > 0;\ndot(normalized(A.Q), [1,0]) = cos(30 + .t);\nB.P.y = A.Q.angle;\n",
    "A.P = [sin(1) + tan(2) + asin(.t) + acos(0.5) + atan(2) + atan2(1, .t), sqrt(x) + hypot(1, 2)];\nx = 2;\n",
    "A.P = [pow(2, .t) + exp(1) + log(2) + ln(3) + log10(4), sinh(1) * cosh(x) / tanh(1.5e-3)];\nx**3 = 1;\n",
    "A.P = [abs(x) + sign(x) + floor(.t) + ceil(.t) + round(x), min(1, x, 3) - max(x, 2)];\nclamp(x,0,9) = 4;\n"};

std::vector<Bytes> mechanism_seeds() {
  std::vector<Bytes> seeds;
  for (const std::filesystem::path& path : project_files("scenes", ".mech")) {
    seeds.push_back(read_whole(path));
  }
  for (const char* steps : mechanism_steps) {
    seeds.push_back(bytes_in(std::string(mechanism_things) + steps));
  }
  return seeds;
}

bool is_in_word(char letter) { return letter == '_' || std::isalnum(static_cast<unsigned char>(letter)) != 0; }
bool is_in_number(char letter) { return letter == '.' || letter == '-' || (letter >= '0' && letter <= '9'); }
bool is_in_line(char letter) { return letter != '\n'; }

/// Some run of such letters. It is empty if there is none.
std::string_view some_run(std::string_view text, Random& random, bool (*belongs)(char)) {
  auto start = std::find_if(text.begin() + below(random, text.size()), text.end(), belongs);
  const auto end = std::find_if_not(start, text.end(), belongs);
  while (start != end && start != text.begin() && belongs(start[-1])) {
    --start;
  }
  return {start, end};
}

/// Swaps whole numbers, words and lines, since few changes of a byte leave text that parses.
template <std::vector<Bytes> (*Seeds)()>
void mutate_text(Bytes& input, Random& random, Scramble scramble) {
  static const std::vector<Bytes> donors = Seeds();
  static constexpr std::array numbers{"0",           "-1",
                                      "1",           "0.000000001",
                                      "0.0001",      "0.001",
                                      "0.01",        "0.5",
                                      "2",           "90",
                                      "180",         "250",
                                      "499",         "1000",
                                      "65536",       "1e6",
                                      "-1e6",        "2147483647",
                                      "4294967296",  "1e300",
                                      "nan",         "-inf",
                                      "3999",        "999999",
                                      "-2147483648", "9223372036854775807"};
  std::string text = text_of(input);
  const std::string donor = text_of(random.chance(0.5_fx) ? one_of(random, donors) : input);
  const auto replace = [&](bool (*belongs)(char), std::string_view with) {
    const std::string_view old = some_run(text, random, belongs);
    text.replace(static_cast<std::size_t>(old.data() - text.data()), old.size(), with);
  };
  const std::uint64_t choice = random.below(10);
  if (choice < 3) {
    replace(is_in_number, one_of(random, numbers));
  } else if (choice < 5) {
    replace(is_in_word, some_run(donor, random, is_in_word));
  } else if (choice == 5) {
    replace(is_in_line, "");
  } else if (choice == 6) {
    const std::size_t place = std::min(text.find('\n', below(random, text.size())), text.size());
    text.insert(place, '\n' + std::string(some_run(donor, random, is_in_line)));
  } else {
    scramble(input, random);
    return;
  }
  input = bytes_in(text);
}

}  // namespace

const Target scene_target{"scene", play_scene, scene_seeds, mutate_text<scene_seeds>};
const Target mechanism_target{"mechanism", play_mechanism, mechanism_seeds, mutate_text<mechanism_seeds>};

}  // namespace pawl::fuzz
