// Calling, replying, and following a host.
#include "succession/succession.hpp"

#include <algorithm>

#include "succession/succession_tuning.hpp"

namespace pawl::net {

Succession::Succession(const PublicKey& key, std::uint64_t run, TickLog& log)
    : key_(key), run_(run), id_(voter_id(key, run)), log_(log), pledge_{.length = tuning::shortest_pledge} {}

void Succession::host(Time now, Epoch epoch) {
  term_ = static_cast<Term>(epoch);
  begin_match(now, epoch);
}

void Succession::join(const PublicKey& host) { server_ = {.key = host}; }

const Neighbour* Succession::find(const PublicKey& key) const {
  const auto member = std::find_if(roster_.begin(), roster_.end(), [&](const auto& one) { return one.key == key; });
  if (referral_ && referral_->key == key && member == roster_.end()) {
    return &*referral_;
  }
  return member == roster_.end() ? nullptr : &*member;
}

Succession::Contact* Succession::contact(const PublicKey& key, const Stance& stance) {
  if (stance.match == match_ && stance.term > term_ + tuning::longest_believed_term_leap) {
    return nullptr;
  }
  if (contacts_.size() >= tuning::most_contacts && !contacts_.contains(key) && find(key) == nullptr) {
    return nullptr;
  }
  const auto [entry, added] = contacts_.try_emplace(key);
  if (added || entry->second.run != stance.run) {
    entry->second = {.run = stance.run, .id = voter_id(key, stance.run)};
  }
  return &entry->second;
}

void Succession::receive(Time now, const PublicKey& from, Letter::Way way, ByteView payload) {
  std::optional<Dispatch> dispatch = decode_dispatch(payload);
  if (over_ || !dispatch || from == key_) {
    return;
  }
  if (way == Letter::Way::dial) {
    if (auto* call = std::get_if<Call>(&*dispatch)) {
      handle(now, from, *call);
    } else if (auto* part = std::get_if<LogPart>(&*dispatch); part != nullptr && reign_ && !reign_->serves) {
      reign_->fetch.receive(from, std::move(*part), log_);
    }
  } else if (auto* reply = std::get_if<Reply>(&*dispatch)) {
    handle(now, from, *reply);
  } else if (const auto* request = std::get_if<LogRequest>(&*dispatch)) {
    handle(now, from, *request);
  }
}

void Succession::handle(Time now, const PublicKey& from, Call& call) {
  // Newcomers have yet to learn which match it is, and so have the followers of a host that has begun a new one.
  const bool same_match = call.stance.match == match_ && match_ != MatchId{};
  Contact* caller = same_match || reign_ || call.stance.match == MatchId{} ? contact(from, call.stance) : nullptr;
  if (caller == nullptr || (caller->call && caller->call->stance.sent > call.stance.sent)) {
    return;
  }
  if (same_match && (plays(from) || electorate_.has(caller->id))) {
    learn(now, call.stance);
    if (votes_ && call.votes && call.stance.term == term_ && electorate_.has(caller->id)) {
      votes_->insert(caller->id);
    }
  }
  if (same_match && reign_) {
    const bool player = plays(from);
    reign_->lease.hear(now, from, caller->id, player, call, electorate_);
    // Its pledges count again once this host has won a later term than the one in which it voted for another.
    const Term theirs = call.stance.term;
    if (call.pledge && call.pledge->spent && (player || electorate_.has(caller->id)) && !call.votes &&
        theirs >= term_ && theirs - term_ < tuning::longest_outbid_term_leap) {
      stand(now, theirs + 1);
    }
  }
  caller->call = std::move(call);
  caller->called = now;
  caller->unanswered = true;
}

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
    const bool from_server = server_ && server_->key == from && reply.claim && reply.claim->serves;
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

void Succession::handle(Time now, const PublicKey& from, const LogRequest& request) {
  if ((from == leader_ || from == choice_) && seeking_ && now >= next_log_answer_) {
    next_log_answer_ = now + tuning::call_gap / 2;
    for (LogPart& part : answer(request, log_)) {
      letters_.push_back({from, Letter::Way::dial, encode_dispatch(std::move(part))});
    }
  }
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
  server_ = {host, claim.epoch};
}

void Succession::update(Time now) {
  if (over_) {
    return;
  }
  search(now);
  if (over_) {
    return;
  }
  consider_standing(now);
  count_votes(now);
  if (reign_) {
    rule(now);
  }
  if (now >= next_call_ || is_free(now) != said_free_) {
    send_calls(now);
    std::erase_if(contacts_, [&](const auto& entry) {
      return now > std::max(entry.second.called, entry.second.replied) + tuning::contact_memory;
    });
  }
  send_replies(now);
}

Time Succession::next_update() const { return said_free_ || reign_ ? next_call_ : std::min(next_call_, bound_until_); }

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

Stance Succession::stance(Time now, const Stance* theirs) const {
  Stance own{.match = match_, .run = run_, .sent = now, .term = term_, .edition = electorate_.edition};
  if (theirs != nullptr && (theirs->match != match_ || theirs->edition < electorate_.edition)) {
    own.voters = electorate_.voters;
  }
  return own;
}

Call Succession::call_to(Time now, const PublicKey& key) const {
  const auto callee = contacts_.find(key);
  const bool known = callee != contacts_.end() && callee->second.reply;
  Call call{.stance = stance(now, known ? &callee->second.reply->stance : nullptr),
            .free = is_free(now),
            .votes = key == choice_,
            .resigns = over_,
            .log = log_.extent()};
  if (key == leader_) {
    call.pledge = pledge_;
    call.pledge->spent = (call.votes ? term_before_choice_ : term_) > electorate_.edition.term;
  }
  return call;
}

void Succession::send_calls(Time now) {
  next_call_ = now + tuning::call_gap;
  said_free_ = is_free(now);
  std::set<PublicKey> callees;
  if (leader_) {
    callees.insert(*leader_);
  }
  if (server_) {
    callees.insert(server_->key);
  }
  if (seeking_) {
    for (const Neighbour& member : roster_) {
      if (member.plays) {
        callees.insert(member.key);
      }
    }
    if (referral_) {
      callees.insert(referral_->key);
    }
  }
  callees.erase(key_);
  for (const PublicKey& key : callees) {
    letters_.push_back({key, Letter::Way::dial, encode_dispatch(call_to(now, key))});
  }
}

void Succession::send_replies(Time now) {
  const bool news = std::exchange(news_, false);
  std::optional<Reply> reply;
  for (auto& [key, caller] : contacts_) {
    const bool asked = std::exchange(caller.unanswered, false);
    if (!asked && !(news && calls(now, caller))) {
      continue;
    }
    if (!reply) {
      reply = {.willing = could_host() && !is_behind(now), .open = open_, .stands = votes_.has_value()};
      if (reign_) {
        reply->claim = {reign_->epoch, reign_->lease.asks_pledges(now), has_lease(now), reign_->serves};
      } else if (const Neighbour* host = leader_ && now < trusts_until_ ? find(*leader_) : nullptr) {
        reply->referral = *host;
      }
    }
    reply->stance = stance(now, &caller.call->stance);
    reply->echo = asked ? std::optional(caller.call->stance.sent) : std::nullopt;
    letters_.push_back({key, Letter::Way::back, encode_dispatch(*reply)});
  }
}

void Succession::resign(Time now) {
  if (std::exchange(over_, true)) {
    return;
  }
  reign_.reset();
  seeking_ = false;
  for (int copy = 0; leader_ && copy < tuning::resignation_copies; ++copy) {
    letters_.push_back({*leader_, Letter::Way::dial, encode_dispatch(call_to(now, *leader_))});
  }
}

}  // namespace pawl::net
