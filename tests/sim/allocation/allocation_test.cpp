// A program of its own, since it replaces the allocator.
#include <gtest/gtest.h>

#include <atomic>
#include <cstdlib>
#include <new>

#include "pawl/sim/joint.hpp"
#include "sim/yard.hpp"

namespace {

std::atomic<std::size_t> allocations = 0;

void* counted(std::size_t size, std::size_t alignment) {
  ++allocations;
  void* memory = std::aligned_alloc(alignment, (size / alignment + 1) * alignment);
  return memory != nullptr ? memory : throw std::bad_alloc();
}

}  // namespace

void* operator new(std::size_t size) { return counted(size, alignof(std::max_align_t)); }
void* operator new(std::size_t size, std::align_val_t alignment) {
  return counted(size, static_cast<std::size_t>(alignment));
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { operator delete(memory); }
void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

namespace pawl::testing {
namespace {

/// Towers of each kind of shape on a turntable, a pendulum, and a drum that spins on a mesh.
Yard restless_yard() {
  Yard yard(awake);
  yard.add({.type = BodyType::kinematic,
            .shape = Cylinder{8, 1},
            .position = {0, -0.5_fx, 0},
            .angular_velocity = {0, 0.5_fx, 0}});
  const std::array<Shape, 3> shapes{Box{}, Cylinder{}, Hull{mesh_of(Box{}).vertices}};
  for (std::size_t place = 0; place < 9; ++place) {
    yard.add({.shape = shapes[place % 3], .position = {2 * (place / 3), 0.5_fx + place % 3, 0}});
  }
  add_joint(yard, {.b = yard.add({.position = {22, 5, 0}}), .anchor = {20, 5, 0}});
  yard.add({.type = BodyType::immovable, .shape = mesh_of(Box{{4, 1, 4}}), .position = {-20, -0.5_fx, 0}});
  yard.add({.shape = Cylinder{}, .position = {-20, 0.5_fx, 0}, .angular_velocity = {0, 5, 0}, .friction = 0});
  return yard;
}

template <class Work>
std::size_t allocations_of(const Work& work) {
  const std::size_t before = allocations;
  work();
  return allocations - before;
}

TEST(Allocation, ASteadyStepMakesNone) {
  Yard yard = restless_yard();
  // Buffers grow until they have seen the most that a turn of the table brings.
  EXPECT_GT(allocations_of([&] { yard.run(40); }), 0U);
  EXPECT_EQ(allocations_of([&] { yard.run(2); }), 0U);
}

TEST(Allocation, ARollbackMakesNone) {
  Yard confirmed = restless_yard();
  confirmed.run(5);
  Yard predicted = confirmed;
  const auto roll_back = [&] {
    predicted = confirmed;
    predicted.run(8 / 60.0);
  };
  for (int round = 0; round < 4; ++round) {
    roll_back();
  }
  EXPECT_EQ(allocations_of(roll_back), 0U);
}

}  // namespace
}  // namespace pawl::testing
