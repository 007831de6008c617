#include "interface/interface.hpp"

#include <imgui_internal.h>

#include <algorithm>
#include <span>
#include <utility>

#include "interface/theme.hpp"

namespace pawl::render {
namespace {

/// Dear ImGui refuses a frame that took no time.
constexpr float shortest_frame = 1e-6F;

InterfaceList::Corner corner_of(const ImDrawVert& vertex, ImVec2 size) {
  const ImVec4 colour = ImGui::ColorConvertU32ToFloat4(vertex.col);
  return {{2 * vertex.pos.x / size.x - 1, 2 * vertex.pos.y / size.y - 1, vertex.uv.x, vertex.uv.y},
          {colour.x, colour.y, colour.z, colour.w}};
}

}  // namespace

Interface::Interface() : context_(ImGui::CreateContext(), ImGui::DestroyContext) {
  ImGuiIO& io = ImGui::GetIO();
  // Or it would write into whatever folder the program was started in.
  io.IniFilename = nullptr;
  io.LogFilename = nullptr;
  io.ConfigFlags = ImGuiConfigFlags_NavEnableKeyboard | ImGuiConfigFlags_NavEnableGamepad;
  io.BackendFlags = ImGuiBackendFlags_RendererHasVtxOffset | ImGuiBackendFlags_HasGamepad;
  io.ConfigWindowsMoveFromTitleBarOnly = true;
}

void Interface::run(PictureSize size, float scale, const std::function<void()>& panels) {
  if (scale != scale_) {
    rescale(scale);
  }
  const auto now = std::chrono::steady_clock::now();
  ImGuiIO& io = ImGui::GetIO();
  io.DeltaTime = std::max(std::chrono::duration<float>(now - std::exchange(last_run_, now)).count(), shortest_frame);
  io.DisplaySize = {static_cast<float>(std::max(size.width, 1U)), static_cast<float>(std::max(size.height, 1U))};
  ImGui::NewFrame();
  try {
    panels();
  } catch (...) {
    // The next screen may use the same window, to show the error.
    ImGui::ErrorCheckEndFrameRecover(nullptr);
    ImGui::EndFrame();
    throw;
  }
  ImGui::Render();
}

InterfaceList Interface::list() const {
  const ImDrawData& data = *ImGui::GetDrawData();
  const ImVec2 size = data.DisplaySize;
  InterfaceList list{.atlas = atlas_};
  list.corners.reserve(static_cast<std::size_t>(data.TotalVtxCount));
  for (const ImDrawList* layer : std::span(data.CmdLists, static_cast<std::size_t>(data.CmdListsCount))) {
    for (const ImDrawCmd& call : layer->CmdBuffer) {
      const ImVec4 clip = call.ClipRect;
      list.calls.push_back({.clip = {clip.x / size.x, clip.y / size.y, clip.z / size.x, clip.w / size.y},
                            .first_index = static_cast<std::uint32_t>(list.indices.size() + call.IdxOffset),
                            .index_count = call.ElemCount,
                            .first_corner = static_cast<std::int32_t>(list.corners.size() + call.VtxOffset)});
    }
    for (const ImDrawVert& vertex : layer->VtxBuffer) {
      list.corners.push_back(corner_of(vertex, size));
    }
    list.indices.insert(list.indices.end(), layer->IdxBuffer.begin(), layer->IdxBuffer.end());
  }
  return list;
}

void Interface::rescale(float scale) {
  scale_ = scale;
  apply_theme(scale);
  // Left to itself, a large atlas would grow higher than some devices allow.
  ImGui::GetIO().Fonts->TexDesiredWidth = scale > 2 ? max_picture_side : 0;
  unsigned char* pixels = nullptr;
  int width = 0;
  int height = 0;
  ImGui::GetIO().Fonts->GetTexDataAsAlpha8(&pixels, &width, &height);
  const PictureSize size{static_cast<std::uint32_t>(width), static_cast<std::uint32_t>(height)};
  atlas_ = std::make_shared<const Atlas>(Atlas{size, Bytes(pixels, pixels + std::size_t{size.width} * size.height)});
}

}  // namespace pawl::render
