#include "protocol/client.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

void check_limits(const Intent& intent) {
  const auto too_long = [](const Bytes& bytes) { return bytes.size() > max_input_bytes; };
  if (too_long(intent.input) || intent.commands.size() > max_commands ||
      std::any_of(intent.commands.begin(), intent.commands.end(), too_long)) {
    throw InputError("an intent may hold one input and " + std::to_string(max_commands) + " commands, of up to " +
                     std::to_string(max_input_bytes) + " bytes each");
  }
}

}  // namespace

Client::Client(Hello hello, bool local)
    : hello_(std::move(hello)),
      link_(local),
      intents_(local ? 0 : tuning::intent_repeats),
      hashes_(local ? 0 : tuning::hash_repeats) {}

void Client::receive(Time now, ByteView datagram) {
  now_ = now;
  std::optional<Envelope> envelope = decode(datagram);
  if (!envelope || (welcome_ && envelope->epoch != epoch_)) {
    return;
  }
  Message& message = envelope->message;
  if (const auto* goodbye = std::get_if<Goodbye>(&message)) {
    handle(*goodbye);
  } else if (ending_) {
    return;
  } else if (const auto* refusal = std::get_if<Refusal>(&message); refusal != nullptr && !welcome_) {
    ending_ = {.kind = Ending::Kind::refused, .refusal = *refusal};
    last_words_ = tuning::last_word_copies;  // A Hello that is still on its way might be admitted.
  } else if (const auto* welcome = std::get_if<Welcome>(&message); welcome != nullptr && !welcome_) {
    link_.heard();
    epoch_ = envelope->epoch;
    welcome_ = *welcome;
    pace_.emplace(TickRate{welcome->tick_rate}, link_.local());
  } else if (auto* chunk = std::get_if<Chunk>(&message); chunk != nullptr && welcome_) {
    chunks_.add(chunk->number, std::move(chunk->bytes));
  } else if (auto* update = std::get_if<Update>(&message); update != nullptr && welcome_) {
    handle(now, *update);
  }
}

void Client::handle(Time now, Update& update) {
  link_.heard();
  if (link_.read(update.stamp, now) && update.stamp.echo) {
    status_ = update.status;
    ready_ = update.hashes.next > 0;
    pace_->observe(now, *update.stamp.echo, update.status);
  }
  intents_.acknowledge(update.intents);
  hashes_.acknowledge(update.hashes);
  for (Numbered<SharedPiece>& piece : update.pieces) {
    pieces_.add(piece.number, std::move(piece.item));
  }
}

void Client::handle(const Goodbye& goodbye) {
  if (ending_) {
    goodbye_until_.reset();
    return;
  }
  last_words_ = tuning::last_word_copies;
  switch (goodbye.reason) {
    case Goodbye::Reason::ended:
      ending_ = {.kind = tick_ == goodbye.tick ? Ending::Kind::last_tick : Ending::Kind::invalid_data};
      break;
    case Goodbye::Reason::stopped:
      ending_ = {.kind = tick_ == goodbye.tick ? Ending::Kind::host_stopped : Ending::Kind::invalid_data};
      break;
    case Goodbye::Reason::diverged:
      ending_ = {.kind = Ending::Kind::diverged, .tick = goodbye.tick};
      break;
    case Goodbye::Reason::too_slow:
      ending_ = {.kind = Ending::Kind::too_slow};
      break;
    case Goodbye::Reason::left:
    case Goodbye::Reason::unknown_peer:
      ending_ = ending_without_host(Ending::Kind::dropped);
      break;
  }
}

// A peer that has the whole match has lost nothing but the goodbye.
Ending Client::ending_without_host(Ending::Kind otherwise) const {
  const bool complete = status_ && tick_ == status_->open_tick;
  if (complete && status_->phase == Phase::ended) {
    return {.kind = Ending::Kind::last_tick};
  }
  return {.kind = complete && status_->phase == Phase::stopped ? Ending::Kind::host_stopped : otherwise};
}

void Client::quit(Time now, Ending ending) {
  if (ending_) {
    return;
  }
  ending_ = std::move(ending);
  if (welcome_) {
    goodbye_until_ = now + tuning::linger + link_.round_trip();
  } else {
    last_words_ = tuning::last_word_copies;
  }
}

