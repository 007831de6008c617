// Comparing hashes, voting on a difference, and passing the evidence between its parties.
#include <algorithm>

#include "protocol/host.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

/// The votes on one state.
struct Ballot {
  struct Side {
    std::uint32_t votes = 0;
    /// The voter nearest to the host.
    PublicKey witness{};
    Duration round_trip = max_time;
  };

  std::uint32_t for_host = 1;
  std::uint32_t against_host = 0;
  std::uint32_t undecided = 0;
  /// The largest group that agrees on another hash.
  Side rival{};
  Hash rival_hash{};
};

bool differs_at(const Member& member, TickNumber tick) {
  return member.in_step() && member.feeder()->next_state() == tick && member.feeder()->next_hash();
}

/// All hashes before this tick have been compared, and so have all of this tick that equal the host's.
Ballot count_votes(const std::map<PublicKey, Member>& members, TickNumber tick) {
  Ballot ballot;
  std::map<Hash, Ballot::Side> sides;
  for (const auto& [key, member] : members) {
    if (member.link().local() || member.seats().none() || !member.in_step() || member.feeder()->welcome().tick > tick) {
      continue;
    }
    if (!differs_at(member, tick)) {
      ++(member.feeder()->next_state() > tick ? ballot.for_host : ballot.undecided);
      continue;
    }
    const Hash hash = member.feeder()->next_hash().value();
    Ballot::Side& side = sides[hash];
    ++side.votes;
    ++ballot.against_host;
    if (member.link().round_trip() < side.round_trip) {
      side = {side.votes, key, member.link().round_trip()};
    }
    if (side.votes > ballot.rival.votes) {
      ballot.rival = side;
      ballot.rival_hash = hash;
    }
  }
  return ballot;
}

}  // namespace

void Host::compare_hashes(Time now) {
  Member* own = find(key_);
  if (own != nullptr && own->feeder() != nullptr) {
    for (Feeder& feeder = *own->feeder(); feeder.next_hash(); feeder.pass_hash()) {
      ledger_.add(feeder.next_hash().value());
    }
  }
  if (own != nullptr && !own->in_step()) {
    return;
  }
  std::optional<TickNumber> dispute;
  for (auto& [key, member] : members_) {
    if (!member.in_step()) {
      continue;
    }
    // States from before a hand-over or the host's own repair have nothing to be compared with.
    for (Feeder& feeder = *member.feeder(); feeder.next_hash() && feeder.next_state() < ledger_.end();
         feeder.pass_hash()) {
      const TickNumber state = feeder.next_state();
      if (state >= ledger_.first() && feeder.next_hash() != ledger_.at(state)) {
        dispute = std::min(dispute.value_or(state), state);
        break;
      }
    }
  }
  disputed_since_ = dispute ? std::optional(disputed_since_.value_or(now)) : std::nullopt;
  if (dispute) {
    judge(now, *dispute);
  }
}

Duration Host::voting_time() const { return tuning::voting_time + 2 * longest_round_trip(); }

void Host::judge(Time now, TickNumber tick) {
  const Ballot ballot = count_votes(members_, tick);
  const std::uint32_t cast = ballot.for_host + ballot.against_host;
  const bool certain =
      ballot.undecided == 0 || 2 * std::max(ballot.for_host, ballot.rival.votes) > cast + ballot.undecided;
  if (!certain && now < disputed_since_.value_or(now) + voting_time()) {
    return;
  }
  // The own client goes at the end, and there is then nothing left to repair.
  const bool outvoted = 2 * ballot.rival.votes > cast && find(key_) != nullptr;
  const std::uint32_t votes = outvoted ? ballot.rival.votes : ballot.for_host;
  Verdict verdict{.tick = tick,
                  .witness = outvoted ? ballot.rival.witness : key_,
                  .votes_for_witness = votes,
                  .votes_against = cast - votes,
                  .tie = 2 * votes <= cast};
  for (const auto& [key, member] : members_) {
    const bool differs = differs_at(member, tick);
    const bool with_host =
        member.in_step() && member.feeder()->welcome().tick <= tick && member.feeder()->next_state() > tick;
    if (outvoted ? with_host || (differs && member.feeder()->next_hash() != ballot.rival_hash) : differs) {
      verdict.odd = key;
      convict(now, verdict);
    }
  }
  disputed_since_ = now;  // It ends with the next comparison, unless a later state is disputed too.
}

