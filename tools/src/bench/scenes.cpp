#include "bench/scenes.hpp"

#include <algorithm>
#include <array>
#include <string>

#include "pawl/sim/ragdoll.hpp"

namespace pawl::bench {
namespace {

BodyDef fixed_box(const Vector3& size, const Vector3& position) {
  return {.type = BodyType::immovable, .shape = Box{size}, .position = position};
}

BodyDef ground(Fixed width = 100) { return fixed_box({width, 2, width}, {0, -1, 0}); }

/// Where one of `count` things stands, in a row that is centred on 0.
Fixed in_row(int place, int count, Fixed spacing) { return spacing * (2 * place + 1 - count) / 2; }

Vector3 random_direction(Random& random) {
  return normalized(Vector3{random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)});
}

Quaternion random_rotation(Random& random) {
  const Vector3 axis = random_direction(random);
  return Quaternion::from_axis_angle(axis, random.between(0, pi));
}

void add_grid(Scene& scene, const PileDef& pile, const Vector3& centre) {
  constexpr Fixed spacing = 1.5_fx;
  std::size_t count = 0;
  for (int layer = 0; layer < pile.layers; ++layer) {
    const Fixed stagger = Fixed(layer % 2) / 4;
    for (int x = 0; x < pile.side; ++x) {
      for (int z = 0; z < pile.side; ++z) {
        const Vector3 place{in_row(x, pile.side, spacing) + stagger, 1 + spacing * layer,
                            in_row(z, pile.side, spacing) + stagger};
        scene.bodies.push_back({.shape = pile.shapes[count++ % pile.shapes.size()], .position = centre + place});
      }
    }
  }
}

/// Stacks of four cubes on a grid, from this corner.
void add_stacks(Scene& scene, int cubes, int stacks_in_row, const Vector3& corner) {
  constexpr int height = 4;
  constexpr Fixed spacing = 1.5_fx;
  for (int cube = 0; cube < cubes; ++cube) {
    const int stack = cube / height;
    const int row = stack / stacks_in_row;
    const Vector3 place{spacing * (stack % stacks_in_row), cube % height + 0.5_fx, spacing * row};
    scene.bodies.push_back({.shape = Box{}, .position = corner + place});
  }
}

Scene chains() {
  constexpr int count = 100;
  constexpr int links = 20;
  constexpr Fixed link_length = 0.5_fx;
  const Quaternion lying = Quaternion::from_axis_angle({0, 0, 1}, radians(90));
  Scene scene;
  for (int chain = 0; chain < count; ++chain) {
    std::optional<std::size_t> previous;
    for (int link = 0; link < links; ++link) {
      const Vector3 anchor{link_length * link, 15, in_row(chain, count, 1)};
      scene.joints.push_back({previous, scene.bodies.size(), {.anchor = anchor}});
      previous = scene.bodies.size();
      scene.bodies.push_back({.shape = Capsule{0.1_fx, link_length},
                              .position = anchor + Vector3{link_length / 2, 0, 0},
                              .rotation = lying});
    }
  }
  return scene;
}

/// Each corner has one opposite, which puts the centre of mass at the origin, where some engines need it.
Hull rock(Random& random) {
  constexpr std::size_t corners = 16;
  std::vector<Vector3> points;
  while (points.size() < corners) {
    const Vector3 corner = random_direction(random) * 0.7_fx;
    points.push_back(corner);
    points.push_back(-corner);
  }
  return {std::move(points)};
}

Scene hulls() {
  Random random(1);
  std::vector<Shape> rocks(7);
  std::ranges::generate(rocks, [&] { return rock(random); });
  return pile({.side = 10, .shapes = std::move(rocks)});
}

/// They start tilted, or they would land as columns.
Scene cylinders() {
  Random random(1);
  Scene scene =
      pile({.side = 10, .shapes = {Cylinder{0.5_fx, 1}, Cylinder{0.65_fx, 0.5_fx}, Cylinder{0.3_fx, 1.3_fx}}});
  for (BodyDef& body : scene.bodies) {
    if (body.type == BodyType::dynamic) {
      body.rotation = random_rotation(random);
    }
  }
  return scene;
}

Mesh hills() {
  constexpr std::uint32_t side = 65;
  std::vector<Vector3> vertices;
  std::vector<Triangle> triangles;
  for (std::uint32_t corner = 0; corner < side * side; ++corner) {
    const std::uint32_t column = corner % side;
    const std::uint32_t row = corner / side;
    const Fixed x = in_row(static_cast<int>(column), side, 0.5_fx);
    const Fixed z = in_row(static_cast<int>(row), side, 0.5_fx);
    vertices.push_back({x, sin(x) * cos(z) / 2, z});
    if (column + 1 < side && row + 1 < side) {
      triangles.push_back({corner, corner + side, corner + 1});
      triangles.push_back({corner + 1, corner + side, corner + side + 1});
    }
  }
  return {std::move(vertices), std::move(triangles)};
}

void add_figure(Scene& scene, const Skeleton& skeleton, const Pose& feet) {
  const std::size_t first = scene.bodies.size();
  for (Bone bone : skeleton) {
    bone.joint.anchor = transform(feet, bone.joint.anchor);
    bone.joint.axis = rotate(feet.rotation, bone.joint.axis);
    if (bone.joint.cone_axis) {
      bone.joint.cone_axis = rotate(feet.rotation, *bone.joint.cone_axis);
    }
    if (bone.parent) {
      scene.joints.push_back({first + *bone.parent, scene.bodies.size(), bone.joint});
    }
    bone.body.position = transform(feet, bone.body.position);
    bone.body.rotation = feet.rotation * bone.body.rotation;
    // Not every engine has it.
    bone.body.rolling_resistance = 0;
    scene.bodies.push_back(bone.body);
  }
}

Scene ragdolls() {
  constexpr int side = 10;
  Random random(1);
  const Skeleton skeleton = humanoid();
  Scene scene{.bodies = {{.type = BodyType::immovable, .shape = hills()}}};
  for (int figure = 0; figure < side * side; ++figure) {
    add_figure(scene, skeleton,
               {{in_row(figure % side, side, 2), 1, in_row(figure / side, side, 2)},
                Quaternion::from_axis_angle({0, 1, 0}, random.between(-pi, pi))});
  }
  return scene;
}

Scene floating() {
  constexpr int columns = 40;
  constexpr int rows = 25;
  Random random(1);
  const std::vector<Shape> shapes = PileDef{}.shapes;
  Scene scene{.water = WaterDef{.min = {-100, -20, -100}, .max = {100, 0, 100}}};
  for (int place = 0; place < columns * rows; ++place) {
    scene.bodies.push_back({.shape = shapes[scene.bodies.size() % shapes.size()],
                            .position = {in_row(place % columns, columns, 2), 1, in_row(place / columns, rows, 2)},
                            .rotation = random_rotation(random),
                            .material = Material::wood});
  }
  return scene;
}

constexpr std::array<NamedScene, 8> scene_table{{
    {"pyramid", "a wall of 990 cubes", pyramid},
    {"pile", "4,000 spheres, cubes and capsules dropped into a bin", [] { return pile(); }},
    {"chains", "100 swinging chains of 20 links", chains},
    {"hulls", "1,000 rocks of 16 corners dropped into a bin", hulls},
    {"cylinders", "1,000 cylinders dropped into a bin", cylinders},
    {"ragdolls", "100 ragdolls falling on a mesh of 8,192 triangles", ragdolls},
    {"floating", "1,000 wooden bodies dropped into water", floating},
    {"dormant", "100 cubes on a turntable beside 20,000 asleep", [] { return turntable(20'000); }},
}};

}  // namespace

World build(const Scene& scene) {
  World world(scene.world);
  std::vector<BodyId> bodies;
  bodies.reserve(scene.bodies.size());
  for (const BodyDef& body : scene.bodies) {
    bodies.push_back(world.add(body));
  }
  for (SceneJoint joint : scene.joints) {
    joint.definition.a = joint.a ? bodies[*joint.a] : BodyId{};
    joint.definition.b = bodies[joint.b];
    add_joint(world, joint.definition);
  }
  if (scene.water) {
    add_water(world, *scene.water);
  }
  return world;
}

std::uint64_t dynamic_bodies(const Scene& scene) {
  return static_cast<std::uint64_t>(std::ranges::count(scene.bodies, BodyType::dynamic, &BodyDef::type));
}

Scene pile(const PileDef& definition) {
  const Fixed pitch = Fixed(17 * definition.side) / 10;
  const Fixed width = pitch * definition.grids_along_x;
  const Fixed depth = pitch * definition.grids_along_z;
  Scene scene{.bodies = {ground(std::max({Fixed(100), width + 2, depth + 2}))}};
  for (const int side : {-1, 1}) {
    scene.bodies.push_back(fixed_box({1, 20, depth + 2}, {side * (width + 1) / 2, 10, 0}));
    scene.bodies.push_back(fixed_box({width + 2, 20, 1}, {0, 10, side * (depth + 1) / 2}));
  }
  for (int x = 0; x < definition.grids_along_x; ++x) {
    for (int z = 0; z < definition.grids_along_z; ++z) {
      add_grid(scene, definition,
               {in_row(x, definition.grids_along_x, pitch), 0, in_row(z, definition.grids_along_z, pitch)});
    }
  }
  return scene;
}

Scene pyramid() {
  constexpr int base = 44;
  Scene scene{.bodies = {ground()}};
  for (int row = 0; row < base; ++row) {
    for (int place = 0; place < base - row; ++place) {
      scene.bodies.push_back({.shape = Box{}, .position = {in_row(place, base - row, 1), row + 0.5_fx, 0}});
    }
  }
  return scene;
}

Scene turntable(int sleepers) {
  // Three seconds: Bullet lets nothing sleep in under two.
  Scene scene{.world = {.sleep = true}, .bodies = {ground(600)}, .settling_steps = 180};
  scene.bodies.push_back({.type = BodyType::kinematic,
                          .shape = Box{{10, 1, 10}},
                          .position = {0, 1, 0},
                          .angular_velocity = {0, 0.3_fx, 0}});
  add_stacks(scene, turntable_cubes, 5, {-2.25_fx, 1.5_fx, -2.25_fx});
  add_stacks(scene, sleepers, 160, {12, 0, -120});
  return scene;
}

std::span<const NamedScene> named_scenes() { return scene_table; }

const NamedScene& find_scene(std::string_view name) {
  std::string names;
  for (const NamedScene& scene : scene_table) {
    if (scene.name == name) {
      return scene;
    }
    names += ' ' + std::string(scene.name);
  }
  throw InputError("there is no such scene. The scenes are:" + names);
}

}  // namespace pawl::bench
