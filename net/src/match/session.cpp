// Starting a session, and the order of work in a poll.
#include "match/session.hpp"

#include <algorithm>
#include <utility>

#include "match/definitions.hpp"

namespace pawl::net {
namespace {

/// Hello, Welcome, the chunks and their receipts take a handful. This only stops a fault from hanging.
constexpr int most_rounds_to_join_own_host = 100'000;

}  // namespace

Session::Session(std::unique_ptr<Transport> transport, const Game& game, const PeerDef& peer, bool hosting)
    : game_(game.clone()),
      execution_(peer.execution),
      transport_(std::move(transport), {peer.key ? *peer.key : Key::generate(), hash_password(peer.password)}),
      created_(transport_.now()),
      client_(transport_.public_key(), make_hello(game.identity(), peer, transport_.port()), hosting),
      confirmed_(peer, events_),
      inquiries_(peer.reports) {}

Session::Session(std::unique_ptr<Transport> transport, const Simulation& first, const MatchDef& match,
                 const PeerDef& peer)
    : Session(std::move(transport), first.game(), peer, true) {
  host_.emplace(client_.hello().build, client_.key(), make_scene(first, match));
  if (!peer.spectate && peer.guests.size() >= match.player_limit) {
    throw InputError("the host brings " + std::to_string(peer.guests.size() + 1) + " players, and the limit is " +
                     std::to_string(match.player_limit));
  }
  host_address_ = {"localhost", transport_.port()};
  hand_over_.host(now(), host_->epoch());
  events_.emplace_back(Match::Listening{transport_.port()});
  // The host's client joins like any other, but at once, so that it gets the first seat and has a state to show.
  for (int round = 0; simulation() == nullptr; ++round) {
    if (client_.ending() || round == most_rounds_to_join_own_host) {
      throw Error("cannot host: this peer could not join its own match");
    }
    exchange(now());
    announce_welcome();
    load_snapshot();
  }
}

Session::Session(std::unique_ptr<Transport> transport, const Address& host, const Game& game, const PeerDef& peer)
    : Session(std::move(transport), game, peer, false) {
  host_address_ = host;
  host_link_ = transport_.connect(host);
  hand_over_.join(*host_link_);
}

std::vector<Match::Event> Session::poll(const IntentSource& player) {
  if (settled() && events_.empty()) {
    if (failure_) {
      fail();
    }
    return {};
  }
  receive();
  watch_host(now());
  if (!host_) {
    advance();
  }
  // One time for both, so that the host never closes a tick without having asked its own player.
  const Time time = now();
  take_intents(time, player);
  exchange(time);
  if (host_) {
    advance();
    exchange(time);
  }
  announce_news();
  conclude();
  polled_ = now();
  return std::exchange(events_, {});
}

void Session::wait(Duration longest) {
  if (settled() || !events_.empty()) {
    return;
  }
  const Time time = now();
  // The client has work at once for as long as its snapshot is left with it.
  Time work = load_job_.busy() ? time + tuning::job_check : client_.done() ? max_time : client_.next_update();
  work = std::min({work, host_ ? host_->next_update() : max_time, hand_over_.next_update(),
                   snapshot_job_.busy() ? time + tuning::job_check : max_time});
  transport_.wait(std::max(std::min(work - time, longest), Duration(0)));
}

}  // namespace pawl::net
