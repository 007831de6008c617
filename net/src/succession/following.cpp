// Finding a host, and pledging to it.
#include <algorithm>

#include "succession/succession.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {

void Succession::handle(Time now, const PublicKey& from, Reply& reply) {
  Contact* callee = contact(from, reply.stance);
  if (callee == nullptr || (callee->reply && callee->reply->stance.sent > reply.stance.sent)) {
    return;
  }
  const bool from_leader = from == leader_;
  if (match_ == MatchId{} && reply.referral && reply.referral->key != key_ && !referral_ && server_ &&
      server_->key == from) {
    // The address that the user gave is of a peer that does not host. Once is enough, and cannot go in circles.
    referral_ = reply.referral;
    server_ = {.key = referral_->key};
    changes_.emplace_back(Follow{.host = referral_->key});
    next_call_ = now;
    return;
  }
  if (reply.stance.match != match_) {
    // A host that has restarted has the same key, but nothing of this match.
    const bool from_server = server_ && server_->key == from && server_->id.value_or(callee->id) == callee->id &&
                             reply.claim && reply.claim->serves;
    if (!from_server || reign_ || reply.stance.voters.empty() || (!from_leader && now < trusts_until_)) {
      return;
    }
    enter_match(reply.stance.match);
  }
  // What waited here while this machine stood still says nothing about the link.
  if (reply.echo && *reply.echo <= now && now < updated_.value_or(now) + tuning::shortest_pledge) {
    const Duration sample = std::min(now - *reply.echo, tuning::longest_pledge);
    const Duration before = callee->round_trip.value_or(sample);
    callee->round_trip = std::min(sample, before + (sample - before) / tuning::round_trip_rise_parts);
  }
  if (from_leader && reply.stance.edition > electorate_.edition && !reply.stance.voters.empty()) {
    trusts_until_ = {};
  }
  learn(now, reply.stance);
  if (seeking_ && reply.referral && reply.referral->key != key_) {
    referral_ = reply.referral;
  }
  callee->reply = std::move(reply);
  callee->replied = now;
  if (callee->reply->claim && callee->reply->stance.edition.term == electorate_.edition.term && !reign_ &&
      (from_leader || now >= trusts_until_)) {
    follow(now, from, *callee);
  }
  consider_vote(now, from, *callee->reply);
}

void Succession::enter_match(MatchId match) {
  if (std::exchange(match_, match) != MatchId{}) {
    changes_.emplace_back(NewMatch{});
  }
  electorate_ = {};
  term_ = term_before_choice_ = 0;
  choice_.reset();
  votes_.reset();
  trusts_until_ = {};
}

// Any edition was issued by a host, so it is as good from another peer. But a host with a lease cannot have been
// succeeded, so neither it nor those who hear it believe that.
void Succession::learn(Time now, const Stance& stance) {
  if (stance.edition <= electorate_.edition || stance.voters.empty() || now < trusts_until_ || has_lease(now)) {
    return;
  }
  if (reign_) {
    step_down();
  }
  hopeful_ = hopeful_ || stance.edition.term > electorate_.edition.term;
  electorate_ = {stance.edition, stance.voters};
  votes_.reset();
  if (electorate_.edition.term > term_) {
    vote(electorate_.edition.term, std::nullopt);
  }
  next_call_ = now;
}

void Succession::follow(Time now, const PublicKey& host, const Contact& contact) {
  const Claim& claim = *contact.reply->claim;
  if (std::exchange(leader_, host) != host || claim.asks_pledge != pledge_.binding) {
    next_call_ = now;
  }
  leader_id_ = contact.id;
  votes_.reset();
  const Duration round_trip = contact.round_trip.value_or(Duration(0));
  pledge_ = {.echo = contact.reply->stance.sent,
             .length = std::min(tuning::shortest_pledge + round_trip * 3 / 2, tuning::longest_pledge),
             .binding = claim.asks_pledge};
  if (claim.asks_pledge) {
    bound_until_ = std::max(bound_until_, now + pledge_.length);
  }
  trusts_until_ = claim.has_lease ? now + pledge_.length : Time{};
  if (!claim.serves) {
    return;
  }
  // Early enough that the links to the other players are up when the pledge runs out.
  suspects_from_ = claim.has_lease ? now + pledge_.length / 2 : suspects_from_;
  searched_ = {};
  hopeful_ = false;
  if (!server_ || server_->key != host || server_->epoch.value_or(claim.epoch) != claim.epoch) {
    changes_.emplace_back(Follow{.host = host, .epoch = claim.epoch});
  }
  server_ = {host, contact.id, claim.epoch};
}

void Succession::search(Time now) {
  const Duration gap = std::min(now - updated_.value_or(now), tuning::longest_searched_gap);
  if (!seeking_) {
    const Duration stood_still = now - updated_.value_or(now) - gap;
    suspects_from_ = std::min(suspects_from_ + stood_still, now + pledge_.length / 2);
  }
  updated_ = now;
  if (may_close(now)) {
    suspects_from_ = now + tuning::shortest_pledge / 2;
    searched_ = {};
    hopeful_ = false;
  }
  const bool was_seeking = std::exchange(seeking_, match_ != MatchId{} && now >= suspects_from_);
  if (!seeking_) {
    return;
  }
  next_call_ = was_seeking ? next_call_ : now;
  searched_ += gap;
  const Duration limit = tuning::search_time + 2 * (reign_ ? reign_->lease.longest_pledge() : pledge_.length);
  if (reign_ && reign_->serves && searched_ > limit) {
    begin_match(now, reign_->epoch);
    changes_.emplace_back(NewMatch{});
  } else if (!reign_ && searched_ > (hopeful_ ? 2 * limit : limit)) {
    changes_.emplace_back(GiveUp{obstacle(now)});
    resign(now);
  }
}

}  // namespace pawl::net
