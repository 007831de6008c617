#pragma once

#include <optional>
#include <vector>

#include "protocol/ending.hpp"
#include "protocol/inbox.hpp"
#include "protocol/link.hpp"
#include "protocol/outbox.hpp"
#include "protocol/pace.hpp"

namespace pawl::net {

/// One peer's part in a match, the host's own included. It has no socket, clock or simulation; time starts at 0.
/// The caller takes the snapshot and then each tick, and confirms every resulting state with its hash.
class Client {
 public:
  Client(Hello hello, bool local);

  void receive(Time now, ByteView datagram);
  /// Does what is due, and returns what is to be sent to the host.
  std::vector<Bytes> update(Time now);
  /// When there is next work if nothing arrives.
  [[nodiscard]] Time next_update() const;

  /// Gives it once, when all of it has arrived.
  std::optional<Bytes> take_snapshot();
  std::optional<Tick> take_tick();
  void confirm(Hash hash);

  /// The tick whose input is due, if any.
  [[nodiscard]] std::optional<TickNumber> wanted_input(Time now) const;
  /// For that tick. Throws InputError if it is beyond the limits of a tick.
  void submit(Time now, Intent intent);

  void leave(Time now) { quit(now, {.kind = Ending::Kind::left}); }
  /// The snapshot cannot be loaded.
  void reject(Time now) { quit(now, {.kind = Ending::Kind::invalid_data}); }

  [[nodiscard]] const Hello& hello() const { return hello_; }
  [[nodiscard]] const std::optional<Welcome>& welcome() const { return welcome_; }
  [[nodiscard]] const std::optional<Status>& status() const { return status_; }
  /// The status was written after the host had this peer's first hash, so it counts this peer.
  [[nodiscard]] bool ready() const { return ready_; }
  [[nodiscard]] Duration round_trip() const { return link_.round_trip(); }
  /// Once it is set, no more ticks are given.
  [[nodiscard]] const std::optional<Ending>& ending() const { return ending_; }
  /// The last goodbye has been handed out.
  [[nodiscard]] bool done() const { return ending_ && !goodbye_until_ && last_words_ == 0; }

 private:
  void handle(Time now, Update& update);
  void handle(const Goodbye& goodbye);
  /// Ends from this side, and tells the host until it answers.
  void quit(Time now, Ending ending);
  [[nodiscard]] Ending ending_without_host(Ending::Kind otherwise) const;
  [[nodiscard]] TickNumber next_input_tick() const;
  [[nodiscard]] std::optional<Time> next_input_time() const;
  Message speak(Time now);

  Hello hello_;
  Link link_;
  Time now_{};
  Epoch epoch_{};
  std::optional<Welcome> welcome_;
  std::optional<Status> status_;
  bool ready_ = false;
  std::optional<Pace> pace_;

  Inbox<Bytes> chunks_;
  Bytes compressed_;
  Inbox<SharedPiece> pieces_;
  Tick partial_tick_;
  /// The state that the caller has, once it has taken the snapshot.
  std::optional<TickNumber> tick_;

  Outbox<TimedIntent> intents_;
  TickNumber input_tick_ = 0;
  Outbox<Hash> hashes_;

  std::optional<Ending> ending_;
  std::optional<Time> goodbye_until_;
  int last_words_ = 0;
};

}  // namespace pawl::net
