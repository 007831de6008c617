// A client's conversation with its host: asking to join, speaking and ending.
#include "protocol/client.hpp"

#include <algorithm>
#include <string>
#include <utility>

#include "pawl/sim/error.hpp"
#include "wire/snapshot.hpp"

namespace pawl::net {
namespace {

void check_names(const Hello& hello) {
  std::size_t total = hello.name.size();
  std::size_t longest = total;
  for (const std::string& guest : hello.guests) {
    total += guest.size();
    longest = std::max(longest, guest.size());
  }
  if (hello.guests.size() >= max_seats || longest > max_name_bytes || total > max_hello_name_bytes) {
    throw InputError("a peer may bring " + std::to_string(max_seats) + " players, whose names have up to " +
                     std::to_string(max_name_bytes) + " bytes each and " + std::to_string(max_hello_name_bytes) +
                     " bytes together");
  }
}

}  // namespace

Client::Visit::Visit(bool local)
    : notes(LaneId::notes, tuning::largest_host_note),
      evidence(LaneId::evidence, max_testimony_bytes + tuning::note_overhead),
      intents(local ? 0 : tuning::intent_repeats) {}

Client::Feed::Feed(bool local, std::size_t snapshot_bytes)
    : snapshot(LaneId::snapshot, snapshot_bytes), hashes(local ? 0 : tuning::hash_repeats) {}

Client::Client(const PublicKey& key, Hello hello, bool local) : key_(key), hello_(std::move(hello)), link_(local) {
  check_names(hello_);
}

void Client::receive(Time now, ByteView datagram) {
  now_ = now;
  std::optional<Envelope> envelope = decode(datagram);
  if (!envelope) {
    return;
  }
  const Header& header = envelope->header;
  Message& message = envelope->message;
  if (visit_ ? header.epoch != header_.epoch : header.epoch < header_.epoch) {
    return;
  }
  if (const auto* goodbye = std::get_if<Goodbye>(&message)) {
    handle(*goodbye);
  } else if (ending_) {
    return;
  } else if (const auto* refusal = std::get_if<Refusal>(&message)) {
    handle(*refusal);
  } else if (const auto* welcome = std::get_if<Welcome>(&message)) {
    handle(header, *welcome);
  } else if (visit_ && header.visit == header_.visit) {
    handle_in_visit(now, header.feed == header_.feed, message);
  }
}

void Client::handle(const Header& header, const Welcome& welcome) {
  if (welcome.run != hello_.run || welcome.attempt != hello_.attempt || (visit_ && header <= header_)) {
    return;
  }
  link_.heard();
  const bool new_visit = !visit_ || header.visit != header_.visit;
  if (welcome.snapshot_bytes == 0 &&
      (!new_visit || position() != Position{log_epoch_, welcome.scene, welcome.tick})) {
    ask_again();  // It answers a Hello from before the log last grew.
    return;
  }
  header_ = header;
  if (new_visit) {
    visit_.emplace(link_.local());
    status_.reset();
    pace_.emplace(TickRate{welcome.settings.tick_rate}, link_.local());
    donor_ = false;
    set_ready(hello_.ready);  // It may have changed since the Hello.
  }
  start_feed(welcome);
}

void Client::handle_in_visit(Time now, bool same_feed, Message& message) {
  if (auto* update = std::get_if<Update>(&message)) {
    link_.heard();
    visit_->intents.acknowledge(update->intents);
    if (same_feed) {
      handle(now, *update);
    }
  } else if (auto* chunk = std::get_if<Chunk>(&message)) {
    const LaneId id = chunk->lane;
    if (Lane* way = lane(id, same_feed)) {
      way->receive(std::move(*chunk));
      if (id != LaneId::snapshot) {
        read_notes(*way);
      } else if (!tick_ && !compressed_) {
        compressed_ = way->take();
      }
    }
  } else if (const auto* receipt = std::get_if<ChunkReceipt>(&message)) {
    if (Lane* way = lane(receipt->lane, same_feed)) {
      way->receive(receipt->receipt);
    }
  } else if (std::holds_alternative<Forgotten>(message)) {
    ending_ = ending_without_host();
    if (!ending_) {
      ask_again();
    }
  }
}

Lane* Client::lane(LaneId id, bool same_feed) {
  if (id == LaneId::snapshot) {
    return same_feed ? &feed_->snapshot : nullptr;
  }
  return id == LaneId::notes ? &visit_->notes : &visit_->evidence;
}

void Client::handle(const Refusal& refusal) {
  if (refusal.run == hello_.run && !visit_) {
    const bool kicked = welcome_ && refusal.reason == Refusal::Reason::kicked;
    ending_ = {.kind = kicked ? Ending::Kind::kicked : Ending::Kind::refused, .refusal = refusal};
  }
}

void Client::handle(const Goodbye& goodbye) {
  if (goodbye.run != hello_.run) {
    return;
  }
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
    case Goodbye::Reason::kicked:
      ending_ = {.kind = Ending::Kind::kicked};
      break;
    case Goodbye::Reason::left:
      ending_ = {.kind = Ending::Kind::invalid_data};
      break;
  }
}

