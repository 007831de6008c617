#include "wire/notes.hpp"

#include "wire/parts.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

using namespace parts;

constexpr std::uint32_t max_votes = max_seats + 1;

void put_player(Bytes& out, const Player& player) {
  put_enum(out, player.seat);
  put_string(out, player.name);
}

Player read_player(Reader& in) { return {read_seat(in), read_name(in)}; }

using EntryChange = std::variant<std::size_t, RosterEntry>;

void put_entry(Bytes& out, const EntryChange& change) {
  if (const auto* place = std::get_if<std::size_t>(&change)) {
    put_number(out, *place + 1);
    return;
  }
  const auto& entry = std::get<RosterEntry>(change);
  put_number(out, 0);
  put_key(out, entry.key);
  put_string(out, entry.name);
  put_string(out, entry.address.host);
  put_number(out, entry.address.port);
  put_number(out, entry.seen_port);
  put_list(out, entry.players, put_player);
  put_enum(out, entry.presence);
  put_flag(out, entry.ready);
  put_flag(out, entry.hosting);
}

EntryChange read_entry(Reader& in) {
  if (const std::size_t place = in.number(max_roster_peers); place > 0) {
    return place - 1;
  }
  RosterEntry entry{.key = read_key(in),
                    .name = read_name(in),
                    .address = {in.string<std::string>(max_numeric_host_bytes), read_any<std::uint16_t>(in)},
                    .seen_port = read_any<std::uint16_t>(in),
                    .players = read_list(in, max_seats, read_player),
                    .presence = in.number(Presence::lapsed),
                    .ready = in.flag(),
                    .hosting = in.flag()};
  in.require(is_numeric_host(entry.address.host));
  return entry;
}

void put(Bytes& out, const RosterChange& change) {
  put_list(out, change.peers, put_entry);
  put_flag(out, change.kicked.has_value());
  if (change.kicked) {
    put_list(out, *change.kicked, put_key);
  }
  put_seats(out, change.bot_seats);
  put_flag(out, change.paused);
}

void read(Reader& in, RosterChange& change) {
  change.peers = read_list(in, max_roster_peers, read_entry);
  if (in.flag()) {
    change.kicked = read_list(in, max_kicked, read_key);
  }
  change.bot_seats = read_seats(in);
  change.paused = in.flag();
}

void put_standing(Bytes& out, const Standing& standing) {
  put_time(out, standing.round_trip);
  put_time(out, standing.step_time);
  put_number(out, standing.backlog);
  put_number(out, standing.behind);
  put_number(out, standing.late_percent);
  put_enum(out, standing.lag);
}

Standing read_standing(Reader& in) {
  return {.round_trip = read_time(in),
          .step_time = read_time(in),
          .backlog = in.number(max_number),
          .behind = in.number(max_number),
          .late_percent = in.number(std::uint32_t{100}),
          .lag = in.number(Lag::cpu)};
}

void put(Bytes& out, const Standings& standings) { put_list(out, standings.peers, put_standing); }
void read(Reader& in, Standings& standings) { standings.peers = read_list(in, max_roster_peers, read_standing); }

void put(Bytes& out, const Chat& chat) {
  put_key(out, chat.key);
  put_string(out, chat.name);
  put_string(out, chat.text);
}

void read(Reader& in, Chat& chat) { chat = {read_key(in), read_name(in), in.string<std::string>(max_chat_bytes)}; }

void put(Bytes& out, const Wish& wish) { put_enum(out, wish.kind); }
void read(Reader& in, Wish& wish) { wish.kind = in.number(Wish::Kind::resume); }

void put(Bytes& out, const Verdict& verdict) {
  put_number(out, verdict.tick);
  put_key(out, verdict.odd);
  put_key(out, verdict.witness);
  put_number(out, verdict.votes_for_witness);
  put_number(out, verdict.votes_against);
  put_flag(out, verdict.tie);
  put_flag(out, verdict.repair);
  put_flag(out, verdict.wants_snapshot);
}

void read(Reader& in, Verdict& verdict) {
  verdict = {.tick = in.number(max_number),
             .odd = read_key(in),
             .witness = read_key(in),
             .votes_for_witness = in.number(max_votes),
             .votes_against = in.number(max_votes),
             .tie = in.flag(),
             .repair = in.flag(),
             .wants_snapshot = in.flag()};
}

void put(Bytes& out, const Testimony& testimony) {
  put_number(out, testimony.tick);
  put_key(out, testimony.from);
  put_string(out, testimony.bytes);
}

void read(Reader& in, Testimony& testimony) {
  testimony = {in.number(max_number), read_key(in), in.string<Bytes>(max_testimony_bytes)};
}

void put(Bytes& out, const Donation& donation) {
  put_number(out, donation.tick);
  put_string(out, donation.compressed);
}

void read(Reader& in, Donation& donation) {
  donation = {in.number(max_number), in.string<Bytes>(max_compressed_bytes)};
  in.require(!donation.compressed.empty());
}

}  // namespace

RosterChange difference(const Roster& before, const Roster& after) {
  RosterChange change{.bot_seats = after.bot_seats, .paused = after.paused};
  change.peers.reserve(after.peers.size());
  auto rest = before.peers.begin();
  for (const RosterEntry& entry : after.peers) {
    // Entries keep their order, so the search seldom goes far.
    if (const auto same = std::find(rest, before.peers.end(), entry); same != before.peers.end()) {
      rest = same + 1;
      change.peers.emplace_back(static_cast<std::size_t>(same - before.peers.begin()));
    } else {
      change.peers.emplace_back(entry);
    }
  }
  if (before.kicked != after.kicked) {
    change.kicked = after.kicked;
  }
  return change;
}

std::optional<Roster> changed(const Roster& before, const RosterChange& change) {
  Roster after{.kicked = change.kicked.value_or(before.kicked), .bot_seats = change.bot_seats, .paused = change.paused};
  Seats taken;
  for (const EntryChange& item : change.peers) {
    const auto* place = std::get_if<std::size_t>(&item);
    if (place != nullptr && *place >= before.peers.size()) {
      return std::nullopt;
    }
    const RosterEntry& entry = place != nullptr ? before.peers[*place] : std::get<RosterEntry>(item);
    const std::size_t expected = taken.count() + entry.players.size();
    taken |= entry.seats();
    if (taken.count() != expected || after.find(entry.key) != nullptr) {
      return std::nullopt;
    }
    after.peers.push_back(entry);
  }
  return after;
}

Bytes encode_note(const Note& note) {
  Bytes parcel;
  put_number(parcel, note.index());
  std::visit([&](const auto& body) { put(parcel, body); }, note);
  return parcel;
}

std::optional<Note> decode_note(ByteView parcel) {
  Reader in(parcel);
  std::optional<Note> note = Note{};
  read_alternative(in.number(std::variant_size_v<Note> - 1), *note, [&](auto& body) { read(in, body); });
  if (!in.ok() || !in.at_end()) {
    note.reset();
  }
  return note;
}

}  // namespace pawl::net
