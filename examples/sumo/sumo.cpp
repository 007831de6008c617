// Sumo: roll the other balls out of the ring. docs/tutorial.md builds this step by step.
#include <pawl/app/app.hpp>
#include <pawl/sim/basic_game.hpp>

using namespace pawl;

namespace {

constexpr std::string_view ring_scene = R"(
[[body]]
name = "ring"
type = "static"
shape = { kind = "cylinder", radius = 5, height = 1 }
position = [0, -0.5, 0]
material = "wood"
)";

constexpr Fixed acceleration = 9;
constexpr Fixed dash_speed = 7;
constexpr std::uint32_t dash_ticks = 120;
constexpr std::int32_t winning_score = 5;

/// A stick along the ground, in hundredths.
struct Input {
  std::int8_t x = 0;
  std::int8_t z = 0;

  void fields(Fields& field) {
    field("x", x);
    field("z", z);
  }
};

struct Wrestler {
  BodyId ball{};
  /// Whoever touched this ball last scores if it falls.
  BodyId pusher{};
  std::uint32_t ticks_to_dash = 0;
  std::int32_t score = 0;

  void fields(Fields& field) {
    field("ball", ball);
    field("pusher", pusher);
    field("ticks_to_dash", ticks_to_dash);
    field("score", score);
  }
};

Intent intent_to(const Vector3& direction, bool dash) {
  const auto hundredths = [](Fixed value) { return static_cast<std::int8_t>(round(value * 100)); };
  Intent intent{.input = pack(Input{hundredths(direction.x), hundredths(direction.z)})};
  if (dash) {
    intent.commands.emplace_back();  // There is only one command, so it needs no bytes.
  }
  return intent;
}

void move(World& world, Wrestler& wrestler, const Intent& intent) {
  const auto input = unpack<Input>(intent.input);
  // A peer may send any bytes, so the rules set the limits.
  const Vector3 stick = Vector3{input.x, 0, input.z} / 100;
  const Vector3 push = length(stick) > 1 ? normalized(stick) : stick;
  const Scaled mass = world.mass(wrestler.ball);
  world.apply_force(wrestler.ball, mass * (push * acceleration));

  if (wrestler.ticks_to_dash > 0) {
    --wrestler.ticks_to_dash;
  } else if (!intent.commands.empty()) {
    world.apply_impulse(wrestler.ball, mass * (normalized(push) * dash_speed));
    wrestler.ticks_to_dash = dash_ticks;
  }
}

BodyDef dropped_ball(World& world, Seat seat) {
  const Fixed angle = world.random().between(-pi, pi);
  return BodyDef{.name = "ball" + std::to_string(static_cast<int>(seat)),
                 .shape = Sphere{},
                 .position = {3 * cos(angle), 2, 3 * sin(angle)},
                 .restitution = 0.8_fx,
                 .angular_damping = 0.5_fx};
}

class Sumo final : public BasicGame<Sumo> {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {.name = "sumo", .rules_version = 1}; }

  void fields(Fields& field) override {
    field("wrestlers", wrestlers_);
    field("champion", champion_);
  }

  void join(World& world, Seat seat) override { wrestlers_[seat] = {.ball = world.add(dropped_ball(world, seat))}; }
  void leave(World& world, Seat seat) override { world.remove(wrestlers_[seat].ball); }

  void step(World& world, std::span<const SeatIntent> seats) override {
    for (const SeatIntent& each : seats) {
      Wrestler& wrestler = wrestlers_[each.seat];
      if (world.pose(wrestler.ball).position.y < -4) {
        award_point(wrestler.pusher, seats);
        world.redefine(wrestler.ball, dropped_ball(world, each.seat));
        wrestler.pusher = {};
      }
      for (const Touch& touch : world.touches(wrestler.ball)) {
        if (world.type(touch.second) == BodyType::dynamic) {
          wrestler.pusher = touch.second;
        }
      }
      move(world, wrestler, each.intent);
    }
  }

  [[nodiscard]] Intent control(const Controls& controls) const override {
    return intent_to(move_direction(controls), controls.jump.pressed);
  }

  void present(const World& world, Frame& frame) const override {
    constexpr std::array<Colour, 4> colours{{{230, 70, 60}, {60, 130, 230}, {240, 200, 60}, {80, 190, 100}}};
    for (Player& player : frame.players) {
      const Wrestler& wrestler = wrestlers_[player.seat];
      player.item = item_of(wrestler.ball);
      player.score = wrestler.score;
      player.status = wrestler.ticks_to_dash == 0 ? "Dash ready" : "";
      if (Item* ball = frame.find(player.item)) {
        ball->look.tint = colours[static_cast<std::size_t>(player.seat) % colours.size()];
      }
      if (wrestler.ticks_to_dash == dash_ticks) {
        const Vector3 position = world.pose(wrestler.ball).position;
        frame.effects.push_back({.kind = Effect::Kind::pickup, .source = player.item, .position = position});
      }
      if (wrestler.ball == champion_) {
        frame.text.push_back(player.name + " won the last bout");
      }
    }
  }

  [[nodiscard]] Intent play_bot(const Simulation& match, Seat seat, Random& random) const override {
    const World& world = match.world();
    const Vector3 own = world.pose(wrestlers_[seat].ball).position;
    // Charge at the nearest rival, unless that would end over the edge.
    Vector3 way = -own;
    Fixed nearest = Fixed::max();
    const bool safe = length(own + world.velocity(wrestlers_[seat].ball) / 2) < 4;
    for (const Occupant& rival : match.occupants()) {
      const Vector3 gap = world.pose(wrestlers_[rival.seat].ball).position - own;
      if (safe && rival.seat != seat && length(gap) < nearest) {
        way = gap;
        nearest = length(gap);
      }
    }
    return intent_to(normalized(Vector3{way.x, 0, way.z}), nearest < 2 && random.chance(0.1_fx));
  }

 private:
  void award_point(BodyId pusher, std::span<const SeatIntent> seats) {
    for (const SeatIntent& each : seats) {
      if (Wrestler& wrestler = wrestlers_[each.seat]; wrestler.ball == pusher && ++wrestler.score == winning_score) {
        champion_ = pusher;
        for (const SeatIntent& other : seats) {
          wrestlers_[other.seat].score = 0;
        }
      }
    }
  }

  PerSeat<Wrestler> wrestlers_;
  BodyId champion_;
};

}  // namespace

int main(int argc, char** argv) {
  const AppDef app{.name = "sumo",
                   .summary = "Roll the others out of the ring. Five points win a bout.",
                   .scenes = {{"ring", ring_scene}},
                   .controls = {"Space: dash"},
                   .version = "1.0"};
  return run_app(Sumo(), app, argc, argv);
}
