#include "golden/cases.hpp"
#include "pawl/sim/scene.hpp"
#include "sim/sample_worlds.hpp"
#include "sim/samples/samples.hpp"
#include "state/hashing.hpp"

namespace pawl::golden {
namespace {

using namespace pawl::testing;

std::string hash_of_arithmetic(Random& random, int trials) {
  std::uint64_t history = 0;
  const auto any = [&] {
    const auto bits = static_cast<std::int64_t>(random.next());
    return Fixed::from_raw(bits >> random.below(64));
  };
  for (int trial = 0; trial < trials; ++trial) {
    const Vector3 v{any(), any(), any()};
    for (const Fixed result :
         {v.x * v.y, v.x / v.y, v.x + v.y, sqrt(v.x), sin(v.x), cos(v.x), atan2(v.x, v.y), asin(v.x), exp(v.x),
          length(v), normalized(v).x, dot(v, v), (Scaled(v.x) * v.y / v.z + v.y).to_fixed()}) {
      history = hash_words({history, static_cast<std::uint64_t>(result.raw())});
    }
  }
  return to_string(Hash{history});
}

/// It has no snapshots, so the generator's first and last numbers stand for them.
Hashes run_numbers(const Way& way) {
  Random random(1);
  Hashes hashes{.start = to_string(Hash{random.next()}), .opening = hash_of_arithmetic(random, 2'000)};
  if (!way.brief) {
    hashes.ticks = hash_of_arithmetic(random, 3'000);
    hashes.end = to_string(Hash{random.next()});
  }
  return hashes;
}

Case sample(const std::string& name, const std::string& source, std::function<Hashes(const Way&)> run) {
  return {.name = "samples/" + name, .sources = {"tests/golden/sample_cases.cpp", source}, .run = std::move(run)};
}

Case topic(const std::string& name, World (*make)(), int opening = 120) {
  return sample(name, "tests/sim/samples/" + name + ".cpp",
                [=](const Way& way) { return run_world(make(), {opening, 180}, way); });
}

}  // namespace

std::vector<Case> sample_cases() {
  const std::string worlds = "tests/sim/sample_worlds.cpp";
  const std::string meshes = "tests/golden/meshes";
  return {
      sample("numbers", worlds, run_numbers),
      sample("pyramid", worlds, [](const Way& way) { return run_world(pyramid(12), {5, 60}, way); }),
      sample("extremes", worlds, [](const Way& way) { return run_world(extremes(), {240, 480}, way); }),
      sample("jumble", worlds, [](const Way& way) { return run_world(jumble(1, 40), {40, 200}, way, meddle); }),
      // Large enough for threads to share the work.
      sample("large_pyramid", worlds, [](const Way& way) { return run_world(pyramid(44), {1, 6}, way); }),
      sample("match", worlds, [](const Way& way) { return run_match(jumble(2, 10), Marbles(), 2, 1, {40, 100}, way); }),
      sample(
          "meshes", meshes,
          [meshes](const Way& way) { return run_world(load_scene(from_root(meshes + "/scene.toml")), {90, 90}, way); }),
      topic("breaking", breaking_sample),
      topic("characters", characters_sample),
      topic("joints", joints_sample, 20),
      topic("mechanisms", mechanisms_sample),
      topic("platforms", platforms_sample),
      topic("projectiles", projectiles_sample),
      sample("senses", "tests/sim/samples/senses.cpp",
             [](const Way& way) { return run_world(senses_sample(), {30, 90}, way, note_senses); }),
      topic("water", water_sample),
  };
}

}  // namespace pawl::golden
