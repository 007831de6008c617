// Voting, standing, and what a winner does.
#include <algorithm>
#include <tuple>

#include "succession/succession.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {

bool Succession::plays(const PublicKey& key) const {
  const Neighbour* member = find(key);
  return member != nullptr && member->plays;
}

bool Succession::calls(Time now, const Contact& contact) {
  return contact.call && !contact.call->resigns && now < contact.called + tuning::stance_freshness;
}

bool Succession::replies(Time now, const Contact& contact) {
  return contact.reply && now < contact.replied + tuning::stance_freshness;
}

Duration Succession::round(Time now) const {
  Duration longest = pledge_.length - tuning::shortest_pledge;
  for (const auto& [key, contact] : contacts_) {
    if (replies(now, contact) && contact.round_trip) {
      longest = std::max(longest, std::min(2 * *contact.round_trip, tuning::longest_pledge));
    }
  }
  return tuning::election_round + longest;
}

std::optional<LogExtent> Succession::log_of(Time now, const PublicKey& key, const Contact& caller) const {
  const bool believed =
      calls(now, caller) && caller.call->stance.match == match_ && (electorate_.has(caller.id) || find(key) != nullptr);
  return believed ? caller.call->log : std::nullopt;
}

bool Succession::could_host() const { return seeking_ && !reign_ && electorate_.has(id_) && log_.extent(); }

bool Succession::is_behind(Time now) const {
  const std::optional<LogExtent> own = log_.extent();
  return std::any_of(contacts_.begin(), contacts_.end(), [&](const auto& entry) {
    const std::optional<LogExtent> other = log_of(now, entry.first, entry.second);
    return own && other &&
           std::tie(other->epoch, other->scene, other->first) > std::tie(own->epoch, own->scene, own->end);
  });
}

// All rank the candidates alike, so as a rule only one stands. Peers that punch through to each other may be out of
// a newcomer's reach, so those that are known to be open come first.
int Succession::rounds_to_yield(Time now) const {
  const auto better = std::count_if(contacts_.begin(), contacts_.end(), [&](const auto& entry) {
    const auto& [key, other] = entry;
    return replies(now, other) && other.reply->willing && (other.reply->open != open_ ? !open_ : key < key_);
  });
  return std::min(static_cast<int>(better), tuning::most_rounds_yielded) +
         (is_behind(now) ? tuning::rounds_yielded_when_behind : 0);
}

void Succession::vote(Term term, const std::optional<PublicKey>& choice) {
  if (choice != choice_) {
    term_before_choice_ = term_;
  }
  term_ = term;
  choice_ = choice;
  votes_.reset();
}

void Succession::consider_vote(Time now, const PublicKey& candidate, const Reply& reply) {
  const bool for_leader = candidate == leader_ && reply.claim && !reign_;
  if (reply.stands && reply.stance.term > term_ && reply.stance.edition >= electorate_.edition &&
      (is_free(now) || for_leader) && (for_leader || electorate_.has(id_))) {
    vote(reply.stance.term, candidate);
    hopeful_ = true;
    stands_from_ = now + 2 * round(now);
    electable_since_.reset();
    next_call_ = now;
  }
}

// Standing spends this peer's pledges, so it first makes sure that it could win.
void Succession::consider_standing(Time now) {
  if (!is_free(now) || !could_host() || now < stands_from_) {
    electable_since_.reset();
    return;
  }
  std::set<VoterId> free{id_};
  Term highest = term_;
  for (const auto& [key, caller] : contacts_) {
    if (calls(now, caller) && caller.call->free && caller.call->stance.match == match_ &&
        caller.call->stance.edition <= electorate_.edition && electorate_.has(caller.id)) {
      free.insert(caller.id);
      highest = std::max(highest, caller.call->stance.term);
    }
  }
  if (!electorate_.majority([&](VoterId id) { return free.contains(id); })) {
    electable_since_.reset();
    return;
  }
  electable_since_ = electable_since_.value_or(now);
  if (now >= *electable_since_ + rounds_to_yield(now) * round(now)) {
    stand(now, highest + 1);
    hopeful_ = true;
  }
}

