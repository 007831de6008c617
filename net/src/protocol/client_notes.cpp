// A client's part in the lobby and in settling desyncs.
#include <algorithm>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "protocol/client.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

template <class Item>
void add_if_room(std::vector<Item>& items, Item item) {
  if (items.size() < tuning::note_backlog) {
    items.push_back(std::move(item));
  }
}

bool has_room(const std::vector<Testimony>& testimonies) {
  std::size_t bytes = 0;
  for (const Testimony& testimony : testimonies) {
    bytes += testimony.bytes.size();
  }
  return bytes < max_snapshot_bytes;
}

}  // namespace

void Client::read_notes(Lane& lane) {
  while (const std::optional<Bytes> parcel = lane.take()) {
    if (std::optional<Note> note = decode_note(*parcel)) {
      handle(*note);
    } else {
      quit(now_, {.kind = Ending::Kind::invalid_data});
    }
  }
}

void Client::handle(Note& note) {
  if (const auto* change = std::get_if<RosterChange>(&note)) {
    std::optional<Roster> roster = changed(visit_->roster, *change);
    if (!roster) {
      quit(now_, {.kind = Ending::Kind::invalid_data});
      return;
    }
    visit_->roster = *roster;
    roster_ = std::move(*roster);
    ++roster_changes_;
  } else if (const auto* standings = std::get_if<Standings>(&note)) {
    standings_.clear();
    for (std::size_t index = 0; index < std::min(standings->peers.size(), roster_.peers.size()); ++index) {
      standings_[roster_.peers[index].key] = standings->peers[index];
    }
  } else if (auto* chat = std::get_if<Chat>(&note)) {
    add_if_room(chat_, std::move(*chat));
  } else if (const auto* verdict = std::get_if<Verdict>(&note)) {
    wrong_ = wrong_ || verdict->odd == key_;
    donor_ = donor_ || (verdict->wants_snapshot && verdict->witness == key_);
    add_if_room(verdicts_, *verdict);
  } else if (const auto* testimony = std::get_if<Testimony>(&note); testimony != nullptr && has_room(testimonies_)) {
    const std::size_t largest = std::min(tuning::testimony_allowance + 4 * largest_state_, max_snapshot_bytes);
    if (std::optional<Bytes> bytes = expand_snapshot(testimony->bytes, largest)) {
      add_if_room(testimonies_, {testimony->tick, testimony->from, std::move(*bytes)});
    }
  }
}

Standing Client::standing(const PublicKey& key) const {
  const auto found = standings_.find(key);
  return found == standings_.end() ? Standing{} : found->second;
}

void Client::wish(Wish::Kind kind) {
  if (visit_ && visit_->notes.backlog() < tuning::note_backlog) {
    visit_->notes.send(make_parcel(encode_note(Wish{kind})));
  }
}

void Client::set_ready(bool ready) {
  hello_.ready = ready;
  wish(ready ? Wish::Kind::ready : Wish::Kind::not_ready);
}

void Client::set_paused(bool paused) { wish(paused ? Wish::Kind::pause : Wish::Kind::resume); }

bool Client::say(Time now, std::string text) {
  if (text.size() > max_chat_bytes) {
    throw InputError("a line of chat has " + std::to_string(text.size()) + " bytes, and the limit is " +
                     std::to_string(max_chat_bytes));
  }
  if (!visit_ || ending_ || visit_->notes.backlog() >= tuning::note_backlog || !chat_allowance_.take(now)) {
    return false;
  }
  visit_->notes.send(make_parcel(encode_note(Chat{.text = std::move(text)})));
  return true;
}

TickNumber Client::agreed_tick() const {
  TickNumber agreed = agreed_tick_;
  for (const Verdict& verdict : verdicts_) {
    agreed = std::min(agreed, verdict.tick);
  }
  return agreed;
}

void Client::testify(TickNumber tick, ByteView bytes) {
  if (!visit_ || bytes.size() > max_snapshot_bytes || visit_->evidence.backlog() > max_testimony_bytes / chunk_bytes) {
    return;
  }
  largest_state_ = std::max(largest_state_, bytes.size());
  if (Bytes compressed = compress_snapshot(bytes); compressed.size() <= max_testimony_bytes) {
    visit_->evidence.send(make_parcel(encode_note(Testimony{.tick = tick, .bytes = std::move(compressed)})));
  }
}

void Client::offer_snapshot(TickNumber tick, Bytes compressed) {
  if (std::exchange(donor_, false) && visit_->evidence.backlog() <= max_compressed_bytes / chunk_bytes) {
    visit_->evidence.send(make_parcel(encode_note(Donation{tick, std::move(compressed)})));
  }
}

}  // namespace pawl::net
