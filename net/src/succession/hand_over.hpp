// Keeps a match hosted: joins Succession to the links of a SecureTransport. docs/succession.md has the design.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "secure/secure_transport.hpp"
#include "succession/terms.hpp"

namespace pawl::net {

class Succession;

/// Every peer has one, the host too. Times are the caller's own, and never run backwards.
class HandOver {
 public:
  using Change = std::variant<Follow, TakeOver, Deposed, NewMatch, GiveUp>;

  /// Both must outlive it.
  HandOver(SecureTransport& transport, TickLog& log);
  ~HandOver();

  /// This peer is the first host.
  void host(Time now, Epoch epoch);
  /// This peer has dialled a host. The link is shared from here on, and is dropped here once another is followed.
  void join(PeerId host);
  /// Whenever it changes; repeats do no harm. It may list this peer, and should leave out members that have gone.
  void set_roster(std::vector<Neighbour> roster);

  /// Whether a payload is for `receive`.
  [[nodiscard]] static bool owns(ByteView payload);
  void receive(Time now, const Datagram& datagram);
  /// Does what is due, and sends.
  std::vector<Change> update(Time now);
  /// When `update` next has work if nothing arrives.
  [[nodiscard]] Time next_update() const;
  /// This peer's part is over, for whatever reason. Nothing happens after it.
  void leave(Time now);

  /// This peer is the host, and no other can be elected at this time. Ask before closing any tick.
  [[nodiscard]] bool may_close(Time now) const;
  /// The host has fallen silent. This ends by itself or with a Change, so no other time-out should run meanwhile.
  [[nodiscard]] bool seeking() const;
  /// 0 until a host has answered.
  [[nodiscard]] MatchId match() const;

 private:
  struct Links {
    std::optional<PeerId> dialled{};
    Address address{};
    /// The one that the other side made, as last heard.
    std::optional<PeerId> accepted{};
    bool ever_dialled = false;
    Time used{};
  };

  std::optional<PeerId> dial(Time now, const PublicKey& key);
  void send_letters(Time now);
  void probe(Time now);
  void forget_idle_links(Time now);

  SecureTransport& transport_;
  std::unique_ptr<Succession> succession_;
  std::map<PublicKey, Links> links_;
  /// Until its key is known.
  std::optional<PeerId> first_link_;
  std::optional<PublicKey> host_;

  std::optional<PublicKey> probed_;
  int probes_left_ = 0;
  Time next_chores_{};
  bool over_ = false;
};

}  // namespace pawl::net
