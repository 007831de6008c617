// Turns a desync into files that a person can act on.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "match/desync/evidence.hpp"
#include "match/match_tuning.hpp"
#include "pawl/net/match.hpp"

namespace pawl::net {

struct DesyncCase {
  struct Party {
    std::string name{};
    std::optional<Seat> seat{};
    bool hosting = false;
    /// None if it never arrived.
    std::optional<Evidence> evidence{};
  };

  TickNumber tick = 0;
  Party odd{};
  /// A peer that has the agreed state.
  Party witness{};
  bool odd_is_local = false;
  std::uint32_t votes_for = 0;
  std::uint32_t votes_against = 0;
  bool tie = false;
  GameIdentity game{};
};

/// What one folder may hold.
struct ReportRoom {
  std::uintmax_t state_bytes = tuning::report_folder_bytes;
  std::size_t reports = tuning::most_reports;
};

/// Compares the states, and writes a new folder inside this one; empty means the folder for temporary files.
/// A failure to write is told in the result.
Match::Desync report(const DesyncCase& desync, const std::filesystem::path& folder, const ReportRoom& room = {});

}  // namespace pawl::net
