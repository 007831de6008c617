#include "succession/calls.hpp"

#include <algorithm>
#include <initializer_list>
#include <limits>

#include "succession/succession_tuning.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {
namespace {

// These keep all arithmetic on what is decoded far from overflow.
constexpr std::uint32_t largest_term = std::numeric_limits<std::int32_t>::max();
constexpr TickNumber largest_tick = TickNumber{1} << 40;
constexpr Duration largest_time{std::int64_t{1} << 50};
constexpr std::size_t longest_dotted_address = 15;

void put_flags(Bytes& out, std::initializer_list<bool> flags) {
  unsigned bits = 0;
  unsigned place = 0;
  for (const bool flag : flags) {
    bits |= (flag ? 1U : 0U) << place++;
  }
  out.push_back(static_cast<std::uint8_t>(bits));
}

/// Gives the flags in the order in which they were put.
class Flags {
 public:
  Flags(Reader& in, unsigned count) : bits_(in.byte()) { in.require(bits_ >> count == 0); }

  bool next() {
    const bool flag = (bits_ & 1U) != 0;
    bits_ >>= 1U;
    return flag;
  }

 private:
  unsigned bits_;
};

void put_time(Bytes& out, Duration time) { put_number(out, static_cast<std::uint64_t>(time.count())); }
Duration read_time(Reader& in, Duration largest = largest_time) { return Duration(in.number(largest.count())); }

void put(Bytes& out, const LogExtent& log) {
  put_number(out, static_cast<std::uint32_t>(log.epoch));
  put_number(out, log.scene);
  put_number(out, log.first);
  put_number(out, log.end - log.first);
}

LogExtent read_extent(Reader& in) {
  LogExtent log{
      .epoch = Epoch{in.number(largest_term)}, .scene = in.number(largest_term), .first = in.number(largest_tick)};
  log.end = log.first + in.number(largest_tick - log.first);
  return log;
}

void put(Bytes& out, const Stance& stance) {
  put_word(out, static_cast<std::uint64_t>(stance.match));
  put_word(out, stance.run);
  put_time(out, stance.sent);
  put_number(out, stance.term);
  put_number(out, stance.edition.term);
  put_number(out, stance.edition.number);
  put_number(out, stance.voters.size());
  for (const Voter& voter : stance.voters) {
    put_word(out, static_cast<std::uint64_t>(voter.id));
    put_flags(out, {voter.in_old, voter.in_new});
  }
}

Stance read_stance(Reader& in) {
  Stance stance{.match = MatchId{in.word()}, .run = in.word(), .sent = read_time(in)};
  stance.term = in.number(largest_term);
  stance.edition = {.term = in.number(stance.term), .number = in.number(largest_term)};
  stance.voters.resize(in.number(tuning::most_voters));
  for (auto voter = stance.voters.begin(); voter != stance.voters.end(); ++voter) {
    voter->id = VoterId{in.word()};
    Flags flags(in, 2);
    voter->in_old = flags.next();
    voter->in_new = flags.next();
    in.require(std::none_of(stance.voters.begin(), voter, [&](const Voter& other) { return other.id == voter->id; }));
  }
  return stance;
}

void put(Bytes& out, const Call& call) {
  const Pledge pledge = call.pledge.value_or(Pledge{});
  put(out, call.stance);
  put_flags(out, {call.free, call.votes, call.resigns, call.log.has_value(), call.pledge.has_value(), pledge.binding,
                  pledge.spent});
  if (call.log) {
    put(out, *call.log);
  }
  if (call.pledge) {
    put_time(out, pledge.echo);
    put_time(out, pledge.length);
  }
}

Call read_call(Reader& in) {
  Call call{.stance = read_stance(in)};
  Flags flags(in, 7);
  call.free = flags.next();
  call.votes = flags.next();
  call.resigns = flags.next();
  if (flags.next()) {
    call.log = read_extent(in);
  }
  if (flags.next()) {
    call.pledge = {.echo = read_time(in),
                   .length = read_time(in, tuning::longest_pledge),
                   .binding = flags.next(),
                   .spent = flags.next()};
  }
  return call;
}

/// A name would have to be looked up, which blocks.
bool is_dotted(const std::string& host) {
  return !host.empty() && host.size() <= longest_dotted_address &&
         host.find_first_not_of("0123456789.") == std::string::npos;
}

void put(Bytes& out, const Reply& reply) {
  const bool refers = reply.referral && is_dotted(reply.referral->address.host);
  put(out, reply.stance);
  put_flags(out, {reply.willing, reply.open, reply.stands, reply.echo.has_value(), reply.claim.has_value(), refers});
  if (reply.echo) {
    put_time(out, *reply.echo);
  }
  if (reply.claim) {
    put_number(out, static_cast<std::uint32_t>(reply.claim->epoch));
    put_flags(out, {reply.claim->asks_pledge, reply.claim->has_lease, reply.claim->serves});
  }
  if (refers) {
    out.insert(out.end(), reply.referral->key.bytes.begin(), reply.referral->key.bytes.end());
    put_string(out, reply.referral->address.host);
    put_number(out, reply.referral->address.port);
  }
}

Neighbour read_referral(Reader& in) {
  Neighbour host;
  std::ranges::copy(in.take(key_bytes), host.key.bytes.begin());
  host.address = {.host = in.string<std::string>(longest_dotted_address),
                  .port = in.number(std::numeric_limits<std::uint16_t>::max())};
  in.require(is_dotted(host.address.host));
  return host;
}

Reply read_reply(Reader& in) {
  Reply reply{.stance = read_stance(in)};
  Flags flags(in, 6);
  reply.willing = flags.next();
  reply.open = flags.next();
  reply.stands = flags.next();
  if (flags.next()) {
    reply.echo = read_time(in);
  }
  if (flags.next()) {
    const Epoch epoch{in.number(largest_term)};
    Flags claim(in, 3);
    reply.claim = {.epoch = epoch, .asks_pledge = claim.next(), .has_lease = claim.next(), .serves = claim.next()};
  }
  if (flags.next()) {
    reply.referral = read_referral(in);
  }
  return reply;
}

void put(Bytes& out, const LogRequest& request) { put(out, request.wanted); }

void put(Bytes& out, const LogPart& part) {
  put(out, part.wanted);
  put_number(out, part.index);
  put_number(out, part.count);
  put_string(out, part.bytes);
}

LogPart read_part(Reader& in) {
  constexpr auto most = static_cast<std::uint32_t>(tuning::most_log_parts);
  LogPart part{.wanted = read_extent(in),
               .index = in.number(most),
               .count = in.number(most),
               .bytes = in.string<Bytes>(tuning::log_part_bytes)};
  in.require(part.index < part.count && !part.bytes.empty());
  return part;
}

void put(Bytes& /*out*/, const Probe& /*probe*/) {}

std::optional<Dispatch> read_dispatch(Reader& in) {
  switch (in.byte() - first_succession_kind) {
    case 0:
      return read_call(in);
    case 1:
      return read_reply(in);
    case 2:
      return LogRequest{read_extent(in)};
    case 3:
      return read_part(in);
    case 4:
      return Probe{};
    default:
      return std::nullopt;
  }
}

}  // namespace

Bytes encode_dispatch(const Dispatch& dispatch) {
  constexpr std::size_t usual_bytes = 64;
  Bytes out;
  out.reserve(usual_bytes);
  out.push_back(static_cast<std::uint8_t>(first_succession_kind + dispatch.index()));
  std::visit([&](const auto& content) { put(out, content); }, dispatch);
  return out;
}

std::optional<Dispatch> decode_dispatch(ByteView payload) {
  Reader in(payload);
  std::optional<Dispatch> dispatch = read_dispatch(in);
  if (!in.ok() || !in.at_end()) {
    dispatch.reset();
  }
  return dispatch;
}

}  // namespace pawl::net
