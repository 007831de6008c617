#include "wire/messages.hpp"

#include <limits>
#include <type_traits>

#include "wire/records.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

constexpr std::uint32_t any_32_bits = std::numeric_limits<std::uint32_t>::max();

void put_time(Bytes& out, Duration time) { put_number(out, static_cast<std::uint64_t>(time.count())); }
Duration read_time(Reader& in) { return Duration(in.number(max_time.count())); }

void put(Bytes& out, const Build& build) {
  put_number(out, build.protocol);
  put_number(out, build.physics);
  put_string(out, build.game);
  put_number(out, build.rules);
}

void read(Reader& in, Build& build) {
  build.protocol = in.number(any_32_bits);
  build.physics = in.number(any_32_bits);
  build.game = in.string<std::string>(max_game_name_bytes);
  build.rules = in.number(any_32_bits);
}

/// Another version may go on in any way after its Build.
bool skip_if_foreign(Reader& in, const Build& build) {
  if (build.protocol != protocol_version) {
    in.take_rest();
  }
  return build.protocol != protocol_version;
}

void put(Bytes& out, const Hello& hello) {
  put(out, hello.build);
  put_string(out, hello.name);
  put_number(out, hello.spectate ? 1 : 0);
}

void read(Reader& in, Hello& hello) {
  read(in, hello.build);
  if (!skip_if_foreign(in, hello.build)) {
    hello.name = in.string<std::string>(max_name_bytes);
    hello.spectate = in.flag();
  }
}

void put(Bytes& out, const Refusal& refusal) {
  put(out, refusal.build);
  put_number(out, static_cast<std::uint64_t>(refusal.reason));
}

void read(Reader& in, Refusal& refusal) {
  read(in, refusal.build);
  if (!skip_if_foreign(in, refusal.build)) {
    refusal.reason = in.number(Refusal::Reason::over);
  }
}

void put(Bytes& out, const Welcome& welcome) {
  put_number(out, welcome.seat ? static_cast<std::uint64_t>(*welcome.seat) : max_seats);
  put_number(out, welcome.tick);
  put_number(out, welcome.tick_rate);
  put_number(out, welcome.snapshot_bytes);
}

void read(Reader& in, Welcome& welcome) {
  if (const std::size_t seat = in.number(max_seats); seat < max_seats) {
    welcome.seat = static_cast<Seat>(seat);
  }
  welcome.tick = in.number(max_number);
  welcome.tick_rate = in.number(max_tick_rate);
  welcome.snapshot_bytes = in.number(max_compressed_bytes);
  in.require(welcome.tick_rate > 0 && welcome.snapshot_bytes > 0);
}

void put(Bytes& out, const Chunk& chunk) {
  put_number(out, chunk.number);
  put_string(out, chunk.bytes);
}

void read(Reader& in, Chunk& chunk) {
  chunk.number = in.number(max_number);
  chunk.bytes = in.string<Bytes>(chunk_bytes);
}

void put(Bytes& out, const Receipt& receipt) {
  put_number(out, receipt.next);
  put_string(out, receipt.later);
}

void read(Reader& in, Receipt& receipt) {
  receipt.next = in.number(max_number);
  receipt.later = in.string<Bytes>(max_receipt_bytes);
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
  put(out, report.chunks);
  put(out, report.pieces);
}

void read(Reader& in, Report& report) {
  read(in, report.stamp);
  read(in, report.chunks);
  read(in, report.pieces);
  read_records(in, report);
}

void put(Bytes& out, const Status& status) {
  put_number(out, static_cast<std::uint64_t>(status.phase));
  put_number(out, status.missing_players);
  put_number(out, status.open_tick);
  put_signed(out, status.margin.count());
  put_time(out, status.slipped);
}

void read(Reader& in, Status& status) {
  status.phase = in.number(Phase::stopped);
  status.missing_players = in.number(std::uint32_t{max_seats});
  status.open_tick = in.number(max_number);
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
  put_number(out, static_cast<std::uint64_t>(goodbye.reason));
  put_number(out, goodbye.tick);
}

void read(Reader& in, Goodbye& goodbye) {
  goodbye.reason = in.number(Goodbye::Reason::unknown_peer);
  goodbye.tick = in.number(max_number);
}

template <std::size_t Kind = 0>
void read_kind(Reader& in, std::size_t kind, Message& message) {
  if constexpr (Kind < std::variant_size_v<Message>) {
    if (kind == Kind) {
      read(in, message.emplace<Kind>());
    } else {
      read_kind<Kind + 1>(in, kind, message);
    }
  }
}

}  // namespace

std::vector<Bytes> encode(Epoch epoch, const Message& message) {
  Bytes header;
  put_number(header, message.index());
  put_number(header, static_cast<std::uint64_t>(epoch));
  return std::visit(
      [&]<class Body>(const Body& body) {
        put(header, body);
        if constexpr (std::is_same_v<Body, Report> || std::is_same_v<Body, Update>) {
          return pack_records(header, body);
        } else {
          return std::vector<Bytes>{header};
        }
      },
      message);
}

std::optional<Envelope> decode(ByteView datagram) {
  Reader in(datagram);
  in.require(datagram.size() <= max_datagram_bytes);
  const std::size_t kind = in.number(std::variant_size_v<Message> - 1);
  std::optional<Envelope> envelope = Envelope{.epoch = Epoch{in.number(any_32_bits)}};
  read_kind(in, kind, envelope->message);
  if (!in.ok() || !in.at_end()) {
    envelope.reset();
  }
  return envelope;
}

}  // namespace pawl::net
