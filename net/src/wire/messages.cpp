#include "wire/messages.hpp"

#include <type_traits>

#include "wire/parts.hpp"
#include "wire/records.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

using namespace parts;

void put(Bytes& out, Run run) { put_word(out, static_cast<std::uint64_t>(run)); }

void put(Bytes& out, const Build& build) {
  put_number(out, build.physics);
  put_string(out, build.game);
  put_number(out, build.rules);
}

void read(Reader& in, Build& build) {
  build.physics = read_any<std::uint32_t>(in);
  build.game = in.string<std::string>(max_game_name_bytes);
  build.rules = read_any<std::uint32_t>(in);
}

void put(Bytes& out, const Hello& hello) {
  put(out, hello.run);
  put_number(out, hello.attempt);
  put(out, hello.build);
  put_string(out, hello.name);
  put_list(out, hello.guests, put_string<std::string>);
  put_flag(out, hello.spectate);
  put_flag(out, hello.ready);
  put_number(out, hello.port);
  put_flag(out, hello.position.has_value());
  if (hello.position) {
    put_enum(out, hello.position->epoch);
    put_number(out, hello.position->scene);
    put_number(out, hello.position->tick);
  }
}

void read(Reader& in, Hello& hello) {
  hello.run = Run{in.word()};
  hello.attempt = read_any<std::uint32_t>(in);
  read(in, hello.build);
  hello.name = read_name(in);
  hello.guests = read_list(in, max_seats - 1, read_name);
  hello.spectate = in.flag();
  hello.ready = in.flag();
  hello.port = read_any<std::uint16_t>(in);
  if (in.flag()) {
    hello.position = {Epoch{read_any<std::uint32_t>(in)}, read_any<std::uint32_t>(in), in.number(max_number)};
  }
}

void put(Bytes& out, const Refusal& refusal) {
  put(out, refusal.run);
  put(out, refusal.build);
  put_enum(out, refusal.reason);
}

void read(Reader& in, Refusal& refusal) {
  refusal.run = Run{in.word()};
  read(in, refusal.build);
  refusal.reason = in.number(Refusal::Reason::sent_away);
}

void put(Bytes& out, const Settings& settings) {
  put_number(out, settings.tick_rate);
  put_number(out, settings.players);
  put_number(out, settings.player_limit);
  // No match gets beyond max_number.
  put_number(out, settings.last_tick ? std::min(*settings.last_tick, max_number) + 1 : 0);
  put_flag(out, settings.stay_open);
  put_flag(out, settings.strict);
  put_flag(out, settings.bots);
}

void read(Reader& in, Settings& settings) {
  settings.tick_rate = in.number(max_tick_rate);
  in.require(settings.tick_rate > 0);
  settings.players = in.number(std::uint32_t{max_seats});
  settings.player_limit = in.number(std::uint32_t{max_seats});
  if (const TickNumber end = in.number(max_number + 1); end > 0) {
    settings.last_tick = end - 1;
  }
  settings.stay_open = in.flag();
  settings.strict = in.flag();
  settings.bots = in.flag();
}

void put(Bytes& out, const Welcome& welcome) {
  put(out, welcome.run);
  put_number(out, welcome.attempt);
  put_enum(out, welcome.reason);
  put_list(out, welcome.seats, put_enum<Seat>);
  put_number(out, welcome.scene);
  put(out, welcome.settings);
  put_number(out, welcome.tick);
  put_seats(out, welcome.seated);
  put_number(out, welcome.open_tick);
  put_number(out, welcome.snapshot_bytes);
}

void read(Reader& in, Welcome& welcome) {
  welcome.run = Run{in.word()};
  welcome.attempt = read_any<std::uint32_t>(in);
  welcome.reason = in.number(Welcome::Reason::next_scene);
  welcome.seats = read_list(in, max_seats, read_seat);
  in.require(to_seats(welcome.seats).count() == welcome.seats.size());
  welcome.scene = read_any<std::uint32_t>(in);
  read(in, welcome.settings);
  welcome.tick = in.number(max_number);
  welcome.seated = read_seats(in);
  welcome.open_tick = in.number(max_number);
  welcome.snapshot_bytes = in.number(max_compressed_bytes);
}

void put(Bytes& out, const Chunk& chunk) {
  put_enum(out, chunk.lane);
  put_number(out, chunk.number);
  put_flag(out, chunk.last);
  put_string(out, chunk.bytes);
}

