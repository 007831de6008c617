#include "pawl/net/match.hpp"

#include <utility>

#include "match/session.hpp"

namespace pawl {

IntentSource bot_intents(std::uint64_t seed) {
  return [seed, bot = std::shared_ptr<Bot>()](const Simulation& confirmed, Seat seat) mutable {
    if (!bot) {
      bot = confirmed.game().make_bot(seat, seed);
    }
    return bot->play(confirmed);
  };
}

Match Match::host(std::unique_ptr<net::Transport> transport, const Simulation& first, const MatchDef& match,
                  const PeerDef& peer) {
  auto session = std::make_unique<Session>(std::move(transport), first.game(), peer, true);
  session->host(first, match);
  return Match(std::move(session));
}

Match Match::join(std::unique_ptr<net::Transport> transport, const net::Address& host, const Game& game,
                  const PeerDef& peer) {
  auto session = std::make_unique<Session>(std::move(transport), game, peer, false);
  session->join(host);
  return Match(std::move(session));
}

Match::Match(std::unique_ptr<Session> session) : session_(std::move(session)) {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

std::vector<Match::Event> Match::poll(const IntentSource& player) { return session_->poll(player); }
void Match::wait(net::Duration longest) { session_->wait(longest); }
void Match::leave() { session_->leave(); }
bool Match::done() const { return session_->done(); }

const Simulation* Match::simulation() const { return session_->simulation(); }
std::optional<Seat> Match::seat() const { return session_->seat(); }
std::optional<Match::View> Match::view() { return session_->view(); }
Match::Statistics Match::statistics() const { return session_->statistics(); }

}  // namespace pawl
