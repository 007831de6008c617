#include <iostream>
#include <pawl/sim/world.hpp>

int main() {
  pawl::World world;
  world.add({.type = pawl::BodyType::immovable, .shape = pawl::Box{{10, 1, 10}}});
  const pawl::BodyId ball = world.add({.shape = pawl::Sphere{}, .position = {0, 5, 0}});
  while (world.is_awake(ball)) {
    world.step();
  }
  std::cout << "y = " << to_string(world.pose(ball).position.y) << ", hash " << to_string(world.hash()) << '\n';
}