void Host::convict(Time now, Verdict verdict) {
  Member& odd = members_.at(verdict.odd);
  verdict.repair = odd.may_be_repaired(now);
  if (verdict.odd == key_) {
    snapshot_.reset();
    verdict.wants_snapshot = verdict.repair;
    if (verdict.repair) {
      donor_ = Donor{verdict.witness};
    }
  }
  odd.tell_verdict(now, verdict, true);
  if (Member* witness = find(verdict.witness); witness != nullptr && (verdict.odd == key_ || hearings_.take(now))) {
    witness->tell_verdict(now, verdict, false);
    relays_.push_back({verdict.tick, verdict.odd, verdict.witness, now});
    relays_.push_back({verdict.tick, verdict.witness, verdict.odd, now});
  }
}

void Host::relay(const PublicKey& from, Testimony testimony) {
  const auto awaits = [&, tick = testimony.tick](const Relay& way) { return way.from == from && way.tick == tick; };
  testimony.from = from;
  const Parcel parcel = make_parcel(encode_note(std::move(testimony)));
  for (const Relay& way : relays_) {
    Member* listener = awaits(way) ? find(way.to) : nullptr;
    if (listener != nullptr && listener->evidence().backlog() < max_testimony_bytes / chunk_bytes) {
      listener->evidence().send(parcel);
    }
  }
  std::erase_if(relays_, awaits);
}

void Host::repair_from(const PublicKey& from, Donation donation) {
  if (donor_ && donor_->key == from && log_.reaches(donation.tick) && find(key_) != nullptr) {
    start_feed(key_, donation.tick, make_parcel(std::move(donation.compressed)));
  }
}

void Host::review_evidence(Time now) {
  std::erase_if(relays_, [&](const Relay& way) {
    return now - way.since > tuning::evidence_patience || find(way.from) == nullptr || find(way.to) == nullptr;
  });
  review_donor(now);
  for (auto& [key, member] : members_) {
    const bool awaited =
        std::any_of(relays_.begin(), relays_.end(), [&from = key](const Relay& way) { return way.from == from; });
    const std::size_t testimony = awaited ? max_testimony_bytes + tuning::note_overhead : 0;
    const bool donor = donor_ && donor_->key == key;
    member.evidence().set_largest_parcel(donor ? max_compressed_bytes + tuning::note_overhead : testimony);
  }
}

// Without its donor the host starts again from its own state, and the next vote finds another.
void Host::review_donor(Time now) {
  if (!donor_) {
    return;
  }
  const Member* member = find(donor_->key);
  if (member != nullptr) {
    const std::size_t arrived = member->evidence().arrived_bytes();
    if (std::exchange(donor_->bytes_seen, arrived) != arrived) {
      donor_->silence.feed();
    }
  }
  const bool gone = member == nullptr || member->last_verdict() < member->greeted_at();
  if (gone || donor_->silence.expired(now, tuning::evidence_linger + 4 * member->link().receipt_time())) {
    donor_.reset();
    if (Member* own = find(key_)) {
      own->set_want(Welcome::Reason::repair);
    }
  }
}

bool Host::exchanging_evidence(Time now, const PublicKey& key) const {
  const Member* member = find(key);
  const std::optional<Time> verdict = member != nullptr ? member->last_verdict() : std::nullopt;
  if (!verdict || now > *verdict + tuning::evidence_linger + 4 * longest_round_trip()) {
    return false;
  }
  // The own client stays for the others too: a host that is beyond repair takes the relaying with it.
  const auto concerns = [&](const PublicKey& party) { return party == key || key == key_; };
  return std::any_of(relays_.begin(), relays_.end(),
                     [&](const Relay& way) { return concerns(way.from) || concerns(way.to); }) ||
         std::any_of(members_.begin(), members_.end(), [&](const auto& entry) {
           return concerns(entry.first) && !entry.second.dismissed() && entry.second.evidence().backlog() > 0;
         });
}

TickNumber Host::first_unsettled(bool everybody) const {
  TickNumber first = std::min(ledger_.end(), open_tick() + 1);
  for (const auto& [key, member] : members_) {
    if (member.in_step() && (everybody || member.seats().any())) {
      first = std::min(first, member.feeder()->next_state());
    }
  }
  for (const Relay& way : relays_) {
    first = std::min(first, way.tick);
  }
  return first;
}

}  // namespace pawl::net
