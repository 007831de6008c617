#include "wire/records.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace pawl::net {
namespace {

// An input starts with one of these. Its length is added to `whole_input`.
constexpr std::size_t same_input = 0;
constexpr std::size_t changed_bytes = 1;
constexpr std::size_t whole_input = 2;

// A seat's number leaves two bits of its byte free.
constexpr unsigned seat_mask = 0x3f;
constexpr unsigned has_commands_bit = 0x40;
constexpr unsigned replaced_bit = 0x80;
constexpr unsigned left_bit = 0x80;
static_assert(max_seats == seat_mask + 1);

constexpr unsigned last_bit = 1;
constexpr unsigned paused_bit = 2;
constexpr unsigned has_changes_bit = 4;

constexpr unsigned bit_if(bool condition, unsigned bit) { return condition ? bit : 0; }

/// What the datagram has held so far.
template <class Input>
struct Context {
  std::uint64_t next_number = 0;
  std::uint64_t next_hash_number = 0;
  TickNumber tick = 0;
  std::array<Input, max_seats> inputs{};
};

/// Starts another datagram, and with it another context, when a record does not fit.
class Packer {
 public:
  explicit Packer(const Bytes& header) : header_bytes_(header.size()), datagrams_{header} {}

  template <class Put>
  void add(Put put) {
    const std::size_t size = datagrams_.back().size();
    put(datagrams_.back(), context_);
    if (datagrams_.back().size() > max_payload_bytes) {
      datagrams_.back().resize(size);
      const ByteView header = ByteView(datagrams_.front()).first(header_bytes_);
      datagrams_.push_back(Bytes(header.begin(), header.end()));
      context_ = {};
      put(datagrams_.back(), context_);
    }
  }

  std::vector<Bytes> finish() { return std::move(datagrams_); }

 private:
  std::size_t header_bytes_;
  std::vector<Bytes> datagrams_;
  Context<ByteView> context_;
};

/// Rising numbers are coded as how many were skipped.
std::uint64_t gap_to(std::uint64_t number, std::uint64_t& next) { return number - std::exchange(next, number + 1); }

std::uint64_t after_gap(Reader& in, std::uint64_t gap, std::uint64_t& next) {
  in.require(next + gap <= max_number);
  next += gap + 1;
  return next - 1;
}

constexpr std::size_t mask_bytes(std::size_t input_bytes) { return (input_bytes + 7) / 8; }

/// A mask of the bytes that differ, then those bytes.
void put_changed_bytes(Bytes& out, ByteView input, ByteView base) {
  const std::size_t mask = out.size();
  out.resize(mask + mask_bytes(input.size()));
  for (std::size_t index = 0; index < input.size(); ++index) {
    if (input[index] != base[index]) {
      out[mask + index / 8] |= static_cast<std::uint8_t>(1U << (index % 8));
      out.push_back(input[index]);
    }
  }
}

void put_input(Bytes& out, ByteView input, ByteView& base) {
  std::size_t changed = 0;
  for (std::size_t index = 0; index < std::min(input.size(), base.size()); ++index) {
    changed += input[index] != base[index] ? 1U : 0U;
  }
  if (input.size() == base.size() && changed == 0) {
    put_number(out, same_input);
  } else if (input.size() == base.size() && mask_bytes(input.size()) + changed < input.size()) {
    put_number(out, changed_bytes);
    put_changed_bytes(out, input, base);
  } else {
    put_number(out, whole_input + input.size());
    out.insert(out.end(), input.begin(), input.end());
  }
  base = input;
}

Bytes read_input(Reader& in, Bytes& base) {
  const std::size_t form = in.number(whole_input + max_input_bytes);
  if (form >= whole_input) {
    const ByteView whole = in.take(form - whole_input);
    base.assign(whole.begin(), whole.end());
  } else if (form == changed_bytes) {
    const ByteView mask = in.take(mask_bytes(base.size()));
    for (std::size_t index = 0; index < base.size() && in.ok(); ++index) {
      if ((mask[index / 8] & (1U << (index % 8))) != 0) {
        base[index] = in.byte();
      }
    }
  }
  return base;
}

void put_intent(Bytes& out, const Intent& intent, ByteView& base) {
  put_input(out, intent.input, base);
  if (!intent.commands.empty()) {
    put_number(out, intent.commands.size());
    for (const Bytes& command : intent.commands) {
      put_string(out, command);
    }
  }
}

Intent read_intent(Reader& in, bool has_commands, Bytes& base) {
  Intent intent{.input = read_input(in, base)};
  intent.commands.resize(has_commands ? in.number(max_commands) : 0);
  for (Bytes& command : intent.commands) {
    command = in.string<Bytes>(max_input_bytes);
  }
  return intent;
}

void put_piece(Bytes& out, const Tick& part, bool last, Context<ByteView>& context) {
  put_number(out,
             bit_if(last, last_bit) | bit_if(part.paused, paused_bit) | bit_if(!part.changes.empty(), has_changes_bit));
  if (!part.changes.empty()) {
    put_number(out, part.changes.size());
  }
  for (const SeatChange& change : part.changes) {
    const auto seat = static_cast<unsigned>(change.seat);
    out.push_back(static_cast<std::uint8_t>(seat | bit_if(change.kind == SeatChange::Kind::left, left_bit)));
    put_string(out, change.name);
  }
  put_number(out, part.intents.size());
  for (const SeatIntent& intent : part.intents) {
    const auto seat = static_cast<unsigned>(intent.seat);
    out.push_back(static_cast<std::uint8_t>(seat | bit_if(!intent.intent.commands.empty(), has_commands_bit) |
                                            bit_if(intent.replaced, replaced_bit)));
    put_intent(out, intent.intent, context.inputs.at(seat));
  }
}

Piece read_piece(Reader& in, Context<Bytes>& context) {
  const unsigned flags = in.number(last_bit | paused_bit | has_changes_bit);
  Piece piece{.part = {.paused = (flags & paused_bit) != 0}, .last = (flags & last_bit) != 0};
  piece.part.changes.resize((flags & has_changes_bit) != 0 ? in.number(max_seat_changes) : 0);
  for (SeatChange& change : piece.part.changes) {
    const unsigned head = in.byte();
    change.kind = (head & left_bit) != 0 ? SeatChange::Kind::left : SeatChange::Kind::joined;
    change.seat = static_cast<Seat>(head & seat_mask);
    change.name = in.string<std::string>(max_name_bytes);
  }
  piece.part.intents.resize(in.number(max_seats));
  for (SeatIntent& intent : piece.part.intents) {
    const unsigned head = in.byte();
    intent.seat = static_cast<Seat>(head & seat_mask);
    intent.replaced = (head & replaced_bit) != 0;
    intent.intent = read_intent(in, (head & has_commands_bit) != 0, context.inputs[head & seat_mask]);
  }
  return piece;
}

/// A gap, with one flag in its lowest bit.
void put_flagged(Bytes& out, std::uint64_t gap, bool flag) { put_number(out, gap << 1 | bit_if(flag, 1)); }

std::pair<std::uint64_t, bool> read_flagged(Reader& in) {
  const std::uint64_t value = in.number(max_number << 1 | 1);
  return {value >> 1, (value & 1) != 0};
}

}  // namespace

