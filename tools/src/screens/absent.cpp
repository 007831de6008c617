#include "screens/screens.hpp"

namespace pawl::app {
namespace {

[[noreturn]] void refuse() { throw InputError("this program was built without the viewer, by -DPAWL_VIEWER=OFF"); }

}  // namespace

std::unique_ptr<GameScreen> open_game_screen(const Context& /*context*/, const ScreenDef& /*screen*/) { refuse(); }

bool show_start_screen(const Context& /*context*/, const Launcher& /*launch*/) { return false; }

TickNumber watch(const Context& /*context*/, const Recording& /*recording*/, TickNumber /*from*/, TickNumber /*to*/) {
  refuse();
}

Bytes draw_picture(const Frame& /*frame*/, const Frame& /*subject*/, const PictureDef& /*picture*/,
                   std::span<const Frame> /*earlier*/) {
  refuse();
}

bench::Result time_frames(const bench::Setup& /*setup*/) { refuse(); }

}  // namespace pawl::app
