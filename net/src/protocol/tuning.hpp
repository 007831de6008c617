// Every time, size and count that shapes the protocol, with its reason.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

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

// Lanes

/// Chunks in flight: half of a usual socket buffer.
inline constexpr std::size_t chunk_window = 128;
/// One chunk in this time is 1 MB/s, which leaves room for the other peers' ticks.
inline constexpr Duration chunk_gap = 1ms;
inline constexpr int chunk_burst = 32;
/// So many downloads get the full rate. More share what these would have had.
inline constexpr int full_rate_downloads = 2;
/// More than the largest roster, and than the longest line of chat.
inline constexpr std::size_t largest_host_note = std::size_t{64} << 10;
inline constexpr std::size_t largest_client_note = 512;
/// More than a note adds to the state or testimony in it.
inline constexpr std::size_t note_overhead = 64;
/// With this many chunks waiting, a peer is sent no more chat or standings. It also bounds notes not yet taken.
inline constexpr std::size_t note_backlog = 256;

// Joining

/// Saving costs the host time, so peers that come together share one snapshot.
inline constexpr Duration snapshot_gap = 100ms;
/// A visit costs the host a copy of its log, so a peer cannot start them faster than this.
inline constexpr Duration visit_gap = 100ms;
/// A peer that was dropped as silent may still come back without a snapshot.
inline constexpr Duration host_log_tail = 15s;
/// Survivors of a host are at most this far apart, or they would have been dropped.
inline constexpr Duration client_log_tail = 8s;
/// For the ticks that a log keeps just in case. A client may have four times as much that it has yet to take.
inline constexpr std::size_t log_bytes = std::size_t{16} << 20;
/// Time to restart a machine. After it, an absent peer's players leave the game.
inline constexpr Duration seat_hold = 120s;

// Lobby

inline constexpr int chat_burst = 5;
inline constexpr Duration chat_gap = 1s;
/// Changes that come faster reach a peer as one.
inline constexpr Duration roster_gap = 50ms;
inline constexpr Duration standings_gap = 1s;
/// A peer lags once its silence, its round trip or its backlog is longer than this,
inline constexpr Duration noticeable_lag = 400ms;
/// or this share of its inputs is late,
inline constexpr std::uint32_t noticeable_late_percent = 5;
/// or simulating takes this share of its time.
inline constexpr int noticeable_load_percent = 90;

// Desyncs

/// With two round trips, how long a vote waits for those who have not got to its tick.
inline constexpr Duration voting_time = 1s;
/// With four round trips, how long a goodbye or a new scene waits for testimonies.
inline constexpr Duration evidence_linger = 4s;
/// In play, a testimony is awaited for this long.
inline constexpr Duration evidence_patience = 60s;
/// A fault that keeps coming back cannot be repaired, but a rare one may be for ever.
inline constexpr int repair_burst = 3;
inline constexpr Duration repair_gap = 300s;
/// For all peers together, since a new key gets new repairs. Beyond it, no evidence is exchanged.
inline constexpr int hearing_burst = 64;
inline constexpr Duration hearing_gap = 10s;
/// A testimony may expand to this much, and to four times the largest state that the listener has seen itself.
inline constexpr std::size_t testimony_allowance = std::size_t{16} << 20;

// Pace

/// Inputs aim to arrive this early, so that two repeats are still in time.
inline constexpr Duration input_safety = 36ms;
/// The most that a client sends early because its caller polls seldom.
inline constexpr Duration longest_poll_allowance = 100ms;
/// With three round trips, how far input may run ahead of the client's own state.
inline constexpr Duration input_lead = 500ms;
/// The most that a caller may add to what the link requires.
inline constexpr Duration longest_input_delay = 250ms;
/// A command that its host never applied goes to the next one, unless it is older than this.
inline constexpr Duration command_life = 5s;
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
inline constexpr std::size_t remembered_runs = 256;
/// A peer that has lost this much time and four round trips, or has this many pieces queued, gets a new snapshot.
inline constexpr Duration longest_lag = 10s;
inline constexpr std::size_t longest_queue = 65536;
/// One that needs it more often than this is sent away.
inline constexpr int catch_up_burst = 3;
inline constexpr Duration catch_up_gap = 120s;

}  // namespace pawl::net::tuning