void Succession::stand(Time now, Term term) {
  vote(term, key_);
  votes_ = {id_};
  stands_from_ = now + round(now);
  news_ = true;
}

void Succession::count_votes(Time now) {
  if (!votes_ || !electorate_.majority([&](VoterId id) { return votes_->contains(id); })) {
    return;
  }
  votes_.reset();
  electorate_.edition = {.term = term_};
  news_ = true;
  if (!reign_) {
    reign_ = {.epoch = Epoch{term_}, .began = now, .lease = Lease(now, id_, electorate_, leader_id_)};
    leader_.reset();
    leader_id_.reset();
  }
}

void Succession::rule(Time now) {
  news_ = reign_->lease.review(now, electorate_, roster_) || news_;
  if (reign_->serves) {
    return;
  }
  const Duration fetch_time = tuning::rounds_to_fetch * round(now);
  const bool fetching = now < reign_->began + fetch_time && fetch_log(now);
  if (!log_.extent() || (!has_lease(now) && now > reign_->began + 2 * fetch_time)) {
    step_down();
  } else if (!fetching && has_lease(now)) {
    reign_->serves = true;
    server_.reset();
    news_ = true;
    changes_.emplace_back(TakeOver{reign_->epoch});
  }
}

bool Succession::fetch_log(Time now) {
  const std::optional<LogExtent> own = log_.extent();
  const PublicKey* source = nullptr;
  LogExtent longest = own.value_or(LogExtent{});
  for (const auto& [key, caller] : contacts_) {
    const std::optional<LogExtent> log = log_of(now, key, caller);
    if (own && log && extends(*log, *own) && log->end > longest.end) {
      source = &key;
      longest = *log;
    }
  }
  if (source == nullptr) {
    return false;
  }
  if (const std::optional<LogRequest> request = reign_->fetch.ask(now, *source, longest, *own)) {
    letters_.push_back({*source, Letter::Way::back, encode_dispatch(*request)});
  }
  return true;
}

void Succession::begin_match(Time now, Epoch epoch) {
  vote(term_ + 1, key_);
  // As hard to guess or to repeat as a voter's id, and never 0.
  match_ = MatchId{static_cast<std::uint64_t>(voter_id(key_, run_ + term_)) | 1U};
  electorate_ = {.edition = {.term = term_}, .voters = {{.id = id_}}};
  reign_ = {.epoch = epoch, .began = now, .lease = Lease(now, id_, electorate_, std::nullopt), .serves = true};
  seeking_ = false;
  news_ = true;
}

void Succession::step_down() {
  if (reign_->serves) {
    changes_.emplace_back(Deposed{});
    searched_ = {};
  }
  reign_.reset();
  votes_.reset();
  seeking_ = true;
  suspects_from_ = {};
}

GiveUp::Reason Succession::obstacle(Time now) const {
  constexpr std::size_t fewest_to_outlive_a_host = 3;
  if (electorate_.voters.size() < fewest_to_outlive_a_host) {
    return GiveUp::Reason::too_few_players;
  }
  bool in_reach = false;
  bool has_state = log_.extent().has_value();
  for (const auto& [key, other] : contacts_) {
    in_reach = in_reach || calls(now, other) || replies(now, other);
    has_state = has_state || log_of(now, key, other) || (replies(now, other) && other.reply->willing);
  }
  if (!in_reach) {
    return GiveUp::Reason::nobody_reachable;
  }
  return has_state ? GiveUp::Reason::no_majority : GiveUp::Reason::no_state;
}

std::string explain(const GiveUp& failure, const Address& host) {
  const std::string lost = to_string(host) + ": the connection to the host was lost, and ";
  switch (failure.reason) {
    case GiveUp::Reason::too_few_players:
      return lost + "it takes at least two other players to elect a new host";
    case GiveUp::Reason::nobody_reachable:
      return lost + "no other player could be reached to take over; either this machine's link is down, or no " +
             "player accepts connections (firewall, port forwarding)";
    case GiveUp::Reason::no_state:
      return lost + "no player had received all of the scene yet";
    case GiveUp::Reason::no_majority:
      break;
  }
  return lost + "no player that could take over was within reach of a majority of the players";
}

}  // namespace pawl::net
