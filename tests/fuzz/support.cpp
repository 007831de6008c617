#include "fuzz/support.hpp"

#include <algorithm>
#include <cstdlib>
#include <fstream>
#include <stdexcept>

#include "wire/bytes.hpp"

namespace pawl::fuzz {
namespace {

namespace fs = std::filesystem;

struct Scratch {
  Scratch() {
    std::string name = (fs::temp_directory_path() / "pawl-fuzz-XXXXXX").string();
    require(mkdtemp(name.data()) != nullptr, "cannot make a scratch folder");
    path = name;
  }
  ~Scratch() {
    std::error_code ignored;
    fs::remove_all(path, ignored);
  }

  fs::path path;
};

}  // namespace

void require(bool holds, const char* otherwise) {
  if (!holds) {
    throw std::logic_error(otherwise);
  }
}

std::uint64_t edge_value(Random& random) {
  const std::uint64_t bit = random.chance(0.5_fx) ? random.below(64) : (8U << random.below(4)) - 1;
  const std::uint64_t power = std::uint64_t{1} << bit;
  const std::array<std::uint64_t, 8> values{0,     1,         UINT64_MAX, random.below(16),
                                            power, power - 1, 0 - power,  random.next() % power};
  return one_of(random, values);
}

void change_a_number(Bytes& bytes, Random& random) {
  const ByteView whole = bytes;
  const std::size_t place = below(random, whole.size());
  net::Reader reader(whole.subspan(place));
  const std::uint64_t old = reader.number(UINT64_MAX);
  Bytes changed(whole.begin(), whole.begin() + static_cast<std::ptrdiff_t>(place));
  net::put_number(changed, random.chance(0.3_fx) ? old + random.below(9) - 4 : edge_value(random));
  const ByteView rest = reader.take_rest();
  changed.insert(changed.end(), rest.begin(), rest.end());
  bytes = std::move(changed);
}

fs::path scratch_folder() {
  static const Scratch scratch;
  for (const fs::directory_entry& entry : fs::directory_iterator(scratch.path)) {
    fs::remove_all(entry);
  }
  return scratch.path;
}

Bytes read_whole(const fs::path& path) {
  Bytes bytes(static_cast<std::size_t>(fs::file_size(path)));
  std::ifstream(path, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return bytes;
}

void write_whole(const fs::path& path, ByteView bytes) {
  std::ofstream file(path, std::ios::binary);
  require(file.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes)).flush().good(), "cannot write");
}

std::vector<fs::path> project_files(const char* folder, const char* extension) {
  std::vector<fs::path> paths;
  for (const fs::directory_entry& entry : fs::recursive_directory_iterator(fs::path(PAWL_ROOT) / folder)) {
    if (entry.path().extension() == extension) {
      paths.push_back(entry.path());
    }
  }
  std::ranges::sort(paths);
  return paths;
}

Tick busy_tick(const Simulation& simulation, Random& random) {
  const auto button = [&](Fixed chance) {
    const bool down = random.chance(chance);
    return Button{.held = down, .pressed = down};
  };
  Tick tick;
  for (const Occupant& occupant : simulation.occupants()) {
    const Controls controls{.right = random.between(-1, 1),
                            .forward = random.between(0, 1),
                            .yaw = random.between(-3, 3),
                            .pitch = random.between(-0.5_fx, 0.2_fx),
                            .jump = button(0.1_fx),
                            .primary = button(0.5_fx),
                            .secondary = button(0.2_fx),
                            .use = button(0.2_fx),
                            .extra = {button(0.1_fx), button(0.1_fx), button(0.1_fx), button(0.1_fx)},
                            .number = static_cast<std::uint8_t>(random.chance(0.1_fx) ? random.below(10) : 0)};
    tick.intents.push_back({occupant.seat, simulation.game().control(controls)});
  }
  return tick;
}

}  // namespace pawl::fuzz