std::optional<Bytes> Client::take_snapshot() {
  // Waiting for a status means that the first hash comes with an echo, so the host knows the round trip at the start.
  if (!status_ || tick_ || ending_) {
    return std::nullopt;
  }
  while (chunks_.front() != nullptr && compressed_.size() < welcome_->snapshot_bytes) {
    const Bytes chunk = chunks_.pop();
    compressed_.insert(compressed_.end(), chunk.begin(), chunk.end());
  }
  if (compressed_.size() < welcome_->snapshot_bytes) {
    return std::nullopt;
  }
  std::optional<Bytes> snapshot = expand_snapshot(std::exchange(compressed_, {}));
  if (snapshot) {
    tick_ = welcome_->tick;
  } else {
    reject(now_);
  }
  return snapshot;
}

std::optional<Tick> Client::take_tick() {
  // Unacknowledged hashes are bounded by not stepping on.
  while (tick_ && !ending_ && pieces_.front() != nullptr && hashes_.size() < tuning::longest_queue) {
    const SharedPiece piece = pieces_.pop();
    if (!merge(partial_tick_, *piece)) {
      reject(now_);
    } else if (piece->last) {
      ++*tick_;
      return std::exchange(partial_tick_, {});
    }
  }
  return std::nullopt;
}

void Client::confirm(Hash hash) { hashes_.push(hash, sizeof(Hash)); }

// Ticks that are known to be closed are skipped. In a strict match none ever is, once the player has its seat.
TickNumber Client::next_input_tick() const { return std::max(input_tick_, status_->open_tick); }

std::optional<Time> Client::next_input_time() const {
  if (ending_ || !tick_ || !welcome_->seat || !status_ || status_->phase != Phase::running ||
      intents_.size() >= tuning::send_window) {
    return std::nullopt;
  }
  const TickNumber lead = 1 + TickRate{welcome_->tick_rate}.ticks_in(tuning::input_lead + 3 * link_.round_trip());
  return next_input_tick() <= *tick_ + lead ? pace_->due(next_input_tick()) : std::nullopt;
}

std::optional<TickNumber> Client::wanted_input(Time now) const {
  const std::optional<Time> due = next_input_time();
  return due && *due <= now ? std::optional(next_input_tick()) : std::nullopt;
}

void Client::submit(Time now, Intent intent) {
  check_limits(intent);
  const TickNumber tick = next_input_tick();
  pace_->note_taken(now, tick);
  const std::size_t bytes = weight(intent);
  intents_.push({tick, std::move(intent)}, bytes);
  input_tick_ = tick + 1;
}

std::vector<Bytes> Client::update(Time now) {
  now_ = now;
  if (!ending_ && link_.silent(now)) {
    ending_ = ending_without_host(welcome_ ? Ending::Kind::lost : Ending::Kind::no_answer);
  }
  if (goodbye_until_ && now >= *goodbye_until_) {
    goodbye_until_.reset();
  }
  if (last_words_ > 0) {
    const auto copies = static_cast<std::size_t>(std::exchange(last_words_, 0));
    return {copies, encode(epoch_, Goodbye{}).front()};
  }
  if (done() || !link_.take_turn(now, !ending_ && intents_.has_news())) {
    return {};
  }
  return encode(epoch_, speak(now));
}

Message Client::speak(Time now) {
  if (ending_) {
    return Goodbye{};
  }
  if (!welcome_) {
    return hello_;
  }
  return Report{.stamp = link_.stamp(now),
                .chunks = chunks_.receipt(),
                .pieces = pieces_.receipt(),
                .intents = intents_.take(now, link_.receipt_time()),
                .hashes = hashes_.take(now, link_.receipt_time())};
}

Time Client::next_update() const {
  if (ending_) {
    return goodbye_until_ ? link_.next_send(false) : now_;
  }
  if (tick_ && pieces_.front() != nullptr && hashes_.size() < tuning::longest_queue) {
    return now_;
  }
  return std::min(link_.next_send(intents_.has_news()), next_input_time().value_or(max_time));
}

}  // namespace pawl::net
