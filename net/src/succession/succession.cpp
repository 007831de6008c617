// Calling and replying.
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

void Succession::handle(Time now, const PublicKey& from, const LogRequest& request) {
  if ((from == leader_ || from == choice_) && seeking_ && now >= next_log_answer_) {
    next_log_answer_ = now + tuning::call_gap / 2;
    for (LogPart& part : answer(request, log_)) {
      letters_.push_back({from, Letter::Way::dial, encode_dispatch(std::move(part))});
    }
  }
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
