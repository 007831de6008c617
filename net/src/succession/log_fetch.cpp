#include "succession/log_fetch.hpp"

#include <algorithm>
#include <utility>

#include "succession/succession_tuning.hpp"
#include "wire/bytes.hpp"

namespace pawl::net {
namespace {

void put_tick(Bytes& out, const Tick& tick) {
  put_number(out, tick.paused ? 1 : 0);
  put_number(out, tick.changes.size());
  for (const SeatChange& change : tick.changes) {
    put_number(out, change.kind == SeatChange::Kind::left ? 1 : 0);
    put_number(out, static_cast<std::uint8_t>(change.seat));
    put_string(out, change.name);
  }
  put_number(out, tick.intents.size());
  for (const auto& [seat, intent, replaced] : tick.intents) {
    put_number(out, static_cast<std::uint8_t>(seat));
    put_number(out, replaced ? 1 : 0);
    put_string(out, intent.input);
    put_number(out, intent.commands.size());
    for (const Bytes& command : intent.commands) {
      put_string(out, command);
    }
  }
}

Seat read_seat(Reader& in) { return static_cast<Seat>(in.number(max_seats - 1)); }

Tick read_tick(Reader& in) {
  Tick tick{.paused = in.flag()};
  tick.changes.resize(in.number(2 * max_seats));  // Every seat may be left and taken again.
  for (SeatChange& change : tick.changes) {
    change = {.kind = in.flag() ? SeatChange::Kind::left : SeatChange::Kind::joined,
              .seat = read_seat(in),
              .name = in.string<std::string>(max_name_bytes)};
  }
  tick.intents.resize(in.number(max_seats));
  std::optional<Seat> previous;
  for (auto& [seat, intent, replaced] : tick.intents) {
    seat = read_seat(in);
    in.require(std::exchange(previous, seat) < seat);
    replaced = in.flag();
    intent.input = in.string<Bytes>(max_input_bytes);
    intent.commands.resize(in.number(max_commands));
    for (Bytes& command : intent.commands) {
      command = in.string<Bytes>(max_input_bytes);
    }
  }
  return tick;
}

}  // namespace

std::vector<LogPart> answer(const LogRequest& request, const TickLog& log) {
  const LogExtent& wanted = request.wanted;
  const std::optional<LogExtent> own = log.extent();
  if (!own || !own->same_history(wanted) || wanted.first < own->first || wanted.end > own->end) {
    return {};
  }
  Bytes batch;
  for (TickNumber tick = wanted.first; tick < wanted.end && batch.size() < tuning::log_batch_bytes; ++tick) {
    put_tick(batch, log.at(tick));
  }
  const auto count = static_cast<std::uint32_t>((batch.size() + tuning::log_part_bytes - 1) / tuning::log_part_bytes);
  std::vector<LogPart> parts;
  parts.reserve(count);
  for (ByteView rest = batch; !rest.empty();) {
    const ByteView part = rest.first(std::min(rest.size(), tuning::log_part_bytes));
    parts.push_back({wanted, static_cast<std::uint32_t>(parts.size()), count, Bytes(part.begin(), part.end())});
    rest = rest.subspan(part.size());
  }
  return parts;
}

std::optional<LogRequest> LogFetch::ask(Time now, const PublicKey& source, const LogExtent& theirs,
                                        const LogExtent& own) {
  if (!wanted_ || source != source_ || wanted_->first != own.end) {
    source_ = source;
    wanted_ = {.epoch = own.epoch, .scene = own.scene, .first = own.end, .end = theirs.end};
    parts_.clear();
  } else if (now < next_request_) {
    return std::nullopt;
  }
  next_request_ = now + tuning::call_gap;
  return LogRequest{*wanted_};
}

void LogFetch::receive(const PublicKey& from, LogPart part, TickLog& log) {
  if (from != source_ || part.wanted != wanted_) {
    return;
  }
  parts_.resize(part.count);
  parts_[part.index] = std::move(part.bytes);
  if (std::any_of(parts_.begin(), parts_.end(), [](const Bytes& bytes) { return bytes.empty(); })) {
    return;
  }
  Bytes batch;
  for (const Bytes& bytes : std::exchange(parts_, {})) {
    batch.insert(batch.end(), bytes.begin(), bytes.end());
  }
  Reader in(batch);
  for (TickNumber number = part.wanted.first; number < part.wanted.end && !in.at_end(); ++number) {
    Tick tick = read_tick(in);
    // A straggler from the old host may have brought it meanwhile.
    const std::optional<LogExtent> own = log.extent();
    if (in.ok() && own && own->same_history(part.wanted) && own->end == number) {
      log.append(std::move(tick));
    }
  }
}

}  // namespace pawl::net
