// The times and sizes of a running match, each with its reason.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>

#include "pawl/net/transport.hpp"

namespace pawl::net::tuning {

// Polling

/// A poll that has a backlog steps for as long as the caller took since the last one, within these bounds. So the
/// caller stays responsive, and a slow caller still catches up.
inline constexpr Duration shortest_stepping = std::chrono::milliseconds(8);
inline constexpr Duration longest_stepping = std::chrono::milliseconds(250);
/// Bounds a poll whatever the clock says, and with it the events and hashes that one poll makes.
inline constexpr std::uint32_t most_steps_in_a_poll = 256;
/// The mean step time forgets over about this many steps.
inline constexpr int step_time_memory = 16;
/// A peer that has more than this of match time left to simulate is shown as catching up.
inline constexpr Duration noticeable_backlog = std::chrono::milliseconds(250);
/// With a round trip, how long a host is sought before the caller is told. A peer that has itself been frozen hears
/// from its host again sooner.
inline constexpr Duration host_lost_grace = std::chrono::milliseconds(400);

// Snapshots

/// Up to this size, saving and compressing take about a millisecond. Larger ones are left to a thread.
inline constexpr std::size_t quick_snapshot_bytes = std::size_t{256} << 10;
/// Likewise for loading, which builds trees and takes far longer a byte.
inline constexpr std::size_t quick_compressed_bytes = std::size_t{64} << 10;
/// After this, such a thread is waited for. On virtual time it would otherwise miss every time-out.
inline constexpr Duration longest_job = std::chrono::seconds(3);
/// How often a sleeping caller looks whether the thread is done.
inline constexpr Duration job_check = std::chrono::milliseconds(2);

// Desyncs

inline constexpr std::size_t kept_state_bytes = std::size_t{64} << 20;
/// What a copy of a world takes: generous for a body in a stack, with its contacts and joints.
inline constexpr std::size_t copy_bytes_per_awake_body = 1024;
inline constexpr std::size_t copy_bytes_besides_bodies = 64 << 10;
/// So many are kept whatever their size, so the bodies are not even counted on a quick link.
inline constexpr std::size_t least_kept_states = 8;
/// Counting looks at every body, so it is done once in this many ticks.
inline constexpr TickNumber recount_ticks = 32;
/// Ticks and hashes: over a minute at 60 Hz.
inline constexpr std::size_t most_kept_ticks = 4096;
/// A state that was thinned out is simulated again from an earlier one, if that is no further back than this.
inline constexpr TickNumber longest_resimulation = 32;
/// After a hand-over, peers come back one by one, each with states that the new host has not compared yet.
inline constexpr std::uint32_t doubt_seconds = 3;

/// How long a report waits for the other peer's state, and how many wait at once.
inline constexpr Duration evidence_wait = std::chrono::seconds(15);
inline constexpr std::size_t most_open_reports = 16;
/// In one folder. Past the bytes, reports come without their states, and past the count there are none.
inline constexpr std::uintmax_t report_folder_bytes = std::uintmax_t{512} << 20;
inline constexpr std::size_t most_reports = 1000;

/// An optional recording stops when its disk has less than this free, and looks this often.
inline constexpr std::uintmax_t disk_reserve = std::uintmax_t{256} << 20;
inline constexpr TickNumber ticks_per_disk_check = 600;

}  // namespace pawl::net::tuning
