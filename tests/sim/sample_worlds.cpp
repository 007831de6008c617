#include "sim/sample_worlds.hpp"

#include <algorithm>

namespace pawl::testing {
namespace {

// Braces fix the order in which the numbers are drawn; a function's arguments would not.
Vector3 within(Random& random, Fixed size) {
  return {random.between(-size, size), random.between(-size, size), random.between(-size, size)};
}

BodyDef any_body(Random& random) {
  const Vector3 size = Vector3{0.7_fx, 0.7_fx, 0.7_fx} + within(random, 0.3_fx);
  const Fixed x = size.x;
  const std::array<Shape, 9> shapes{
      Box{size},
      Sphere{x / 2},
      Capsule{x / 4, size.y + x},
      Cylinder{x / 2, size.y},
      Cone{x / 2, size.y, size.z - 0.4_fx},
      Ramp{size},
      Prism{{{-x, -x}, {x, -x}, {0, 0}, {-x / 2, x}}, size.y / 2},
      Hull{{-size / 2, {x, 0, 0}, {0, x, 0}, {0, 0, x}, within(random, x), within(random, x)}},
      Compound{{{Sphere{x / 3}, {0, x / 2, 0}}, {Box{size / 2}, {}, {1, 2, 3, 4}}}}};
  const bool flat = random.chance(0.1_fx);
  return {.shape = shapes[static_cast<std::size_t>(random.below(shapes.size()))],
          .position = Vector3{0, 4, 0} + within(random, 3),
          .rotation = {random.between(-1, 1), random.between(-1, 1), random.between(-1, 1), random.between(-1, 1)},
          .velocity = flat ? Vector3{} : within(random, random.chance(0.1_fx) ? 200 : 2),
          .angular_velocity = flat ? Vector3{} : within(random, 5),
          .material = static_cast<Material>(random.below(7)),
          .centre_of_mass = random.chance(0.2_fx) ? std::optional(within(random, 0.09_fx)) : std::nullopt,
          .friction = random.between(0, 1),
          .restitution = random.chance(0.3_fx) ? random.between(0, 0.8_fx) : 0,
          .linear_damping = random.between(0, 0.5_fx),
          .angular_damping = random.between(0, 4),
          .rolling_resistance = random.chance(0.5_fx) ? 0.1_fx : 0,
          .gravity_scale = random.between(0.5_fx, 1.5_fx),
          .lock_position = {.z = flat},
          .lock_rotation = {.x = flat, .y = flat},
          .mask = random.chance(0.1_fx) ? 1 : all_layers,
          .user_id = random.next()};
}

World with_floor(const WorldDef& definition, const Vector3& top = {}) {
  World world(definition);
  world.add({.name = "floor",
             .type = BodyType::immovable,
             .shape = Box{{4000, 2, 4000}},
             .position = top - Vector3{0, 1, 0}});
  return world;
}

class Wanderer : public Bot {
 public:
  explicit Wanderer(std::uint64_t seed) : random_(seed) {}

  Intent play(const Simulation& /*simulation*/) override {
    return {.input = pack(Shove{static_cast<std::int8_t>(random_.next()), static_cast<std::int8_t>(random_.next())})};
  }