void read(Reader& in, Chunk& chunk) {
  chunk.lane = in.number(LaneId::snapshot);
  chunk.number = in.number(max_number);
  chunk.last = in.flag();
  chunk.bytes = in.string<Bytes>(chunk_bytes);
  in.require(chunk.last || chunk.bytes.size() == chunk_bytes);
}

void put(Bytes& out, const Receipt& receipt) {
  put_number(out, receipt.next);
  put_string(out, receipt.later);
}

void read(Reader& in, Receipt& receipt) {
  receipt.next = in.number(max_number);
  receipt.later = in.string<Bytes>(max_receipt_bytes);
}

void put(Bytes& out, const ChunkReceipt& receipt) {
  put_enum(out, receipt.lane);
  put(out, receipt.receipt);
}

void read(Reader& in, ChunkReceipt& receipt) {
  receipt.lane = in.number(LaneId::snapshot);
  read(in, receipt.receipt);
}

void put(Bytes& out, const Stamp& stamp) {
  put_time(out, stamp.sent);
  put_time(out, stamp.echo ? *stamp.echo + Duration(1) : Duration(0));
  put_time(out, stamp.held);
}

void read(Reader& in, Stamp& stamp) {
  stamp.sent = read_time(in);
  if (const Time echo = read_time(in); echo > Duration(0)) {
    stamp.echo = echo - Duration(1);
  }
  stamp.held = read_time(in);
}

void put(Bytes& out, const Report& report) {
  put(out, report.stamp);
  put_time(out, report.step_time);
  put_number(out, report.backlog);
  put(out, report.pieces);
}

void read(Reader& in, Report& report) {
  read(in, report.stamp);
  report.step_time = read_time(in);
  report.backlog = in.number(max_number);
  read(in, report.pieces);
  read_records(in, report);
}

void put(Bytes& out, const Status& status) {
  put_enum(out, status.phase);
  put_number(out, status.missing_players);
  put_number(out, status.open_tick);
  put_number(out, status.unsettled);
  put_signed(out, status.margin.count());
  put_time(out, status.slipped);
}

void read(Reader& in, Status& status) {
  status.phase = in.number(Phase::stopped);
  status.missing_players = in.number(std::uint32_t{max_seats});
  status.open_tick = in.number(max_number);
  status.unsettled = in.number(status.open_tick + 1);
  status.margin = Duration(in.signed_number(max_time.count()));
  status.slipped = read_time(in);
}

void put(Bytes& out, const Update& update) {
  put(out, update.stamp);
  put(out, update.status);
  put(out, update.intents);
  put(out, update.hashes);
}

void read(Reader& in, Update& update) {
  read(in, update.stamp);
  read(in, update.status);
  read(in, update.intents);
  read(in, update.hashes);
  read_records(in, update);
}

void put(Bytes& out, const Goodbye& goodbye) {
  put(out, goodbye.run);
  put_enum(out, goodbye.reason);
  put_number(out, goodbye.tick);
}

void read(Reader& in, Goodbye& goodbye) {
  goodbye.run = Run{in.word()};
  goodbye.reason = in.number(Goodbye::Reason::kicked);
  goodbye.tick = in.number(max_number);
}

void put(Bytes& /*out*/, const Forgotten& /*forgotten*/) {}
void read(Reader& /*in*/, Forgotten& /*forgotten*/) {}

}  // namespace

std::vector<Bytes> encode(const Header& header, const Message& message) {
  Bytes start;
  put_number(start, message.index());
  put_enum(start, header.epoch);
  put_number(start, header.visit);
  put_number(start, header.feed);
  return std::visit(
      [&]<class Body>(const Body& body) {
        put(start, body);
        if constexpr (std::is_same_v<Body, Report> || std::is_same_v<Body, Update>) {
          return pack_records(start, body);
        } else {
          return std::vector<Bytes>{start};
        }
      },
      message);
}

std::optional<Envelope> decode(ByteView datagram) {
  Reader in(datagram);
  in.require(datagram.size() <= max_payload_bytes);
  const std::size_t kind = in.number(std::variant_size_v<Message> - 1);
  std::optional<Envelope> envelope = Envelope{
      .header = {Epoch{read_any<std::uint32_t>(in)}, read_any<std::uint32_t>(in), read_any<std::uint32_t>(in)}};
  read_alternative(kind, envelope->message, [&](auto& body) { read(in, body); });
  if (!in.ok() || !in.at_end()) {
    envelope.reset();
  }
  return envelope;
}

}  // namespace pawl::net
