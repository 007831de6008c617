#pragma once

#include "app/context.hpp"
#include "pawl/net/match.hpp"
#include "peer/invitation.hpp"
#include "peer/journal.hpp"

namespace pawl::app {

/// Tells the user of a match's events.
class Commentary {
 public:
  Commentary(Journal& journal, Invitation invitation) : journal_(journal), invitation_(std::move(invitation)) {}

  void tell(const Match::Event& event);
  /// Tells of a mechanism that has stopped, once for each scene.
  void inspect(const Simulation& confirmed);
  /// A match outlives its recording and its mechanisms, but the command has still failed.
  [[nodiscard]] Status status() const { return status_; }

 private:
  void on(const Match::Listening& event);
  void on(const Match::Joined& event);
  void on(const Match::Waiting& event);
  void on(const Match::Started& event);
  void on(const Match::SeatChanged& event);
  void on(const Match::Chat& event);
  void on(const Match::PauseChanged& event);
  void on(const Match::Dropped& event);
  void on(const Match::Rejoined& event);
  void on(const Match::HostLost& event);
  void on(const Match::HostChanged& event);
  void on(const Match::Split& event);
  void on(const Match::Desync& event);
  void on(const Match::Repaired& event);
  void on(const Match::SceneEnded& event);
  void on(const Match::Finished& event);
  void on(const Match::RecordingStarted& event);
  void on(const Match::RecordingFailed& event);
  void invite(std::uint16_t port);

  Journal& journal_;
  Invitation invitation_;
  bool mechanism_stopped_ = false;
  Status status_ = Status::success;
};

}  // namespace pawl::app
