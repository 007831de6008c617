#include "succession/hand_over.hpp"

#include <algorithm>
#include <utility>

#include "pawl/sim/error.hpp"
#include "secure/random_word.hpp"
#include "succession/succession.hpp"
#include "succession/succession_tuning.hpp"

namespace pawl::net {
namespace {

/// The player after this key, in a ring. So hardly any two probe each other, which would open both their routers.
std::optional<PublicKey> next_player(const std::vector<Neighbour>& roster, const PublicKey& own) {
  const auto distance = [&](const PublicKey& key) { return std::pair(key < own, key); };
  std::optional<PublicKey> next;
  for (const Neighbour& member : roster) {
    if (member.plays && member.key != own && (!next || distance(member.key) < distance(*next))) {
      next = member.key;
    }
  }
  return next;
}

}  // namespace

HandOver::HandOver(SecureTransport& transport, TickLog& log)
    : transport_(transport), succession_(std::make_unique<Succession>(transport.public_key(), random_word(), log)) {}

HandOver::~HandOver() = default;

void HandOver::host(Time now, Epoch epoch) { succession_->host(now, epoch); }

void HandOver::join(PeerId host) { first_link_ = host; }

void HandOver::set_roster(std::vector<Neighbour> roster) { succession_->set_roster(std::move(roster)); }

bool HandOver::owns(ByteView payload) {
  return !payload.empty() && payload.front() >= first_succession_kind && payload.front() < 2 * first_succession_kind;
}

void HandOver::receive(Time now, const Datagram& datagram) {
  const std::optional<PublicKey> key = transport_.public_key_of(datagram.peer);
  if (over_ || !key ||
      (links_.size() >= tuning::most_contacts && !links_.contains(*key) && succession_->find(*key) == nullptr)) {
    return;
  }
  Links& links = links_[*key];
  links.used = now;
  const bool dialled_here = datagram.peer == links.dialled;
  if (!dialled_here) {
    links.accepted = datagram.peer;
    if (!links.ever_dialled) {
      succession_->note_open();
    }
  }
  succession_->receive(now, *key, dialled_here ? Letter::Way::back : Letter::Way::dial, datagram.bytes);
}

std::vector<HandOver::Change> HandOver::update(Time now) {
  if (over_) {
    return {};
  }
  if (const std::optional<PublicKey> key = first_link_ ? transport_.public_key_of(*first_link_) : std::nullopt) {
    host_ = key;
    links_[*key] = {.dialled = std::exchange(first_link_, std::nullopt), .ever_dialled = true, .used = now};
    succession_->join(*key);
  }
  succession_->update(now);
  send_letters(now);
  std::vector<Change> changes = succession_->take_changes();
  for (Change& change : changes) {
    if (auto* follow = std::get_if<Follow>(&change)) {
      host_ = follow->host;
      follow->peer = dial(now, follow->host).value_or(PeerId{});
      follow->address = transport_.address_of(follow->peer);
    } else if (std::holds_alternative<TakeOver>(change)) {
      host_.reset();
    } else if (std::holds_alternative<GiveUp>(change)) {
      over_ = true;
    }
  }
  if (now >= next_chores_) {
    next_chores_ = now + tuning::probe_gap;
    probe(now);
    forget_idle_links(now);
  }
  return changes;
}

Time HandOver::next_update() const { return over_ ? Time::max() : succession_->next_update(); }

void HandOver::leave(Time now) {
  over_ = true;
  succession_->resign(now);
  send_letters(now);
}

bool HandOver::may_close(Time now) const { return succession_->may_close(now); }

bool HandOver::seeking() const { return succession_->seeking(); }

MatchId HandOver::match() const { return succession_->match(); }

std::optional<PeerId> HandOver::dial(Time now, const PublicKey& key) {
  Links& links = links_[key];
  links.used = now;
  const Neighbour* member = key == host_ && links.dialled ? nullptr : succession_->find(key);
  if (member == nullptr || member->address.host.empty()) {
    return links.dialled;
  }
  if (links.dialled && links.address != member->address) {
    transport_.drop(*std::exchange(links.dialled, std::nullopt));  // It has come back elsewhere.
  }
  if (!links.dialled) {
    try {
      links.dialled = transport_.connect(member->address, key);
    } catch (const NetworkError&) {
      return std::nullopt;  // The same as a peer that does not answer.
    }
    links.address = member->address;
    links.ever_dialled = true;
  }
  return links.dialled;
}

void HandOver::send_letters(Time now) {
  std::vector<Datagram> datagrams;
  for (Letter& letter : succession_->take_letters()) {
    const std::optional<PeerId> link =
        letter.way == Letter::Way::dial ? dial(now, letter.to) : links_[letter.to].accepted;
    if (link) {
      datagrams.push_back({*link, std::move(letter.bytes)});
    }
  }
  if (!datagrams.empty()) {
    transport_.send(datagrams);
  }
}

// Shows one player whether it can be reached by a peer that it has not dialled.
void HandOver::probe(Time now) {
  const std::optional<PublicKey> next = next_player(succession_->roster(), transport_.public_key());
  if (std::exchange(probed_, next) != next) {
    probes_left_ = next && next != host_ && !links_[*next].accepted ? tuning::probe_count : 0;
  }
  if (probes_left_ > 0) {
    --probes_left_;
    if (const std::optional<PeerId> link = dial(now, *next)) {
      const Datagram datagram{*link, encode_dispatch(Probe{})};
      transport_.send({&datagram, 1});
    }
  }
}

void HandOver::forget_idle_links(Time now) {
  for (auto entry = links_.begin(); entry != links_.end();) {
    auto& [key, links] = *entry;
    const bool idle = key != host_ && now > links.used + tuning::contact_memory;
    if (idle && links.dialled) {
      transport_.drop(*std::exchange(links.dialled, std::nullopt));
    }
    entry = idle && succession_->find(key) == nullptr ? links_.erase(entry) : std::next(entry);
  }
}

}  // namespace pawl::net
