#include "screens/panels/scores.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "peer/wording.hpp"
#include "screens/panels/widgets.hpp"

namespace pawl::app {
namespace {

/// Best first, as many as fit in the window, and the user's own among them.
std::vector<const Player*> leaders(const Frame& frame, std::optional<Seat> own_seat) {
  std::vector<const Player*> players;
  players.reserve(frame.players.size());
  for (const Player& player : frame.players) {
    players.push_back(&player);
  }
  std::ranges::sort(players, [](const Player* a, const Player* b) {
    return a->score != b->score ? a->score > b->score : a->seat < b->seat;
  });
  const float row = em() + 2 * ImGui::GetStyle().CellPadding.y;
  const auto room = static_cast<std::size_t>(std::max((ImGui::GetIO().DisplaySize.y - em(9)) / row, 1.0F));
  for (std::size_t index = room; index < players.size(); ++index) {
    players[room - 1] = players[index]->seat == own_seat ? players[index] : players[room - 1];
  }
  players.resize(std::min(room, players.size()));
  return players;
}

void show_score_row(const Player& player, const Frame& frame, const Standing& standing, ImU32 colour) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  right_label(std::to_string(rank_of(player, frame)), ink::faint);
  ImGui::TableNextColumn();
  label(player.name, player.life == Fixed{} ? render::faded(colour, 0.5F) : colour);
  ImGui::TableNextColumn();
  right_label(std::to_string(player.score), colour);
  for (const Match::Peer& peer : standing.peers) {
    if (std::ranges::count(peer.players, player.seat, &Occupant::seat) > 0 && ImGui::TableSetColumnIndex(3)) {
      show_ping(peer);
    }
  }
}

}  // namespace

std::size_t rank_of(const Player& player, const Frame& frame) {
  const auto is_better = [&](const Player& other) { return other.score > player.score; };
  return 1 + static_cast<std::size_t>(std::ranges::count_if(frame.players, is_better));
}

void show_scores(const Frame& frame, const Standing& standing, std::optional<Seat> own_seat) {
  const Panel panel("scores", Panel::Kind::display, {0.5F, 0.3F}, {em(30), 0});
  heading("Scores");
  const std::vector<const Player*> players = leaders(frame, own_seat);
  const bool pings = !standing.peers.empty();
  if (ImGui::BeginTable("scores", pings ? 4 : 3, ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX)) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(1.3F));
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(4));
    if (pings) {
      ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(7));
    }
    ImGui::TableNextRow();
    ImGui::TableSetColumnIndex(1);
    label("Player", ink::faint);
    ImGui::TableNextColumn();
    right_label("Score", ink::faint);
    if (pings && ImGui::TableNextColumn()) {
      right_label("Ping", ink::faint);
    }
    for (const Player* player : players) {
      show_score_row(*player, frame, standing, player->seat == own_seat ? ink::accent : ink::text);
    }
    ImGui::EndTable();
  }
  if (players.size() < frame.players.size()) {
    label(fmt::format("and {} more", frame.players.size() - players.size()), ink::faint);
  }
  if (const auto watching = std::ranges::count_if(
          standing.peers, [](const Match::Peer& peer) { return peer.players.empty() && !peer.hosting; })) {
    label(fmt::format("{} watching", watching), ink::faint);
  }
}

void show_ping(const Match::Peer& peer) {
  const std::string ping = peer.hosting ? "host" : fmt::format("{} ms", in_milliseconds(peer.round_trip));
  if (peer.away) {
    right_label("away", ink::bad);
  } else if (peer.lag == Match::Lag::cpu) {
    right_label("slow, " + ping, ink::warning);
  } else {
    right_label(ping, peer.lag == Match::Lag::network ? ink::warning : ink::faint);
  }
}

}  // namespace pawl::app
