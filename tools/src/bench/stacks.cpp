#include "bench/stacks.hpp"

#include <array>
#include <ctime>

#include "pawl/sim/world.hpp"

namespace pawl::bench {
namespace {

BodyDef fixed_box(const Vector3& size, const Vector3& position) {
  return {.type = BodyType::immovable, .shape = Box{size}, .position = position};
}

BodyDef ground() { return fixed_box({100, 2, 100}, {0, -1, 0}); }

std::vector<BodyDef> pyramid() {
  constexpr int base = 44;
  std::vector<BodyDef> bodies{ground()};
  for (int row = 0; row < base; ++row) {
    for (int place = 0; place < base - row; ++place) {
      bodies.push_back({.shape = Box{}, .position = {place - Fixed(base - 1 - row) / 2, row + 0.5_fx, 0}});
    }
  }
  return bodies;
}

std::vector<BodyDef> pile() {
  constexpr int layers = 10;
  constexpr int side = 20;
  constexpr Fixed spacing = 1.5_fx;
  std::vector<BodyDef> bodies{ground()};
  for (const Fixed wall : {-17.5_fx, 17.5_fx}) {
    bodies.push_back(fixed_box({1, 20, 36}, {wall, 10, 0}));
    bodies.push_back(fixed_box({36, 20, 1}, {0, 10, wall}));
  }
  const std::array<Shape, 3> shapes{Sphere{0.5_fx}, Box{}, Capsule{0.3_fx, 1.4_fx}};
  std::size_t count = 0;
  for (int layer = 0; layer < layers; ++layer) {
    const Fixed corner = Fixed(layer % 2) / 4 - spacing * (side - 1) / 2;
    for (int x = 0; x < side; ++x) {
      for (int z = 0; z < side; ++z) {
        bodies.push_back({.shape = shapes[count++ % shapes.size()],
                          .position = {corner + spacing * x, 1 + spacing * layer, corner + spacing * z}});
      }
    }
  }
  return bodies;
}

constexpr std::array<StackScene, 2> scenes{{{"pyramid", pyramid}, {"pile", pile}}};

}  // namespace

std::span<const StackScene> stack_scenes() { return scenes; }

double time_calls(std::uint32_t calls, const std::function<void()>& call) {
  const std::clock_t start = std::clock();
  for (std::uint32_t done = 0; done < calls; ++done) {
    call();
  }
  return 1000.0 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / calls;
}

double time_steps(std::span<const BodyDef> bodies, std::uint32_t steps, const Execution& execution) {
  World world({.sleep = false});
  for (const BodyDef& body : bodies) {
    world.add(body);
  }
  return time_calls(steps, [&] { world.step(execution); });
}

}  // namespace pawl::bench
