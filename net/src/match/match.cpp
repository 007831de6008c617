#include "pawl/net/match.hpp"

#include <map>
#include <utility>

#include "match/session.hpp"

namespace pawl {

IntentSource bot_intents(std::uint64_t seed) {
  using Bots = std::map<Seat, std::shared_ptr<Bot>>;
  return [seed, bots = Bots(), tick = TickNumber{}](const Simulation& confirmed, Seat seat) mutable {
    // What they remember is of another scene, or of a future that did not happen.
    if (std::exchange(tick, confirmed.tick()) > confirmed.tick()) {
      bots.clear();
    }
    std::shared_ptr<Bot>& bot = bots[seat];
    if (!bot) {
      bot = confirmed.game().make_bot(seat, seed);
    }
    return bot ? bot->play(confirmed) : Intent{};
  };
}

std::optional<Pose> Match::View::pose(ItemId item) const {
  const Item* from = previous->find(item);
  const Item* to = current->find(item);
  if (to == nullptr) {
    return std::nullopt;
  }
  return from == nullptr ? to->pose : net::blend(from->pose, to->pose, fraction);
}

Match Match::host(std::unique_ptr<net::Transport> transport, const Simulation& first, const MatchDef& match,
                  const PeerDef& peer) {
  return Match(std::make_unique<net::Session>(std::move(transport), first, match, peer));
}

Match Match::join(std::unique_ptr<net::Transport> transport, const net::Address& host, const Game& game,
                  const PeerDef& peer) {
  return Match(std::make_unique<net::Session>(std::move(transport), host, game, peer));
}

Match::Match(std::unique_ptr<net::Session> session) : session_(std::move(session)) {}
Match::Match(Match&& other) noexcept = default;
Match& Match::operator=(Match&& other) noexcept = default;
Match::~Match() = default;

std::vector<Match::Event> Match::poll(const IntentSource& player) { return session_->poll(player); }
void Match::wait(net::Duration longest) { session_->wait(longest); }
void Match::leave() { session_->leave(); }
bool Match::done() const { return session_->done(); }

void Match::set_ready(bool ready) { session_->set_ready(ready); }
bool Match::chat(std::string_view text) { return session_->chat(text); }
void Match::set_paused(bool paused) { session_->set_paused(paused); }
bool Match::kick(const net::PublicKey& key) { return session_->kick(key); }
bool Match::next_scene(const Simulation& first, const MatchDef& match) { return session_->next_scene(first, match); }

bool Match::hosting() const { return session_->host() != nullptr; }
MatchDef Match::definition() const { return session_->definition(); }
Match::Progress Match::progress() const { return session_->progress(); }
std::vector<Seat> Match::seats() const { return session_->client().seats(); }
std::vector<Match::Peer> Match::peers() const { return session_->peers(); }
Match::Statistics Match::statistics() const { return session_->statistics(); }

const Simulation* Match::simulation() const { return session_->simulation(); }
const Simulation* Match::predicted() { return session_->predicted(); }
std::optional<Match::View> Match::view() { return session_->view(); }

}  // namespace pawl
