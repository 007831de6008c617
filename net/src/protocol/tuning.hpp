// Every time, size and count that shapes the protocol, with its reason.
#pragma once

#include <chrono>
#include <cstddef>

#include "pawl/net/transport.hpp"

namespace pawl::net::tuning {

using namespace std::chrono_literals;

// Sending

/// The longest silence on a live link. Just over a tick at 60 Hz, so that in play nothing is sent for its sake.
inline constexpr Duration heartbeat = 20ms;
/// At high tick rates, several ticks share a datagram.
inline constexpr Duration shortest_send_gap = 4ms;
/// Assumed until it has been measured.
inline constexpr Duration first_round_trip = 200ms;
/// A longer sample is cut to this, so that a peer cannot stretch its own time-outs without end.
inline constexpr Duration longest_round_trip = 4s;

/// How many of the next datagrams repeat an item unasked. At 10% loss, one tick in 10,000 then needs a second try.
inline constexpr int tick_repeats = 3;
inline constexpr int intent_repeats = 4;
/// Nothing waits for a hash.
inline constexpr int hash_repeats = 1;
/// For new and missing items in one sending: more than the largest tick.
inline constexpr std::size_t send_budget = std::size_t{32} << 10;
/// For unasked repeats in one sending, before delta coding.
inline constexpr std::size_t repeat_budget = 2 * max_datagram_bytes;
/// Items in flight: two seconds of ticks even at 500 Hz.
inline constexpr std::size_t send_window = 1024;
/// Items that have arrived and wait to be used.
inline constexpr std::size_t inbox_capacity = 4096;

// Joining

/// Chunks in flight: half of ENet's socket buffer.
inline constexpr std::size_t chunk_window = 128;
/// One chunk in this time is 1 MB/s, which leaves room for the other peers' ticks.
inline constexpr Duration chunk_gap = 1ms;
inline constexpr int chunk_burst = 32;
/// Saving costs the host time, so peers that come together share one snapshot.
inline constexpr Duration snapshot_gap = 100ms;
inline constexpr std::size_t max_spectators = 64;

// Pace

/// Inputs aim to arrive this early, so that two repeats are still in time.
inline constexpr Duration input_safety = 36ms;
/// The most that a client sends early because its caller polls seldom.
inline constexpr Duration longest_poll_allowance = 100ms;
/// With three round trips, how far input may run ahead of the client's own state.
inline constexpr Duration input_lead = 500ms;
/// A missing input is the last one for this long, and neutral after that.
inline constexpr Duration input_repeat = 150ms;
/// Commands that wait for a tick with room. Further ones stay in the inbox.
inline constexpr std::size_t command_backlog = 256;
/// A host that was held up makes up this much time at most; its clock slips by the rest.
inline constexpr Duration catch_up = 250ms;

// Giving up

/// Of silence or of no progress; two round trips are added. With start-up, "no answer" comes within 10 s.
inline constexpr Duration patience = 8s;
/// A longer gap between polls is this machine's fault, and is not held against the other side.
inline constexpr Duration longest_counted_gap = 1s;
/// With a round trip, how long a goodbye is repeated.
inline constexpr Duration linger = 1s;
/// The answer to a goodbye is never answered, so it is sent several times.
inline constexpr int last_word_copies = 3;
/// More than can leave while one datagram is on its way.
inline constexpr std::size_t remembered_departures = 256;
/// A peer further behind, in time or in pieces queued for it, is sent away.
inline constexpr Duration longest_lag = 120s;
inline constexpr std::size_t longest_queue = 65536;

}  // namespace pawl::net::tuning
