#include "succession/lease.hpp"

#include <algorithm>
#include <utility>

#include "succession/succession_tuning.hpp"

namespace pawl::net {

Lease::Lease(Time now, VoterId own, const Electorate& electorate, std::optional<VoterId> former_host)
    : own_(own), asks_until_(now + tuning::pledge_asking_grace) {
  for (const Voter& voter : electorate.voters) {
    if (voter.id != own) {
      backers_[voter.id] = {.hears_until = now, .replaced = voter.id == former_host};
    }
  }
}

void Lease::hear(Time now, const PublicKey& key, VoterId id, bool plays, const Call& call,
                 const Electorate& electorate) {
  if (!backers_.contains(id) && (!plays || backers_.size() >= tuning::most_contacts)) {
    return;
  }
  Backer& backer = backers_[id];
  if (!backer.key || backer.replaced) {
    // A key has one vote, however many runs it shows.
    for (auto other = backers_.begin(); other != backers_.end();) {
      const bool earlier_run = other->first != id && other->second.key == key;
      other->second.replaced = other->second.replaced || earlier_run;
      other = earlier_run && !electorate.has(other->first) ? backers_.erase(other) : std::next(other);
    }
    backer.key = key;
  }
  if (!call.pledge || call.pledge->echo > now) {
    return;
  }
  const Pledge& pledge = *call.pledge;
  // The pledge began no earlier than the Reply was sent.
  const Time until = pledge.echo + pledge.length - pledge.length / tuning::pledge_drift_parts;
  backer.hears_until = std::max(backer.hears_until, until);
  backer.pledge = pledge.length;
  backer.replaced = false;
  if (!pledge.spent && call.stance.edition.term == electorate.edition.term) {
    backer.bound_until = std::max(backer.bound_until, pledge.binding ? until : Time{});
    backer.edition = std::max(backer.edition, call.stance.edition);
    backer.resigned = backer.resigned || call.resigns;
  }
}

bool Lease::held(Time now, const Electorate& electorate) const {
  return half(electorate, [&](const Backer& backer) { return now < backer.bound_until; });
}

Duration Lease::longest_pledge() const {
  Duration longest = tuning::shortest_pledge;
  for (const auto& [id, backer] : backers_) {
    longest = std::max(longest, backer.pledge);
  }
  return longest;
}

bool Lease::keeps_vote(Time now, VoterId id, std::span<const Neighbour> roster) const {
  if (id == own_) {
    return true;
  }
  const Backer& backer = backers_.at(id);
  const auto listed = [&](const Neighbour& member) { return member.key == backer.key; };
  const Duration absence = now - backer.hears_until;
  return !backer.resigned && !backer.replaced && absence < tuning::voter_absence &&
         (absence < tuning::unlisted_voter_absence || !backer.key || std::any_of(roster.begin(), roster.end(), listed));
}

Electorate Lease::proposal(Time now, const Electorate& electorate, std::span<const Neighbour> roster) const {
  Electorate next = electorate;
  if (electorate.changing()) {
    std::erase_if(next.voters, [](const Voter& voter) { return !voter.in_new; });
    for (Voter& voter : next.voters) {
      voter.in_old = true;
    }
    return next;
  }
  for (Voter& voter : next.voters) {
    voter.in_new = keeps_vote(now, voter.id, roster);
  }
  // In the roster's order, since ids are random.
  for (const Neighbour& member : roster) {
    for (const auto& [id, backer] : backers_) {
      if (now < backer.bound_until && backer.key == member.key && member.plays && !electorate.has(id) &&
          keeps_vote(now, id, roster) && next.voters.size() < tuning::most_voters) {
        next.voters.push_back({.id = id, .in_old = false});
      }
    }
  }
  return next;
}

bool Lease::review(Time now, Electorate& electorate, std::span<const Neighbour> roster) {
  if (now < next_review_) {
    return false;
  }
  next_review_ = now + tuning::call_gap;
  if (half(electorate, [&](const Backer& backer) { return now < backer.hears_until; })) {
    asks_until_ = now + tuning::pledge_asking_grace;
  }
  std::erase_if(backers_, [&](const auto& entry) {
    return now > entry.second.hears_until + tuning::contact_memory && !electorate.has(entry.first);
  });
  // Those who have this edition refuse a candidate with an older one, so half of them put all older ones out of use.
  if (!held(now, electorate) ||
      !half(electorate, [&](const Backer& backer) { return backer.edition == electorate.edition; })) {
    return false;
  }
  Electorate next = proposal(now, electorate, roster);
  if (next == electorate || !held(now, next)) {
    return false;
  }
  ++next.edition.number;
  electorate = std::move(next);
  return true;
}

}  // namespace pawl::net
