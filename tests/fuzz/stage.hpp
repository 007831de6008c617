// One real Match in memory, among puppets that hold the other peers' keys and say whatever a script says.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "pawl/net/faulty_network.hpp"
#include "pawl/net/match.hpp"
#include "secure/secure_transport.hpp"

namespace pawl::fuzz {

/// Machine 0 is the first host.
inline constexpr std::uint8_t machine_count = 3;
inline constexpr net::Duration poll_gap = std::chrono::milliseconds(50);

/// One step of a script.
struct Cue {
  enum class Kind : std::uint8_t {
    /// The machine sends the bytes over a link that it has dialled, over one that the match has, or unencrypted.
    dial,
    back,
    bare,
    /// Time passes, and the match is polled.
    poll,
    /// The match's own user acts.
    chat,
    pause,
    next_scene,
    kick,
    leave,
  };

  Kind kind = Kind::poll;
  std::uint8_t machine = 0;
  Bytes bytes{};
};

/// The bits of a script's first byte.
struct Casting {
  static constexpr std::uint8_t joins = 1;
  static constexpr std::uint8_t spectates = 2;
  static constexpr std::uint8_t strict = 4;
  static constexpr std::uint8_t diverges = 8;
  static constexpr std::uint8_t records = 16;
  static constexpr std::uint8_t predicts = 32;
};

Match start_match(net::FaultyNetwork& network, std::uint8_t machine, std::uint8_t casting,
                  const std::filesystem::path& folder);
/// A match may end with an error, which is no find.
void poll_match(Match& match);

/// A machine's key and port, with no match behind them.
class Puppet {
 public:
  Puppet(net::FaultyNetwork& network, std::uint8_t machine);

  /// To the cue's machine, by `dial` or `back`.
  void send(const Cue& cue);
  /// Each cue names its sender.
  std::vector<Cue> receive();

 private:
  net::SecureTransport transport_;
  std::array<std::optional<net::PeerId>, machine_count> dialled_{};
  std::array<std::optional<net::PeerId>, machine_count> accepted_{};
};

class Stage {
 public:
  /// Makes all of libsodium's randomness repeat from here on, so that a script meets the same match every time.
  Stage(std::uint8_t casting, const std::filesystem::path& folder);

  /// Returns what the match has said, and to whom.
  std::vector<Cue> perform(const Cue& cue);

  [[nodiscard]] std::uint8_t machine() const { return machine_; }
  [[nodiscard]] const Match& match() const { return *match_; }

 private:
  std::vector<Cue> poll();

  std::uint8_t casting_;
  std::uint8_t machine_;
  net::FaultyNetwork network_{1};
  std::optional<Match> match_;
  std::array<std::optional<Puppet>, machine_count> puppets_;
  std::unique_ptr<net::Transport> stranger_;
};

}  // namespace pawl::fuzz
