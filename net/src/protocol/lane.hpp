#pragma once

#include <deque>
#include <memory>
#include <optional>
#include <vector>

#include "protocol/inbox.hpp"
#include "protocol/link.hpp"
#include "protocol/outbox.hpp"

namespace pawl::net {

/// One parcel may wait in the lanes of many peers.
using Parcel = std::shared_ptr<const Bytes>;

inline Parcel make_parcel(Bytes bytes) { return std::make_shared<const Bytes>(std::move(bytes)); }

/// One end of a way for parcels of any size, in both directions. They arrive once and in order, as paced chunks.
class Lane {
 public:
  /// A larger parcel from the other side is thrown away as it arrives.
  Lane(LaneId id, std::size_t largest_parcel);

  void set_largest_parcel(std::size_t bytes) { largest_parcel_ = bytes; }

  /// Returns what `delivered` will be once the other side has all of it.
  std::uint64_t send(Parcel parcel);
  /// In chunks.
  [[nodiscard]] std::uint64_t delivered() const { return cut_ - outbox_.size(); }
  [[nodiscard]] std::uint64_t backlog() const { return queued_ - delivered(); }

  /// Call `take` after each, until it gives nothing.
  void receive(Chunk chunk);
  void receive(const Receipt& receipt);
  std::optional<Bytes> take();
  /// Of the parcel that is arriving.
  [[nodiscard]] std::size_t arrived_bytes() const { return partial_.size(); }

  /// Adds what is to be sent now, with one chunk in each `gap` at most.
  void speak(Time now, const Link& link, Duration gap, std::vector<Message>& messages);
  [[nodiscard]] Time next_send() const;

 private:
  struct Slice {
    Parcel parcel{};
    std::size_t offset = 0;
  };

  void cut_chunks();

  LaneId id_;
  std::size_t largest_parcel_;

  /// What is left of each parcel. Chunks are cut only as the window has room.
  std::deque<Slice> uncut_;
  Outbox<Slice> outbox_;
  std::uint64_t queued_ = 0;
  std::uint64_t cut_ = 0;
  /// The chunks sent so far would have taken until then at the allowed rate.
  Time paid_until_{};
  Duration gap_{};

  Inbox<Chunk> inbox_{tuning::chunk_window};
  Bytes partial_;
  bool discarding_ = false;
  bool owes_receipt_ = false;
};

}  // namespace pawl::net
