// Every time and size that shapes the hand-over, with its reason.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "pawl/net/transport.hpp"

namespace pawl::net::tuning {

using namespace std::chrono_literals;

// The lease

/// Between calls to one peer. A pledge then outlasts about eight lost calls or replies.
inline constexpr Duration call_gap = 100ms;
/// A pledge lasts this long, and one and a half round trips more. It is most of the time that a hand-over takes.
inline constexpr Duration shortest_pledge = 1s;
inline constexpr Duration longest_pledge = 7s;
/// The host counts on a pledge for all but one part in this many, so clocks may differ by 5%.
inline constexpr int pledge_drift_parts = 20;
/// A host that hears too few goes on asking for pledges this long, so that a hitch costs one round trip and not two.
inline constexpr Duration pledge_asking_grace = 1s;
/// A round trip falls to a sample at once and rises by this part of the way, so that a freeze does not stretch it.
inline constexpr int round_trip_rise_parts = 16;

// The electorate

/// A voter whose pledge ran out this long ago loses its vote, about when the host gives up its seat.
inline constexpr Duration voter_absence = 7s;
/// The same for one that the roster no longer lists.
inline constexpr Duration unlisted_voter_absence = 500ms;
/// Old and new voters together fit in one datagram.
inline constexpr std::size_t most_voters = 100;
/// So that no player can use the numbers up, a host outbids no term further above its own than the first of these,
/// and a message with one beyond the second is ignored.
inline constexpr std::uint32_t longest_outbid_term_leap = 64;
inline constexpr std::uint32_t longest_believed_term_leap = 4096;

// The election

/// A call or reply that is older says nothing about its sender.
inline constexpr Duration stance_freshness = 1s;
/// With two round trips, the time that one candidate is given.
inline constexpr Duration election_round = 300ms;
/// A candidate lets no more than this many better ones try first.
inline constexpr int most_rounds_yielded = 3;
/// How long one whose log cannot be made the longest leaves the election to others.
inline constexpr int rounds_yielded_when_behind = 5;
/// A winner goes on without a longer log after this many rounds, and steps down without a lease after twice as many.
inline constexpr int rounds_to_fetch = 4;
/// With two pledges, how long a host or a majority is looked for. On a fast link it ends after 8 s of silence.
inline constexpr Duration search_time = 5400ms;
/// A longer gap between updates is this machine's fault, and counts neither as the host's silence nor as searching.
inline constexpr Duration longest_searched_gap = 250ms;

// Fetching the log

inline constexpr std::size_t log_part_bytes = 1024;
/// One answer takes no further tick past this size.
inline constexpr std::size_t log_batch_bytes = std::size_t{16} << 10;
/// A log that is further ahead is not believed: none keeps so much, even at 1000 Hz.
inline constexpr std::uint64_t most_fetched_ticks = 8192;
/// A batch, and the largest tick.
inline constexpr std::size_t most_log_parts = 48;

// Links

/// Peers that the roster does not list are remembered only while there are fewer than this in all.
inline constexpr std::size_t most_contacts = 256;
/// Longer than any pledge.
inline constexpr Duration contact_memory = 10s;
inline constexpr Duration probe_gap = 250ms;
inline constexpr int probe_count = 6;
/// A resignation is never answered.
inline constexpr int resignation_copies = 3;

}  // namespace pawl::net::tuning
