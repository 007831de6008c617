// Whole matches on the faulty network, polled in turn on virtual time.
#pragma once

#include <gmock/gmock.h>

#include <deque>
#include <filesystem>
#include <functional>

#include "net/push_game.hpp"
#include "pawl/net/faulty_network.hpp"
#include "pawl/net/match.hpp"
#include "pawl/replay/verify.hpp"

namespace pawl {

using namespace std::chrono_literals;
using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using testing::SizeIs;
using Reason = Match::Finished::Reason;

inline constexpr net::Faults good_link{.delay = 10ms};
inline constexpr net::Faults far_link{.delay = 75ms};
inline constexpr net::Faults bad_link{.delay = 75ms, .jitter = 40ms, .loss_percent = 10, .duplicate_percent = 2};
inline constexpr net::Faults no_link{.loss_percent = 100};

/// The push game as one machine has it, with something more in each step.
class QuirkyGame final : public Game {
 public:
  explicit QuirkyGame(std::function<void(World&)> quirk) : quirk_(std::move(quirk)) {}

  [[nodiscard]] GameIdentity identity() const override { return game_.identity(); }
  [[nodiscard]] std::unique_ptr<Game> clone() const override { return std::make_unique<QuirkyGame>(*this); }
  void fields(Fields& field) override { game_.fields(field); }
  void join(World& world, Seat seat) override { game_.join(world, seat); }
  void leave(World& world, Seat seat) override { game_.leave(world, seat); }
  void step(World& world, std::span<const SeatIntent> intents) override {
    game_.step(world, intents);
    quirk_(world);
  }
  void present(const World& /*world*/, Frame& /*frame*/) const override {}
  [[nodiscard]] Intent control(const Controls& /*controls*/) const override { return {}; }
  [[nodiscard]] std::unique_ptr<Bot> make_bot(Seat /*seat*/, std::uint64_t /*seed*/) const override { return {}; }

 private:
  PushGame game_;
  std::function<void(World&)> quirk_;
};

/// A match with all that it has said.
struct Machine {
  /// Reset it for a crash.
  std::optional<Match> match;
  std::uint16_t port = 0;
  IntentSource player{};
  bool frozen = false;
  std::vector<Match::Event> events{};
  std::string network_error{};
  std::string check_error{};

  void poll();
  [[nodiscard]] TickNumber tick() const { return match->simulation()->tick(); }
  /// As this machine sees it.
  [[nodiscard]] Match::Peer peer(std::string_view name) const;

  template <class Event>
  [[nodiscard]] std::vector<Event> all() const {
    std::vector<Event> found;
    for (const Match::Event& event : events) {
      if (const auto* wanted = std::get_if<Event>(&event)) {
        found.push_back(*wanted);
      }
    }
    return found;
  }

  template <class Event>
  [[nodiscard]] Event only() const {
    const std::vector<Event> found = all<Event>();
    EXPECT_EQ(found.size(), 1U) << network_error << check_error;
    return found.at(0);
  }
};

class Room : public testing::Test {
 protected:
  Room();
  ~Room() override;

  Machine& host(const MatchDef& match, PeerDef peer = {.name = "host"}, const Simulation& first = push_yard());
  Machine& join(PeerDef peer, const net::Faults& faults = good_link, const Game& game = PushGame());
  Machine& add(Match match, std::uint16_t port);

  [[nodiscard]] bool all_done() const;
  /// Stops early if all are done.
  void run(net::Duration duration);
  /// Returns how long it took, and fails beyond half a minute.
  net::Duration run_until(const std::function<bool()>& condition);
  void finish();

  /// All that have not crashed ended for this reason, in one state.
  void expect_same_end(Reason reason);
  /// It is complete, and ends in that state. Returns its restarts.
  std::vector<Restart> expect_recording(const char* file, Hash hash, const Game& game = PushGame());

  std::filesystem::path folder;
  const net::Address address{"yard", 4000};
  net::FaultyNetwork network{1};
  net::Duration poll_gap = 4ms;
  std::deque<Machine> machines;
};

std::string read_text(const std::filesystem::path& path);

}  // namespace pawl
