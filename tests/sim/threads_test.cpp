#include <gtest/gtest.h>

#include <atomic>
#include <numeric>
#include <stdexcept>
#include <thread>

#include "pawl/sim/joint.hpp"
#include "pawl/sim/water.hpp"
#include "sim/yard.hpp"
#include "threads/collector.hpp"

namespace pawl::testing {
namespace {

void add_rubble(Yard& yard, Random& random) {
  const std::array<Shape, 6> shapes{Sphere{0.4_fx},          cube(0.8),
                                    Capsule{0.25_fx, 1},     Cylinder{0.4_fx, 0.7_fx},
                                    Ramp{at(0.8, 0.6, 0.8)}, Cone{0.4_fx, 0.8_fx}};
  for (std::size_t place = 0; place < 720; ++place) {
    yard.add({.shape = shapes[random.below(shapes.size())],
              .position = {place % 12, 0.5_fx + place / 144, place / 12 % 12},
              .velocity = {random.between(-1, 1), place % 50 == 0 ? -40 : 0, 0},
              .restitution = place % 7 == 0 ? 0.6_fx : 0,
              .rolling_resistance = place % 11 == 0 ? 0.05_fx : 0,
              .lock_position = {.z = place % 13 == 0}});
  }
}

/// One body with more contacts than there are colours.
void add_tray(Yard& yard) {
  yard.add({.shape = Box{{12, 1, 12}}, .position = {-20, 0.5_fx, 0}});
  for (int place = 0; place < 64; ++place) {
    yard.add({.shape = place % 2 == 0 ? Shape(cube(0.5)) : Sphere{0.25_fx},
              .position = {-24 + place % 8, 1.25_fx, place / 8 - 4}});
  }
}

void add_chains(Yard& yard) {
  for (int chain = 0; chain < 40; ++chain) {
    BodyId previous;
    for (int link = 0; link < 10; ++link) {
      const Vector3 anchor{20 + link * 0.5_fx, 3, chain};
      const BodyId next = yard.add({.shape = Box{at(0.4, 0.2, 0.1)}, .position = anchor + at(0.25, 0, 0)});
      add_joint(yard, {.kind = chain % 3 == 0 ? JointKind::hinge : JointKind::ball,
                       .a = previous,
                       .b = next,
                       .anchor = anchor,
                       .axis = {0, 0, 1}});
      previous = next;
    }
  }
}

/// Something of everything that a step shares out, and enough of it to be shared.
Yard busy_yard() {
  Yard yard;
  Random random(1);
  yard.add_ground();
  add_rubble(yard, random);
  add_tray(yard);
  add_chains(yard);
  yard.add({.type = BodyType::kinematic,
            .shape = Box{at(10, 0.4, 0.4)},
            .position = at(6, 0.2, 6),
            .angular_velocity = {0, 1, 0}});
  yard.add({.type = BodyType::immovable, .shape = cube(4), .position = {2, 2, 2}, .sensor = true});
  add_water(yard, {.min = {0, 0, 0}, .max = {4, 1, 12}});
  return yard;
}

TEST(Threads, AnyCountGivesTheSameBitsAtEveryTick) {
  Yard alone = busy_yard();
  std::array others{alone, alone, alone};
  std::array<ThreadPool, 3> pools{ThreadPool(2), ThreadPool(3), ThreadPool(7)};
  for (std::size_t tick = 0; tick < 45; ++tick) {
    alone.step();
    for (std::size_t which = 0; which < others.size(); ++which) {
      // The last world changes its pool at every tick.
      others[which].step({.threads = &pools[which == 2 ? tick % pools.size() : which]});
      ASSERT_EQ(others[which].hash(), alone.hash()) << "world " << which << " at tick " << tick;
    }
  }
}

TEST(Threads, TwoWorldsMayBeGivenOnePoolAtOnce) {
  Yard alone = busy_yard();
  std::array others{alone, alone};
  ThreadPool pool(2);
  const auto run = [&pool](Yard& yard) {
    for (int tick = 0; tick < 10; ++tick) {
      yard.step({.threads = &pool});
    }
  };
  std::thread beside([&] { run(others[0]); });
  run(others[1]);
  beside.join();
  alone.run(10 / 60.0);
  EXPECT_EQ(others[0].hash(), alone.hash());
  EXPECT_EQ(others[1].hash(), alone.hash());
}

TEST(Threads, ThePoolsOwnTakePart) {
  ThreadPool pool(3);
  Team team(&pool);
  // No portion ends until all three have begun.
  std::atomic<int> begun = 0;
  std::array<std::uint32_t, 3> workers{};
  team.share(3, 1, [&](Portion portion) {
    workers.at(portion.begin) = portion.worker;
    for (++begun; begun < 3;) {
      std::this_thread::yield();
    }
  });
  std::ranges::sort(workers);
  EXPECT_EQ(workers, (std::array<std::uint32_t, 3>{0, 1, 2}));
}

TEST(Threads, CollectInTheOrderOfOne) {
  ThreadPool pool(4);
  Team team(&pool);
  Collector<std::size_t> collector;
  for (const std::size_t count : {0U, 1U, 13U, 14U, 50'000U}) {
    std::vector<std::size_t> found{7};
    collector.collect(team, count, 7, found, [](Portion portion, auto& list) {
      for (std::size_t index = portion.begin; index < portion.end; ++index) {
        list.push_back(index);
      }
    });
    std::vector<std::size_t> expected(count);
    std::iota(expected.begin(), expected.end(), 0U);
    EXPECT_EQ(found, expected);
  }
}

TEST(Threads, AFailureReachesTheCallerAndLeavesThePoolWorking) {
  ThreadPool pool(3);
  Team team(&pool);
  EXPECT_THROW(team.each(100, 1,
                         [](std::size_t index) {
                           if (index == 90) {
                             throw std::length_error("full");
                           }
                         }),
               std::length_error);
  std::atomic<std::size_t> sum = 0;
  team.each(100, 1, [&](std::size_t index) { sum += index; });
  EXPECT_EQ(sum, 4'950U);
}

TEST(Threads, ACountOutOfRangeIsRefused) {
  EXPECT_THROW(ThreadPool(0), InputError);
  EXPECT_THROW(ThreadPool(max_threads + 1), InputError);
}

}  // namespace
}  // namespace pawl::testing
