// The inside of SecureTransport. links.cpp carries payloads, links_dial.cpp begins handshakes and links_accept.cpp
// answers them. Only the side that connected ever repeats a message; the other answers once for each that it gets.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "secure/gate.hpp"
#include "secure/handshake.hpp"
#include "secure/secure_transport.hpp"

namespace pawl::net {

class SecureTransport::Links {
 public:
  Links(std::unique_ptr<Transport> inner, const SecureDef& def);

  [[nodiscard]] const Transport& inner() const { return *inner_; }
  [[nodiscard]] const PublicKey& public_key() const { return key_.public_key(); }
  [[nodiscard]] std::optional<PublicKey> public_key_of(PeerId peer) const;
  [[nodiscard]] Address address_of(PeerId peer) const;
  [[nodiscard]] Statistics statistics() const;

  PeerId connect(const Address& address, const std::optional<PublicKey>& expected);
  void drop(PeerId peer);
  void send(std::span<const Datagram> datagrams);
  std::vector<Datagram> receive();
  void wait(Duration longest);
  std::vector<SecureFailure> take_failures();

 private:
  struct Link {
    /// The inner transport's peer.
    PeerId route{};
    bool dialled = false;
    std::optional<PublicKey> key{};
    /// Drawn by the side that connected. With the key, it tells a link that returns from a new one.
    std::uint64_t name = 0;
    /// Counts the link's handshakes, so that a late one cannot undo its successor.
    std::uint64_t attempt = 0;
    LinkIndex index{};
    LinkIndex remote_index{};
    std::optional<Channel> channel{};
    Time heard{};
    Time earliest_dial = Time::min();
  };

  /// A handshake that this side has begun. It ends with the first authentic data.
  struct Dial {
    enum class Stage : std::uint8_t { waiting, greeting, proving };

    Stage stage = Stage::waiting;
    std::optional<Handshake> handshake{};
    /// The greeting or the proof.
    Bytes message{};
    Tag refusal_tag{};
    Time began{};
    Time next_sending{};
    /// When the caller last showed interest.
    Time wanted{};
    std::vector<Bytes> queue{};
  };

  /// The inner transport's peer, and the index that it chose.
  using Caller = std::pair<PeerId, LinkIndex>;

  /// A greeting that has been answered, and whose proof has not been accepted.
  struct HalfOpen {
    Handshake handshake;
    Caller caller;
    Bytes reply{};
    Time began{};
    std::uint64_t serial = 0;
    bool refused = false;
  };
  using HalfOpens = std::map<LinkIndex, HalfOpen>;

  struct Packet {
    PeerId route{};
    LinkIndex index{};
    ByteView whole{};
    /// After the header.
    ByteView body{};
  };

  void handle(const Datagram& datagram, std::vector<Datagram>& payloads);
  void on_data(const Packet& packet, std::vector<Datagram>& payloads);
  void answer_unknown(const Packet& packet);
  [[nodiscard]] LinkIndex free_index() const;
  void set_index(PeerId peer, Link& link, LinkIndex index);
  [[nodiscard]] bool same_address(PeerId route, PeerId other) const;
  [[nodiscard]] std::size_t count_links(bool dialled) const;
  void forget_silent();
  void flush();

  Dial& want_dial(PeerId peer);
  void drive_dials();
  void begin_greeting(PeerId peer, Link& link, Dial& dial);
  [[nodiscard]] std::optional<PeerId> dial_at(LinkIndex index, Dial::Stage stage) const;
  void on_other_version(const Packet& packet);
  void on_cookie(const Packet& packet);
  void on_reply(const Packet& packet);
  void on_wrong_password(const Packet& packet);
  void on_unknown(const Packet& packet);
  void close_channel(PeerId peer);
  void fail(const SecureFailure& failure);

  void on_greeting(const Packet& packet);
  void answer_greeting(const Packet& packet, ByteView message);
  void on_proof(const Packet& packet);
  void repeat_acceptance(const Packet& packet);
  void refuse_password(const HalfOpen& half_open);
  void accept(const Packet& packet, LinkIndex remote_index, const Handshake& handshake, ByteView payload);
  PeerId accepted_link(const PublicKey& key, std::uint64_t name);
  HalfOpens::iterator forget(HalfOpens::iterator half_open);

  std::unique_ptr<Transport> inner_;
  Key key_;
  bool has_password_;
  /// All zero if there is none.
  Secret password_;
  std::uint32_t version_;
  Gate gate_;

  std::map<PeerId, Link> links_;
  std::map<LinkIndex, PeerId> peers_by_index_;
  std::map<PeerId, Dial> dials_;
  std::map<PeerId, SecureFailure> failures_;
  HalfOpens half_open_;
  std::map<Caller, LinkIndex> half_open_by_caller_;
  std::uint64_t last_peer_ = 0;
  std::uint64_t greetings_answered_ = 0;

  /// Read once in each call.
  Time now_{};
  Time next_sweep_ = Time::min();
  std::vector<Datagram> outgoing_;
  Statistics statistics_;
};

}  // namespace pawl::net