std::vector<Bytes> pack_records(const Bytes& header, const Report& report) {
  Packer packer(header);
  for (const Numbered<TimedPiece>& record : report.intents) {
    packer.add([&](Bytes& out, Context<ByteView>& context) {
      put_flagged(out, gap_to(record.number, context.next_number), false);
      put_number(out, record.item.tick - std::exchange(context.tick, record.item.tick));
      put_piece(out, record.item.piece->part, record.item.piece->last, context);
    });
  }
  for (const Numbered<Hash>& record : report.hashes) {
    packer.add([&](Bytes& out, Context<ByteView>& context) {
      put_flagged(out, gap_to(record.number, context.next_hash_number), true);
      put_word(out, static_cast<std::uint64_t>(record.item));
    });
  }
  return packer.finish();
}

void read_records(Reader& in, Report& report) {
  Context<Bytes> context;
  while (!in.at_end()) {
    const auto [gap, is_hash] = read_flagged(in);
    if (is_hash) {
      report.hashes.push_back({after_gap(in, gap, context.next_hash_number), Hash{in.word()}});
    } else {
      const std::uint64_t number = after_gap(in, gap, context.next_number);
      context.tick += in.number(max_number - context.tick);
      report.intents.push_back({number, {context.tick, SharedPiece(read_piece(in, context))}});
    }
  }
}

std::vector<Bytes> pack_records(const Bytes& header, const Update& update) {
  Packer packer(header);
  for (const Numbered<SharedPiece>& record : update.pieces) {
    packer.add([&](Bytes& out, Context<ByteView>& context) {
      put_number(out, gap_to(record.number, context.next_number));
      put_piece(out, record.item->part, record.item->last, context);
    });
  }
  return packer.finish();
}

void read_records(Reader& in, Update& update) {
  Context<Bytes> context;
  while (!in.at_end()) {
    const std::uint64_t number = after_gap(in, in.number(max_number), context.next_number);
    update.pieces.push_back({number, SharedPiece(read_piece(in, context))});
  }
}

Bytes encode_tick(const Tick& tick) {
  Bytes bytes;
  Context<ByteView> context;
  put_piece(bytes, tick, true, context);
  return bytes;
}

std::optional<Tick> decode_tick(ByteView bytes) {
  Reader in(bytes);
  Context<Bytes> context;
  Piece piece = read_piece(in, context);
  return in.ok() && in.at_end() && is_valid(piece.part) ? std::optional(std::move(piece.part)) : std::nullopt;
}

}  // namespace pawl::net