void Client::ask_again() {
  ++hello_.attempt;
  header_ = {.epoch = header_.epoch};
  link_ = Link(link_.local());
  visit_.reset();
  feed_.reset();
  status_.reset();
  pace_.reset();
  compressed_.reset();
  ready_ = false;
  donor_ = false;
}

void Client::follow(Time now, Epoch epoch, bool local) {
  now_ = now;
  link_ = Link(local);
  header_.epoch = epoch;
  ask_again();
}

std::optional<Position> Client::position() const {
  return tick_ && !wrong_ ? std::optional(Position{log_epoch_, welcome_->scene, log_.end()}) : std::nullopt;
}

Inheritance Client::inheritance() const {
  return {hello_.build, key_, log_epoch_, welcome_->scene, welcome_->settings, phase_, roster_, log_};
}

std::optional<Ending> Client::ending_without_host() const {
  if (!status_ || tick_ != status_->open_tick || wrong_ || (phase_ != Phase::ended && phase_ != Phase::stopped)) {
    return std::nullopt;
  }
  return Ending{.kind = phase_ == Phase::ended ? Ending::Kind::last_tick : Ending::Kind::host_stopped};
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

std::vector<Bytes> Client::update(Time now) {
  now_ = now;
  if (!ending_ && link_.silent(now)) {
    ending_ = ending_without_host().value_or(Ending{.kind = welcome_ ? Ending::Kind::lost : Ending::Kind::no_answer});
  }
  if (goodbye_until_ && now >= *goodbye_until_) {
    goodbye_until_.reset();
  }
  std::vector<Message> messages(static_cast<std::size_t>(std::exchange(last_words_, 0)), Goodbye{hello_.run});
  const bool playing = visit_ && !ending_;
  if (!done() && link_.take_turn(now, playing && visit_->intents.has_news())) {
    messages.push_back(speak(now));
  }
  if (playing) {
    for (Lane* way : {&visit_->notes, &visit_->evidence, &feed_->snapshot}) {
      way->speak(now, link_, tuning::chunk_gap, messages);
    }
  }
  std::vector<Bytes> datagrams;
  for (const Message& message : messages) {
    for (Bytes& datagram : encode(header_, message)) {
      datagrams.push_back(std::move(datagram));
    }
  }
  return datagrams;
}

Message Client::speak(Time now) {
  if (ending_) {
    return Goodbye{hello_.run};
  }
  if (!visit_) {
    hello_.position = position();
    return hello_;
  }
  return Report{.stamp = link_.stamp(now),
                .step_time = step_time_,
                .backlog = backlog(),
                .pieces = feed_->pieces.receipt(),
                .intents = visit_->intents.take(now, link_.receipt_time()),
                .hashes = feed_->hashes.take(now, link_.receipt_time())};
}

Time Client::next_update() const {
  if (ending_) {
    return goodbye_until_ ? link_.next_send(false) : now_;
  }
  if (can_step() || (compressed_ && status_)) {
    return now_;
  }
  if (!visit_) {
    return link_.next_send(false);
  }
  return std::min({link_.next_send(visit_->intents.has_news()), next_input_time().value_or(max_time),
                   visit_->notes.next_send(), visit_->evidence.next_send(), feed_->snapshot.next_send()});
}

}  // namespace pawl::net
