#pragma once

#include <filesystem>
#include <optional>
#include <string_view>
#include <vector>

#include "match/desync/evidence.hpp"
#include "match/desync/kept_states.hpp"
#include "pawl/net/match.hpp"
#include "pawl/replay/recorder.hpp"

namespace pawl::net {

using Events = std::vector<Match::Event>;

/// The state that closed ticks lead to, the recent ones before it, and the recording of each scene.
/// What happens is added to `events`.
class Confirmed {
 public:
  /// Throws InputError if the peer's recording cannot be made, unless it is optional.
  Confirmed(const PeerDef& peer, Events& events);

  /// Null until `begin_scene`, which all other calls require.
  [[nodiscard]] const Simulation* simulation() const { return simulation_ ? &*simulation_ : nullptr; }
  [[nodiscard]] Hash hash() const { return hash_; }

  void begin_scene(Simulation first);
  void step(const Tick& tick);
  void record_chat(std::string_view name, std::string_view text);
  /// Goes on from another state of this scene.
  void replace(Simulation state, std::string_view reason);
  /// Completes the recording. False if that had been done.
  bool end_scene();

  /// The states before this one are agreed.
  void settle(TickNumber tick);
  /// A host has taken this peer on as it is. The states that were not agreed by now will never be compared.
  void resume();
  /// This state, and all since, differ from the agreed ones. The recording keeps this one alone, for comparing with
  /// another peer's, and then waits for `replace`.
  void disown(TickNumber tick);
  /// This state does not follow from the one before, but has won the vote. The recording could not be played past it.
  void keep_fault(TickNumber tick);
  [[nodiscard]] Evidence evidence(TickNumber tick) const;

 private:
  void adopt(Simulation state);
  /// False if there is no recording, or that state is no longer kept.
  bool restart_from_kept(TickNumber tick, std::string_view reason, TickNumber first_wrong);
  void announce(const Tick& tick);
  void corrupt_if_due();
  void clear_recording();
  [[nodiscard]] std::filesystem::path recording_path() const;
  void require_room() const;
  template <class Write>
  void write(Write action);

  Events& events_;
  Execution execution_;
  std::optional<TickNumber> corrupt_at_;
  std::filesystem::path record_;
  bool record_is_optional_;

  std::optional<Simulation> simulation_;
  Hash hash_{};
  KeptStates kept_;
  std::optional<Recorder> recorder_;
  std::uint64_t scenes_ = 0;
  /// This scene's file is of this peer's making.
  bool has_recording_ = false;
  bool started_ = false;
  bool paused_ = false;
  bool ended_ = false;

  /// The first state that may turn out wrong, or not to be part of the match.
  TickNumber unsettled_ = 0;
  /// After `resume`, nothing settles before this state.
  TickNumber doubt_until_ = 0;
  /// The first state that the recording leaves out. It is set by `disown`, until the state is replaced.
  std::optional<TickNumber> first_void_;
  std::optional<TickNumber> kept_fault_;
};

}  // namespace pawl::net