 private:
  Random random_;
};

}  // namespace

World jumble(std::uint64_t seed, int count) {
  World world = with_floor({});
  Random& random = world.random() = Random(seed);
  world.add({.name = "paddle",
             .type = BodyType::kinematic,
             .shape = Box{{3, 1, 0.2_fx}},
             .position = {2, 0.5_fx, 0},
             .angular_velocity = {0, 1, 0}});
  std::vector<Fixed> heights(36);
  std::ranges::generate(heights, [&] { return random.between(0, 0.6_fx); });
  world.add({.type = BodyType::immovable, .shape = HeightField{heights, 6, 0.7_fx}, .position = {-2, 0, 0}});
  world.add({.type = BodyType::immovable, .shape = mesh_of(Ramp{}), .position = {0, 0.5_fx, 2}, .layers = 2});
  world.add({.type = BodyType::immovable,
             .shape = Polygon{{{0, 0}, {3, 0}, {0, -3}}},
             .position = {0, 2, 0},
             .one_way = true});
  world.add({.name = "sensor", .type = BodyType::immovable, .shape = Sphere{3}, .sensor = true});
  for (int level = 0; level < 3; ++level) {
    world.add({.name = "stack" + std::to_string(level), .position = {-12, level + 0.5_fx, 0}});
  }
  for (int added = 0; added < count; ++added) {
    world.add(any_body(random));
  }
  world.add_spawn({5, 0, 5});
  world.schedule({.tick = 110, .kind = Action::Kind::remove, .body = *world.find("stack0")});
  world.schedule({.tick = 60,
                  .kind = Action::Kind::impulse,
                  .body = *world.find("stack2"),
                  .impulse = {300, 0, 0},
                  .point = Vector3{-12, 3, 0}});
  return world;
}

World pyramid(int base) {
  World world = with_floor({.sleep = false});
  for (int row = 0; row < base; ++row) {
    for (int place = 0; place < base - row; ++place) {
      world.add({.position = {place + row * 0.5_fx, row + 0.5_fx, 0}});
    }
  }
  return world;
}

World extremes() {
  const Vector3 far{900'000.3_fx, -700'000, 12'345};
  World world = with_floor({.tick_rate = 240}, far);
  const Quaternion tilt = Quaternion::from_axis_angle({1, 0, 2}, 0.01_fx);
  world.add({.shape = Box{{250, 250, 250}},
             .position = far + Vector3{300, 127, 0},
             .rotation = tilt,
             .mass = 100'000'000'000});
  world.add({.shape = Box{{0.01_fx, 0.01_fx, 0.01_fx}},
             .position = far + Vector3{300, 254, 0},
             .rotation = tilt,
             .mass = 0.0001_fx});
  world.add(
      {.shape = Sphere{0.005_fx}, .position = far + Vector3{0, 50, 0}, .velocity = {499, 0, 0}, .restitution = 0.5_fx});
  world.add({.shape = Capsule{0.005_fx, 100},
             .position = far + Vector3{-200, 51, 0},
             .rotation = tilt,
             .angular_velocity = {1, 5, 0}});
  world.add({.position = far + Vector3{0, 0.5_fx, 20}, .mass = 1});
  world.add({.position = far + Vector3{0.2_fx, 3, 20}, .velocity = {0, -100, 0}, .mass = 1'000'000'000});
  return world;
}

void meddle(World& world) {
  Random& random = world.random();
  const std::vector<BodyId> bodies = world.bodies();
  const BodyId body = bodies[static_cast<std::size_t>(1 + random.below(bodies.size() - 1))];
  const Vector3 amount = within(random, 2);
  switch (random.below(60)) {
    case 0:
      world.remove(body);
      break;
    case 1:
      world.add(any_body(random));
      break;
    case 2:
      world.set_pose(body, {world.pose(body).position + Vector3{amount.x, 2, amount.z}, {}});
      break;
    case 3:
      world.set_velocity(body, amount);
      break;
    case 4:
      world.apply_force(body, world.mass(body) * (amount * 50), world.pose(body).position + Vector3{0.1_fx, 0, 0});
      break;
    case 5:
      world.add({.type = BodyType::immovable, .position = {amount.x * 3, 0, amount.z * 3}});
      break;
    case 6:
      world.redefine(body, any_body(random));
      break;
    case 7:
      if (const auto hit = world.cast_shape(Cone{}, {.position = {amount.x, 9, amount.z}}, {0, -9, 0})) {
        world.apply_impulse(hit->body, world.mass(hit->body) * -hit->normal, hit->point);
      }
      break;
    default:
      break;
  }
}

void Marbles::fields(Fields& field) {
  field("marbles", marbles);
  field("contacts", contacts);
}

void Marbles::join(World& world, Seat seat) {
  const Vector3 position{2 * static_cast<int>(seat), 1, 5};
  marbles.push_back({seat, world.add({.name = "marble", .shape = Sphere{}, .position = position, .mass = 1})});
}

void Marbles::leave(World& world, Seat seat) {
  const auto marble = std::ranges::find(marbles, seat, &Marble::seat);
  world.remove(marble->body);
  marbles.erase(marble);
}

void Marbles::step(World& world, std::span<const SeatIntent> intents) {
  contacts += static_cast<std::uint32_t>(
      std::ranges::count(world.contact_events(), ContactEvent::Kind::began, &ContactEvent::kind));
  for (const SeatIntent& entry : intents) {
    const auto shove = unpack<Shove>(entry.intent.input);
    world.apply_force(std::ranges::find(marbles, entry.seat, &Marble::seat)->body, {shove.x, 0, shove.z});
  }
}

void Marbles::present(const World& /*world*/, Frame& frame) const { frame.text.push_back(std::to_string(contacts)); }

Intent Marbles::control(const Controls& controls) const {
  return {.input = pack(Shove{static_cast<std::int8_t>(round(controls.right)),
                              static_cast<std::int8_t>(round(controls.forward))})};
}

std::unique_ptr<Bot> Marbles::make_bot(Seat /*seat*/, std::uint64_t seed) const {
  return std::make_unique<Wanderer>(seed);
}

}  // namespace pawl::testing
