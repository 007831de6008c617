#include "fuzz/stage.hpp"

#include <sodium.h>

#include <algorithm>

namespace pawl::fuzz {
namespace {

constexpr std::uint16_t stranger_port = 100;

/// Takes any input, and its state depends on all of it.
class Digest final : public Game {
 public:
  [[nodiscard]] GameIdentity identity() const override { return {"digest"}; }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<Digest>(*this); }
  void fields(Fields& field) override { field("sum", sum_); }
  void join(World& /*world*/, Seat /*seat*/) override {}
  void leave(World& /*world*/, Seat /*seat*/) override {}
  void step(World& /*world*/, std::span<const SeatIntent> intents) override {
    for (const SeatIntent& seated : intents) {
      sum_ = 3 * sum_ + seated.intent.input.size() + seated.intent.commands.size();
    }
  }
  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override { return {}; }

 private:
  std::uint64_t sum_ = 0;
};

/// The drill needs a dynamic body.
const Simulation& one_body() {
  static const Simulation first = [] {
    World world({.gravity = {}, .tick_rate = 20});
    world.add({.name = "box"});
    return Simulation(std::move(world), Digest());
  }();
  return first;
}

net::Address address_of(std::uint8_t machine) { return {"127.0.0.1", static_cast<std::uint16_t>(machine + 1)}; }

const net::Key& key_of(std::uint8_t machine) {
  static const std::array keys{net::Key::from_seed(1), net::Key::from_seed(2), net::Key::from_seed(3)};
  return keys.at(machine);
}

void repeat_randomness() {
  static Random random;
  static randombytes_implementation source = [] {
    randombytes_implementation made{};
    made.implementation_name = [] { return "seeded"; };
    made.random = [] { return static_cast<std::uint32_t>(random.next()); };
    made.buf = [](void* bytes, std::size_t size) {
      std::generate_n(static_cast<std::uint8_t*>(bytes), size, [] { return static_cast<std::uint8_t>(random.next()); });
    };
    return made;
  }();
  // The library draws as it starts, which must not count.
  static_cast<void>(key_of(0));
  randombytes_set_implementation(&source);
  random = Random(1);
}

}  // namespace

Match start_match(net::FaultyNetwork& network, std::uint8_t machine, std::uint8_t casting,
                  const std::filesystem::path& folder) {
  const PeerDef peer{.name = "peer",
                     .spectate = (casting & Casting::spectates) != 0,
                     .key = key_of(machine),
                     .record = (casting & Casting::records) != 0 ? folder / "match.replay" : "",
                     .reports = folder / "reports",
                     .corrupt_at = (casting & Casting::diverges) != 0 ? std::optional<TickNumber>(3) : std::nullopt};
  std::unique_ptr<net::Transport> transport = network.open(address_of(machine).port);
  const MatchDef match{.players = 2, .strict = (casting & Casting::strict) != 0, .bots = true};
  return machine == 0 ? Match::host(std::move(transport), one_body(), match, peer)
                      : Match::join(std::move(transport), address_of(0), Digest(), peer);
}

void poll_match(Match& match) try {
  match.poll([](const Simulation& confirmed, Seat /*seat*/) {
    return Intent{.input = {1, static_cast<std::uint8_t>(confirmed.tick() / 4)},
                  .commands = std::vector<Bytes>(confirmed.tick() % 8 == 0 ? 1 : 0, Bytes{2})};
  });
} catch (const NetworkError&) {
  return;
} catch (const CheckError&) {
  return;
}

Puppet::Puppet(net::FaultyNetwork& network, std::uint8_t machine)
    : transport_(network.open(address_of(machine).port), {key_of(machine)}) {}

void Puppet::send(const Cue& cue) {
  std::optional<net::PeerId>& link = (cue.kind == Cue::Kind::dial ? dialled_ : accepted_).at(cue.machine);
  if (!link && cue.kind == Cue::Kind::dial) {
    link = transport_.connect(address_of(cue.machine));
  }
  if (link && !cue.bytes.empty() && cue.bytes.size() <= net::max_payload_bytes) {
    transport_.send(std::array{net::Datagram{*link, cue.bytes}});
  }
}

std::vector<Cue> Puppet::receive() {
  std::vector<Cue> heard;
  for (net::Datagram& datagram : transport_.receive()) {
    const auto sender = static_cast<std::uint8_t>(transport_.address_of(datagram.peer).port - 1);
    const bool is_answer = datagram.peer == dialled_.at(sender);
    if (!is_answer) {
      accepted_.at(sender) = datagram.peer;
    }
    heard.push_back({is_answer ? Cue::Kind::back : Cue::Kind::dial, sender, std::move(datagram.bytes)});
  }
  return heard;
}

Stage::Stage(std::uint8_t casting, const std::filesystem::path& folder)
    : casting_(casting), machine_(casting & Casting::joins), stranger_(network_.open(stranger_port)) {
  repeat_randomness();
  match_ = start_match(network_, machine_, casting, folder);
  for (std::uint8_t other = 0; other < machine_count; ++other) {
    if (other != machine_) {
      puppets_.at(other).emplace(network_, other);
    }
  }
}

std::vector<Cue> Stage::perform(const Cue& cue) {
  switch (cue.kind) {
    case Cue::Kind::dial:
    case Cue::Kind::back:
      if (std::optional<Puppet>& puppet = puppets_.at(cue.machine)) {
        puppet->send({cue.kind, machine_, cue.bytes});
      }
      break;
    case Cue::Kind::bare:
      stranger_->send(std::array{net::Datagram{stranger_->connect(address_of(machine_)), cue.bytes}});
      break;
    case Cue::Kind::poll:
      return poll();
    case Cue::Kind::chat:
      match_->chat("hello");
      break;
    case Cue::Kind::pause:
      match_->set_paused(cue.machine != 0);
      break;
    case Cue::Kind::next_scene:
      match_->next_scene(one_body(), {.last_tick = 6});
      break;
    case Cue::Kind::kick:
      match_->kick(key_of(cue.machine).public_key());
      break;
    case Cue::Kind::leave:
      match_->leave();
      break;
  }
  return {};
}

std::vector<Cue> Stage::poll() {
  poll_match(*match_);
  if ((casting_ & Casting::predicts) != 0) {
    match_->view();
    static_cast<void>(match_->peers());
    static_cast<void>(match_->progress());
    static_cast<void>(match_->statistics());
    match_->wait();
  }
  std::vector<Cue> said;
  for (std::uint8_t other = 0; other < machine_count; ++other) {
    std::optional<Puppet>& puppet = puppets_.at(other);
    for (Cue& cue : puppet ? puppet->receive() : std::vector<Cue>()) {
      said.push_back({cue.kind, other, std::move(cue.bytes)});
    }
  }
  network_.advance(poll_gap);
  return said;
}

}  // namespace pawl::fuzz
