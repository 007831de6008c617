#include "screens/screens.hpp"

namespace pawl::app {
namespace {

[[noreturn]] void refuse() { throw InputError("this program was built without the viewer, by -DPAWL_VIEWER=OFF"); }

}  // namespace

std::unique_ptr<GameScreen> open_game_screen(const Context& /*context*/, const ScreenDef& /*screen*/) { refuse(); }

bool show_start_screen(const Context& /*context*/, const Launcher& /*launch*/) { return false; }

TickNumber watch(const Context& /*context*/, const Recording& /*recording*/, TickSpan /*ticks*/,
                 const ReviewDef& /*review*/) {
  refuse();
}

void watch_difference(const Context& /*context*/, const Recording& /*first*/, const Recording& /*second*/,
                      TickSpan /*ticks*/, const Findings& /*findings*/, const ReviewDef& /*review*/) {
  refuse();
}

void show_difference(const Context& /*context*/, const ShownState& /*first*/, const ShownState& /*second*/,
                     const Findings& /*findings*/, const ReviewDef& /*review*/) {
  refuse();
}

Status make_film(const Context& /*context*/, const FrameFeed& /*feed*/, const FilmDef& /*film*/) { refuse(); }

Bytes draw_picture(const Frame& /*frame*/, const PictureDef& /*picture*/, std::span<const Frame> /*earlier*/) {
  refuse();
}

Highlight find_highlight(const Recording& /*recording*/) { refuse(); }

bench::Result time_frames(const bench::Setup& /*setup*/) { refuse(); }

}  // namespace pawl::app
