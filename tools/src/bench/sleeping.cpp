#include "bench/sleeping.hpp"

#include <algorithm>
#include <chrono>
#include <vector>

#include "pawl/sim/world.hpp"

namespace pawl::bench {
namespace {

constexpr int settling_ticks = 120;
constexpr int stack_height = 4;
constexpr Fixed sleeper_spacing = 1.5_fx;

/// Stacks of cubes on a square grid, from this corner.
std::vector<BodyId> add_stacks(World& world, int cubes, int stacks_in_row, const Vector3& corner) {
  std::vector<BodyId> bodies;
  for (int cube = 0; cube < cubes; ++cube) {
    const int stack = cube / stack_height;
    const int row = stack / stacks_in_row;
    const Vector3 place{sleeper_spacing * (stack % stacks_in_row), cube % stack_height + 0.5_fx, sleeper_spacing * row};
    bodies.push_back(world.add({.shape = Box{}, .position = corner + place}));
  }
  return bodies;
}

class Samples {
 public:
  template <class Work>
  void time(Work work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    microseconds_.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start).count());
  }

  double median() {
    std::ranges::sort(microseconds_);
    return microseconds_[microseconds_.size() / 2];
  }

 private:
  std::vector<double> microseconds_;
};

/// A turntable keeps the awake stacks moving and in contact, with nothing done to them from outside.
class Trial {
 public:
  Trial(int sleepers, const Execution& execution) : execution_(execution) {
    world_.add({.type = BodyType::immovable, .shape = Box{{300, 2, 300}}, .position = {0, -1, 0}});
    world_.add({.type = BodyType::kinematic,
                .shape = Box{{10, 1, 10}},
                .position = {0, 1, 0},
                .angular_velocity = {0, 0.3_fx, 0}});
    awake_ = add_stacks(world_, awake_bodies, 5, {-2.25_fx, 1.5_fx, -2.25_fx});
    asleep_ = add_stacks(world_, sleepers, 70, {12, 0, -50});
    for (int tick = 0; tick < settling_ticks; ++tick) {
      world_.step(execution_);
    }
    check();
    copy_ = world_;
  }

  /// In the order of a predicting peer's tick, so that no hash is found ready-made.
  void tick() {
    step_.time([&] { world_.step(execution_); });
    copying_.time([&] { copy_ = world_; });
    hashing_.time([&] { hash_ = world_.hash(); });
  }

  TickCosts costs() {
    check();
    if (copy_.hash() != hash_) {
      throw CheckError("the benchmark's copy differs from its world");
    }
    return {step_.median(), copying_.median(), hashing_.median()};
  }

 private:
  void check() const {
    const auto is_busy = [&](BodyId body) { return world_.is_awake(body) && !world_.touches(body).empty(); };
    const auto is_awake = [&](BodyId body) { return world_.is_awake(body); };
    if (!std::ranges::all_of(awake_, is_busy) || std::ranges::any_of(asleep_, is_awake)) {
      throw CheckError("the benchmark's bodies are not awake and asleep as they should be");
    }
  }

  Execution execution_;
  World world_;
  World copy_;
  Hash hash_{};
  std::vector<BodyId> awake_;
  std::vector<BodyId> asleep_;
  Samples step_;
  Samples copying_;
  Samples hashing_;
};

}  // namespace

SleepingCosts time_sleeping(std::uint32_t ticks, const Execution& execution) {
  Trial alone(0, execution);
  Trial beside_sleepers(sleeping_bodies, execution);
  // In turns, so that a busy machine slows both alike.
  for (std::uint32_t tick = 0; tick < ticks; ++tick) {
    alone.tick();
    beside_sleepers.tick();
  }
  return {alone.costs(), beside_sleepers.costs()};
}

}  // namespace pawl::bench
