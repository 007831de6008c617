#include "match/desync/inquiries.hpp"

#include <algorithm>
#include <utility>

namespace pawl::net {
namespace {

DesyncCase::Party party_of(const Roster& roster, const PublicKey& key) {
  const RosterEntry* entry = roster.find(key);
  if (entry == nullptr) {
    return {};
  }
  return {.name = entry->name,
          .seat = entry->players.empty() ? std::nullopt : std::optional(entry->players.front().seat),
          .hosting = entry->hosting};
}

}  // namespace

void Inquiries::update(Time now, Client& client, Confirmed& confirmed, Events& events) {
  std::optional<TickNumber> shown;
  Evidence own;
  for (const Verdict& verdict : client.take_verdicts()) {
    if (std::exchange(shown, verdict.tick) != verdict.tick) {
      own = confirmed.evidence(verdict.tick);
      client.testify(verdict.tick, encode_evidence(own));
    }
    if (verdict.odd == client.key()) {
      confirmed.disown(verdict.tick);
    } else if (!own.repeats.value_or(true)) {
      confirmed.keep_fault(verdict.tick);
    }
    if (open_.size() == tuning::most_open_reports) {
      close_oldest(events);
    }
    open(now, client, verdict, own);
    open_.back().desync.game = confirmed.simulation()->game().identity();
  }
  for (const Testimony& testimony : client.take_testimonies()) {
    hear(testimony, events);
  }
  while (!open_.empty() && open_.front().deadline <= now) {
    close_oldest(events);
  }
}

void Inquiries::open(Time now, const Client& client, const Verdict& verdict, const Evidence& own) {
  const bool odd = verdict.odd == client.key();
  DesyncCase desync{.tick = verdict.tick,
                    .odd = party_of(client.roster(), verdict.odd),
                    .witness = party_of(client.roster(), verdict.witness),
                    .odd_is_local = odd,
                    .votes_for = verdict.votes_for_witness,
                    .votes_against = verdict.votes_against,
                    .tie = verdict.tie};
  (odd ? desync.odd : desync.witness).evidence = own;
  open_.push_back({std::move(desync), odd ? verdict.witness : verdict.odd, now + tuning::evidence_wait});
}

void Inquiries::hear(const Testimony& testimony, Events& events) {
  const auto inquiry = std::ranges::find_if(
      open_, [&](const Inquiry& each) { return each.desync.tick == testimony.tick && each.other == testimony.from; });
  if (inquiry != open_.end()) {
    DesyncCase& desync = inquiry->desync;
    (desync.odd_is_local ? desync.witness : desync.odd).evidence = decode_evidence(testimony.bytes);
    events.emplace_back(report(desync, folder_));
    open_.erase(inquiry);
  }
}

void Inquiries::close_oldest(Events& events) {
  events.emplace_back(report(open_.front().desync, folder_));
  open_.pop_front();
}

void Inquiries::close_all(Events& events) {
  while (!open_.empty()) {
    close_oldest(events);
  }
}

bool Inquiries::own_is_open() const {
  return std::ranges::any_of(open_, [](const Inquiry& inquiry) { return inquiry.desync.odd_is_local; });
}

}  // namespace pawl::net
