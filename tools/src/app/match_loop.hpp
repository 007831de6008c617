// What `host`, `join` and `demo` share: taking part in a match until it ends.
#pragma once

#include "app/context.hpp"
#include "app/options.hpp"
#include "pawl/net/match.hpp"
#include "screens/screens.hpp"

namespace pawl::app {

/// Throws InputError.
PeerDef define_peer(const Context& context, const PeerOptions& options);
/// Null if the peer is headless.
std::unique_ptr<GameScreen> open_screen_for(const Context& context, const PeerOptions& options);

/// Returns when the match is over, or has been left by Ctrl-C, SIGTERM or closing the window.
/// The screen may be null. `listener` hears every event, and `watcher` sees the latest confirmed state after each poll.
void take_part(Match& match, const PeerOptions& options, GameScreen* screen,
               const std::function<void(const Match::Event&)>& listener,
               const std::function<void(const Simulation&)>& watcher = {});

/// Tells the user what happens in a match.
class Commentary {
 public:
  explicit Commentary(const Context& context) : context_(context) {}

  void operator()(const Match::Event& event);
  /// Tells of a mechanism that has stopped, once.
  void operator()(const Simulation& confirmed);
  /// A match outlives its recording and its mechanisms, but the command has still failed.
  [[nodiscard]] Status status() const { return status_; }

 private:
  void tell(const Match::Listening& event) const;
  void tell(const Match::Joined& event) const;
  void tell(const Match::Waiting& event) const;
  void tell(const Match::Started& event) const;
  void tell(const Match::SeatChanged& event) const;
  void tell(const Match::Dropped& event) const;
  void tell(const Match::Desync& event) const;
  void tell(const Match::Finished& event);
  void tell(const Match::RecordingSetAside& event) const;
  void tell(const Match::RecordingFailed& event);

  const Context& context_;
  /// `finished` is promised to be the last line of standard output.
  bool finished_ = false;
  bool mechanism_stopped_ = false;
  Status status_ = Status::success;
};

}  // namespace pawl::app
