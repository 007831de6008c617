#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "match/confirmed.hpp"
#include "match/desync/inquiries.hpp"
#include "match/load_job.hpp"
#include "match/prediction/prediction.hpp"
#include "match/snapshot_job.hpp"
#include "pawl/net/match.hpp"
#include "protocol/client.hpp"
#include "protocol/host.hpp"
#include "secure/secure_transport.hpp"
#include "succession/hand_over.hpp"

namespace pawl::net {

/// What a Match is made of: it joins the state machines to a transport and a simulation. Every peer has a Client; on
/// the host, that client's datagrams go straight to the Host beside it. Its only clock is the transport's.
class Session final : private TickLog {
 public:
  Session(std::unique_ptr<Transport> transport, const Simulation& first, const MatchDef& match, const PeerDef& peer);
  Session(std::unique_ptr<Transport> transport, const Address& host, const Game& game, const PeerDef& peer);

  std::vector<Match::Event> poll(const IntentSource& player);
  void wait(Duration longest);
  void leave();
  [[nodiscard]] bool done() const { return settled() && !failure_; }

  void set_ready(bool ready) { client_.set_ready(ready); }
  bool chat(std::string_view text) { return client_.say(now(), std::string(text)); }
  void set_paused(bool paused) { client_.set_paused(paused); }
  bool kick(const PublicKey& key) { return host_ && host_->kick(now(), key); }
  bool next_scene(const Simulation& first, const MatchDef& match);

  [[nodiscard]] MatchDef definition() const;
  [[nodiscard]] Match::Progress progress() const;
  [[nodiscard]] std::vector<Match::Peer> peers() const;
  [[nodiscard]] Match::Statistics statistics() const;

  [[nodiscard]] const Simulation* simulation() const { return confirmed_.simulation(); }
  const Simulation* predicted();
  std::optional<Match::View> view();

  [[nodiscard]] const Client& client() const { return client_; }
  /// Null unless this peer is the host.
  [[nodiscard]] const Host* host() const { return host_ ? &*host_ : nullptr; }
  [[nodiscard]] const HandOver& hand_over() const { return hand_over_; }

 private:
  struct Failure {
    std::string message{};
    bool diverged = false;
  };

  Session(std::unique_ptr<Transport> transport, const Game& game, const PeerDef& peer, bool hosting);
  [[nodiscard]] Time now() const { return transport_.now() - created_; }

  // session_links.cpp: datagrams, and who the host is.
  void receive();
  void exchange(Time time);
  void watch_host(Time time);
  void share_roster();
  void apply(Time time, const Follow& follow);
  void apply(Time time, const TakeOver& take_over);
  void apply(Time time, const Deposed& deposed);
  void apply(Time time, const NewMatch& new_match);
  void apply(Time time, const GiveUp& give_up);
  void announce_host(const PublicKey& key);
  [[nodiscard]] std::optional<LogExtent> extent() const override;
  [[nodiscard]] Tick at(TickNumber tick) const override { return client_.log().at(tick); }
  void append(Tick tick) override { client_.append(tick); }

  // session_states.cpp: snapshots, ticks and intents.
  void advance();
  void load_snapshot();
  void begin_scene(Simulation first);
  void end_scene();
  void take_ticks();
  void take_intents(Time time, const IntentSource& player);
  void share_snapshot(Time time);

  // session_lobby.cpp: what the caller is told of the match and its peers.
  void announce_welcome();
  void announce_news();

  // session_ending.cpp
  [[nodiscard]] bool settled() const { return concluded_ && client_.done() && (!host_ || host_->done()); }
  void give_up(Time time, std::string message);
  [[nodiscard]] std::optional<Match::Finished::Reason> natural_end() const;
  void conclude();
  [[noreturn]] void fail();

  Events events_;
  std::unique_ptr<Game> game_;
  Execution execution_;
  SecureTransport transport_;
  Time created_;
  Client client_;
  std::optional<Host> host_;
  HandOver hand_over_{transport_, *this};
  /// Of the last host that this peer followed, or its own if it has only been the host.
  Address host_address_;
  /// None while this peer is the host, or has just been deposed.
  std::optional<PeerId> host_link_;

  Confirmed confirmed_;
  /// The host's number for the scene that `confirmed_` is of.
  std::uint32_t scene_ = 0;
  /// There is one whenever there is a state.
  std::optional<Prediction> prediction_;
  Inquiries inquiries_;
  SnapshotJob snapshot_job_;
  LoadJob load_job_;
  IntentSource stand_ins_ = bot_intents(0);
  Match::Statistics statistics_;
  /// Where the present backlog began.
  TickNumber caught_up_at_ = 0;
  /// When the last poll returned.
  Time polled_{};

  // What has been passed on, so that only changes are.
  std::optional<Welcome> welcome_;
  std::uint64_t roster_changes_ = 0;
  std::uint32_t missing_players_ = 0;
  std::optional<Time> seeking_since_;
  bool host_lost_ = false;
  /// HostChanged has been told, and the new host has yet to welcome this peer.
  bool changing_host_ = false;
  /// It waits for the Desync that it answers.
  std::optional<Match::Repaired> repaired_;

  bool leaving_ = false;
  bool concluded_ = false;
  /// Set if the client was made to leave although the match had come to its end.
  std::optional<Match::Finished::Reason> end_reason_;
  /// Still to be thrown.
  std::optional<Failure> failure_;
};

}  // namespace pawl::net
