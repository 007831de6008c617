#include "screens/panels/lobby.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cfloat>

#include "peer/wording.hpp"
#include "screens/panels/scores.hpp"
#include "screens/panels/widgets.hpp"

namespace pawl::app {
namespace {

/// Further rows scroll.
constexpr std::size_t lobby_rows = 8;

bool show_joining(const Match::Progress& progress) {
  const Panel panel("joining", Panel::Kind::menu, {0.5F, 0.5F}, {em(24), 0});
  heading("Joining");
  paragraph(describe(progress), ink::faint);
  if (progress.total > 0) {
    ImGui::ProgressBar(static_cast<float>(progress.done) / static_cast<float>(progress.total), {-FLT_MIN, em(0.5F)},
                       "");
  }
  return button("Cancel", em(7));
}

void show_member(const Match::Peer& peer, const std::string& name, bool first) {
  ImGui::TableNextColumn();
  label(name, peer.local && first ? ink::accent : ink::text);
  ImGui::TableNextColumn();
  label(first ? fingerprint(peer.key) : "", ink::faint);
  ImGui::TableNextColumn();
  show_ping(peer);
  ImGui::TableNextColumn();
  if (peer.players.empty()) {
    right_label("watching", ink::faint);
  } else {
    right_label(peer.ready ? "ready" : "not ready", peer.ready ? ink::good : ink::warning);
  }
}

void show_members(const std::vector<Match::Peer>& peers) {
  std::size_t rows = 0;
  for (const Match::Peer& peer : peers) {
    rows += std::max<std::size_t>(peer.players.size(), 1);
  }
  const float height = static_cast<float>(std::min(rows, lobby_rows)) * (em() + 2 * ImGui::GetStyle().CellPadding.y);
  const ImGuiTableFlags flags = ImGuiTableFlags_RowBg | ImGuiTableFlags_PadOuterX;
  if (!ImGui::BeginTable("members", 4, flags | (rows > lobby_rows ? ImGuiTableFlags_ScrollY : 0), {0, height})) {
    return;
  }
  ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch);
  for (const float width : {10.0F, 5.5F, 4.5F}) {
    ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthFixed, em(width));
  }
  for (const Match::Peer& peer : peers) {
    show_member(peer, peer.players.empty() ? peer.name : peer.players.front().name, true);
    for (std::size_t guest = 1; guest < peer.players.size(); ++guest) {
      show_member(peer, peer.players[guest].name, false);
    }
  }
  ImGui::EndTable();
}

/// The players who are awaited and have not even connected.
bool awaits_strangers(const Standing& standing) {
  std::size_t unready = 0;
  for (const Match::Peer& peer : standing.peers) {
    unready += peer.ready ? 0 : peer.players.size();
  }
  return standing.missing_players > unready;
}

bool show_lobby_buttons(const Standing& standing, std::vector<std::string>& orders) {
  const Match::Peer* you = standing.local_peer();
  if (you != nullptr && !you->players.empty()) {
    const bool last = standing.missing_players <= you->players.size();
    if (you->ready ? button("Not ready (F2)###ready", em(9))
                   : main_button(last ? "Start (F2)###ready" : "Ready (F2)###ready", em(9))) {
      switch_ready(standing, orders);
    }
    ImGui::SetItemDefaultFocus();
    ImGui::SameLine();
  }
  if (standing.hosting && awaits_strangers(standing)) {
    if (button("Start with those here", em(12))) {
      orders.insert(orders.end(), {"rematch", "ready"});
    }
    ImGui::SameLine();
  }
  ImGui::SetCursorPosX(ImGui::GetContentRegionMax().x - em(6));
  return button("Leave", em(6));
}

}  // namespace

bool show_lobby(const Standing& standing, Chat& chat, std::vector<std::string>& orders) {
  if (standing.progress.stage != Match::Progress::Stage::complete) {
    return show_joining(standing.progress);
  }
  const Panel panel("lobby", Panel::Kind::menu, {0.5F, 0.5F}, {em(38), 0});
  heading("Lobby");
  label(standing.missing_players > 0 ? describe_waiting(standing.missing_players) : "Waiting for the host", ink::faint);
  if (standing.hosting && !standing.addresses.empty()) {
    ImGui::SameLine();
    right_label("Friends join at " + standing.addresses.front(), ink::accent);
  }
  ImGui::Spacing();
  show_members(standing.peers);
  ImGui::Separator();
  chat.show_inside(em(9), orders);
  ImGui::Spacing();
  return show_lobby_buttons(standing, orders);
}

void switch_ready(const Standing& standing, std::vector<std::string>& orders) {
  const Match::Peer* you = standing.local_peer();
  orders.emplace_back(you != nullptr && you->ready ? "unready" : "ready");
}

}  // namespace pawl::app
