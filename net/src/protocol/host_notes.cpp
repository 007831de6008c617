// The host's part in the lobby: wishes and chat in, roster and standings out.
#include "protocol/host.hpp"

namespace pawl::net {

void Host::read_notes(Time now, const PublicKey& key, Member& member) {
  while (std::optional<Note> note = member.take_note()) {
    if (const auto* wish = std::get_if<Wish>(&*note)) {
      grant(now, key, wish->kind);
    } else if (auto* chat = std::get_if<Chat>(&*note); chat != nullptr && member.may_chat(now)) {
      const Parcel line = make_parcel(encode_note(Chat{key, roster().find(key)->name, std::move(chat->text)}));
      for (auto& [other, listener] : members_) {
        listener.tell(line);
      }
    } else if (auto* testimony = std::get_if<Testimony>(&*note)) {
      relay(key, std::move(*testimony));
    } else if (auto* donation = std::get_if<Donation>(&*note)) {
      repair_from(key, std::move(*donation));
    }
  }
}

void Host::grant(Time now, const PublicKey& key, Wish::Kind wish) {
  if (wish == Wish::Kind::ready || wish == Wish::Kind::not_ready) {
    seating_.set_ready(key, wish == Wish::Kind::ready);
  } else if (key == key_ || members_.at(key).seats().any()) {
    if (wish == Wish::Kind::resume && roster().paused) {
      resume_at_ = now + tuning::roster_gap + countdown();
    }
    seating_.set_paused(wish == Wish::Kind::pause);
  }
}

void Host::publish(Time now) {
  const std::shared_ptr<const Roster> published = seating_.published();
  Parcel standings;
  if (now >= next_standings_) {
    next_standings_ = now + tuning::standings_gap;
    Standings all;
    all.peers.reserve(published->peers.size());
    for (const RosterEntry& entry : published->peers) {
      Member* member = find(entry.key);
      all.peers.push_back(member != nullptr ? member->take_standing(open_tick()) : Standing{.lag = Lag::network});
    }
    standings = make_parcel(encode_note(all));
  }
  for (auto& [key, member] : members_) {
    if (member.tell_roster(now, published) && standings) {
      member.tell(standings);
    }
  }
}

}  // namespace pawl::net
