// Every time, size and rate of the secure links, with its reason.
#pragma once

#include <chrono>
#include <cstddef>

#include "secure/rate_limit.hpp"

namespace pawl::net::tuning {

using namespace std::chrono_literals;

// Passwords: Argon2id at the least that OWASP recommends, so that starting a match does not drag.

inline constexpr std::size_t password_memory_bytes = std::size_t{19} << 20;
inline constexpr unsigned password_passes = 2;

// Connecting

/// A hand-over waits for handshakes, so one loss must cost little.
inline constexpr Duration handshake_quick_retry = 50ms;
inline constexpr Duration handshake_quick_period = 1s;
inline constexpr Duration handshake_slow_retry = 250ms;
/// A handshake is given up this long after the caller last sent anything on its link.
inline constexpr Duration handshake_patience = 10s;
/// Between the beginnings of one link's handshakes, however often the other side forgets it.
inline constexpr Duration handshake_gap = 250ms;
inline constexpr Duration handshake_gap_after_failure = 2s;
/// Callers repeat what matters, so older payloads are of no use.
inline constexpr std::size_t handshake_queue = 4;

// Accepting. Each greeting that is answered costs three multiplications on the curve.

/// From addresses that may be forged. The burst admits a full match at once.
inline constexpr Rate unproven_greetings{.gap = 10ms, .burst = 160};
/// From addresses that have returned a cookie. A forged flood cannot use these up.
inline constexpr Rate proven_greetings{.gap = 5ms, .burst = 160};
inline constexpr Rate proven_greetings_per_host{.gap = 50ms, .burst = 20};
inline constexpr Rate wrong_passwords_per_host{.gap = 1s, .burst = 8};
inline constexpr std::size_t limited_hosts = 1024;
/// A cookie is good in the period in which it was made, and in the next.
inline constexpr Duration cookie_period = 30s;
/// At the rates above, even a flood leaves each one nearly six seconds.
inline constexpr std::size_t most_half_open = 2048;
inline constexpr Duration half_open_lifetime = 15s;

// Links

/// In each direction. A full match has 128 peers, each of which may also probe and restart.
inline constexpr std::size_t most_links = 1024;
/// Far longer than a match waits for a silent peer.
inline constexpr Duration link_lifetime = 60s;
inline constexpr Duration link_sweep_gap = 1s;
/// A second of reordering at the pace of a snapshot.
inline constexpr std::size_t replay_window = 1024;

}  // namespace pawl::net::tuning
