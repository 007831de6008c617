#include "peer/commentary.hpp"

#include <fmt/core.h>

#include "pawl/sim/mechanism.hpp"
#include "peer/wording.hpp"

namespace pawl::app {

void Commentary::tell(const Match::Event& event) {
  std::visit([this](const auto& each) { this->on(each); }, event);
}

void Commentary::inspect(const Simulation& confirmed) {
  const std::optional<std::string> failure = mechanism_failure(confirmed.world());
  if (!std::exchange(mechanism_stopped_, failure.has_value()) && failure) {
    status_ = Status::bad_input;
    journal_.warn(*failure + "; the mechanism stops, and the match goes on");
  }
}

void Commentary::invite(std::uint16_t port) {
  for (const std::string& line : invitation_.lines(port)) {
    journal_.add(line);
  }
}

void Commentary::on(const Match::Listening& event) {
  journal_.log(JsonEvent("listening").count("port", event.port).texts("addresses", invitation_.addresses),
               fmt::format("Listening on UDP port {}", event.port));
  invite(event.port);
}

void Commentary::on(const Match::Joined& event) {
  const auto slot = slot_of(event.seat);
  journal_.log(JsonEvent("joined").count("slot", slot).count("tick", event.tick),
               slot ? fmt::format("Joined in seat {}", *slot) : "Joined as a spectator");
}

void Commentary::on(const Match::Waiting& event) {
  journal_.log(JsonEvent("waiting").count("missing_players", event.missing_players),
               describe_waiting(event.missing_players));
}

void Commentary::on(const Match::Started& event) {
  journal_.log(JsonEvent("started").count("tick", event.tick), fmt::format("Started at tick {}", event.tick));
}

void Commentary::on(const Match::SeatChanged& event) {
  const auto& [kind, seat, name] = event.change;
  const bool joined = kind == SeatChange::Kind::joined;
  JsonEvent json(joined ? "player_joined" : "player_left");
  json.count("tick", event.tick).count("slot", slot_of(seat)).text("name", name);
  const std::string line =
      fmt::format("'{}' {} seat {} at tick {}", name, joined ? "took" : "left", static_cast<int>(seat), event.tick);
  // The lobby has just shown those who are there from the start.
  event.tick == 0 ? journal_.log(json, line) : journal_.say(json, line);
}

void Commentary::on(const Match::Chat& event) {
  journal_.say(JsonEvent("chat").text("name", event.name).text("key", to_string(event.key)).text("text", event.text),
               fmt::format("<{}> {}", event.name, event.text));
}

void Commentary::on(const Match::PauseChanged& event) {
  journal_.log(JsonEvent(event.paused ? "paused" : "resumed").count("tick", event.tick),
               fmt::format("{} at tick {}", event.paused ? "Paused" : "Resumed", event.tick));
}

void Commentary::on(const Match::Dropped& event) {
  journal_.warn(fmt::format("dropped '{}': {}", event.name, event.cause));
}

void Commentary::on(const Match::Rejoined& event) {
  journal_.say(JsonEvent("rejoined").count("tick", event.tick), fmt::format("Rejoined at tick {}", event.tick));
}

void Commentary::on(const Match::HostLost& /*event*/) {
  journal_.say(JsonEvent("host_lost"), "The host has gone silent; waiting for it or for a successor");
}

void Commentary::on(const Match::HostChanged& event) {
  const std::string address = to_string(event.address);
  journal_.say(JsonEvent("host_changed")
                   .count("tick", event.tick)
                   .text("name", event.name)
                   .text("address", address)
                   .flag("local", event.local),
               event.local ? fmt::format("You are the host from tick {}", event.tick)
                           : fmt::format("'{}' is the host from tick {}, at {}", event.name, event.tick, address));
  if (event.local) {
    invite(event.address.port);
  }
}

void Commentary::on(const Match::Split& /*event*/) {
  journal_.say(JsonEvent("split"),
               "The host lost touch with half of the players or more; this match goes on without them");
}

void Commentary::on(const Match::Desync& event) {
  // As a warning too, because the event is not printed once the match has finished.
  journal_.log(JsonEvent("desync")
                   .count("tick", event.tick)
                   .text("body", event.body)
                   .text("field", event.field)
                   .text("report", event.report.string())
                   .count("slot", slot_of(event.seat))
                   .text("name", event.name)
                   .flag("local", event.local),
               fmt::format("Desync at tick {}", event.tick));
  const std::string body = event.body.empty() ? "" : fmt::format(" of '{}'", event.body);
  journal_.warn(fmt::format(
      "desync: {} first differs at tick {}{}; {}", event.local ? "this peer" : fmt::format("'{}'", event.name),
      event.tick, event.field.empty() ? "" : fmt::format(", in {}{}", event.field, body),
      event.report.empty() ? "there is no report: " + event.report_error : "the report is " + event.report.string()));
}

void Commentary::on(const Match::Repaired& event) {
  journal_.say(JsonEvent("repaired").count("tick", event.tick), fmt::format("Repaired at tick {}", event.tick));
}

void Commentary::on(const Match::SceneEnded& event) {
  journal_.log(JsonEvent("scene_ended").count("tick", event.tick).text("hash", to_string(event.hash)),
               "The scene ended at " + describe_state(event.tick, event.hash));
}

void Commentary::on(const Match::Finished& event) {
  using Reason = Match::Finished::Reason;
  const char* how =
      event.reason == Reason::last_tick ? "Finished" : (event.reason == Reason::left ? "Left" : "The host stopped");
  journal_.finish(finished_event(event.tick, event.hash),
                  fmt::format("{} at {}", how, describe_state(event.tick, event.hash)));
}

void Commentary::on(const Match::RecordingStarted& event) {
  journal_.log(JsonEvent("recording_started").text("file", event.path.string()), "Recording to " + event.path.string());
  if (event.set_aside) {
    journal_.warn("the earlier recording is kept as " + event.set_aside->string());
  }
}

void Commentary::on(const Match::RecordingFailed& event) {
  status_ = event.optional ? status_ : Status::bad_input;
  journal_.warn(event.message + "; the match goes on unrecorded");
}

}  // namespace pawl::app
