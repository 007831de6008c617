#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "match/confirmed.hpp"
#include "match/playout.hpp"
#include "pawl/net/match.hpp"
#include "protocol/client.hpp"
#include "protocol/host.hpp"

namespace pawl {

/// Joins the protocol's state machines to a transport and a simulation. Every peer has a client; on the host, that
/// client's datagrams go straight to the Host beside it.
class Match::Session {
 public:
  Session(std::unique_ptr<net::Transport> transport, const Game& game, const PeerDef& peer, bool hosting);

  void host(const Simulation& first, const MatchDef& match);
  void join(const net::Address& address);

  std::vector<Event> poll(const IntentSource& player);
  void wait(net::Duration longest);
  void leave();
  [[nodiscard]] bool done() const { return settled() && !failure_; }

  [[nodiscard]] const Simulation* simulation() const { return confirmed_ ? &confirmed_->simulation() : nullptr; }
  [[nodiscard]] std::optional<Seat> seat() const { return client_.welcome() ? client_.welcome()->seat : std::nullopt; }
  std::optional<View> view();
  [[nodiscard]] Statistics statistics() const;

 private:
  [[nodiscard]] net::Time now() const { return transport_->now() - created_; }
  [[nodiscard]] bool settled() const { return concluded_ && client_.done() && (!host_ || host_->done()); }

  void receive();
  void exchange(net::Time time);
  void load_snapshot();
  void take_ticks();
  void take_intents(net::Time time, const IntentSource& player);
  void announce_admission();
  void announce_losses();
  void conclude();
  [[noreturn]] void fail();

  std::unique_ptr<net::Transport> transport_;
  net::Time created_;
  std::unique_ptr<Game> game_;
  PeerDef peer_;
  std::optional<net::Host> host_;
  net::Client client_;
  net::Address host_address_;
  net::PeerId host_peer_{};

  std::optional<net::Confirmed> confirmed_;
  net::Playout playout_;
  Statistics statistics_;
  /// When the last poll returned.
  net::Time polled_{};

  std::vector<Event> events_;
  bool joined_ = false;
  std::uint32_t missing_players_ = 0;
  bool concluded_ = false;
  /// Still to be thrown.
  std::optional<net::Ending> failure_;
};

}  // namespace pawl
